#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/api.hpp>

// Constant folding: the one rule that needs the engine. It asks that for values, so no function is defined twice.

namespace relalg::detail {

/// `e` with a literal for each part that reads no column. A part that fails, such as `1 / 0`, is not folded, since
/// perhaps no row reaches it. Nor is a long text or a long search, which must run within the query's limits.
RELALG_API expr const* folded(logical_plan& plan, expr const* e);

/// Computes what no row affects, and drops conditions that are always true.
RELALG_API bool fold_constants(logical_plan& plan, node*& at);

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/engine/evaluation/fold_constants_inl.hpp>
#endif
