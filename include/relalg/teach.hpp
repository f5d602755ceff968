#pragma once

// Any query as algebra, what each of its operators gives, and what the optimizer makes of it.

#include <relalg/database.hpp>
#include <relalg/query/named.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/query/typed_plan.hpp>
#include <relalg/teach/rewrites.hpp>
#include <relalg/teach/steps.hpp>
#include <relalg/teach/to_text.hpp>

#ifndef RELALG_COMPILED
#include <relalg/teach/teach_inl.hpp>
#endif
