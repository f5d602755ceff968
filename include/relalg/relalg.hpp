#pragma once

// The typed algebra: relations, expressions, and every operator, eager and lazy.

// First, because a compiler lists the chain of includes that led to each report of a mistake.
#include <relalg/relation/mistakes.hpp>

#include <relalg/expression/aggregate.hpp>
#include <relalg/expression/row_condition.hpp>
#include <relalg/expression/syntax.hpp>
#include <relalg/ops/any_condition.hpp>
#include <relalg/ops/any_view.hpp>
#include <relalg/ops/as_rows.hpp>
#include <relalg/ops/asof_join.hpp>
#include <relalg/ops/distinct.hpp>
#include <relalg/ops/divide.hpp>
#include <relalg/ops/extend.hpp>
#include <relalg/ops/group_by.hpp>
#include <relalg/ops/grouping_sets.hpp>
#include <relalg/ops/intersect.hpp>
#include <relalg/ops/join.hpp>
#include <relalg/ops/limit.hpp>
#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/order_by.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/recursion/fixpoint.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/ops/top.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/ops/unnest.hpp>
#include <relalg/ops/window.hpp>
#include <relalg/output/formatters.hpp>
#include <relalg/relation/bag.hpp>
#include <relalg/relation/equality.hpp>
#include <relalg/relation/relation.hpp>
