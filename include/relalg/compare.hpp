#pragma once

// Why two queries differ: a search for a small database that tells them apart, and grading by it.

#include <relalg/compare/compare.hpp>
#include <relalg/compare/findings_text.hpp>
#include <relalg/compare/grade.hpp>
#include <relalg/compare/infer_keys.hpp>
#include <relalg/database.hpp>
#include <relalg/notations.hpp>

#ifndef RELALG_COMPILED
#include <relalg/compare/compare_inl.hpp>
#endif
