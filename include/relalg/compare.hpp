#pragma once

// Why two queries differ: a search for a small database that tells them apart, and grading by it.

#include <relalg/database.hpp>
#include <relalg/notations.hpp>
#include <relalg/teach/compare.hpp>
#include <relalg/teach/findings_text.hpp>
#include <relalg/teach/grade.hpp>
