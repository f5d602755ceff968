#pragma once

// Any query as algebra, what each of its operators gives, and what the optimizer makes of it.

#include <relalg/database.hpp>
#include <relalg/teach/named.hpp>
#include <relalg/teach/query_plan.hpp>
#include <relalg/teach/rewrites.hpp>
#include <relalg/teach/steps.hpp>
#include <relalg/teach/to_text.hpp>
#include <relalg/teach/typed_plan.hpp>
