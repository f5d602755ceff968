#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/api.hpp>

// Constant folding: the one rule that needs the engine. It asks that for values, so no function is defined twice.

namespace relalg::detail {

/// `e` with a literal for each part that reads no column. A part that fails stays, since no row may reach it. So does
/// one that makes a long text or a long search: the run does that work, within the query's limits.
RELALG_API expr const* folded(plan& whole, expr const* e);

/// Computes what no row affects, and drops conditions that are always true.
RELALG_API bool fold_constants(plan& whole, node*& at);

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/engine/evaluation/fold_constants_inl.hpp>
#endif
