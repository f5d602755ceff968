#pragma once

#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/api.hpp>

#include <functional>
#include <span>

// The engine as the rest of the library sees it.

namespace relalg::detail {

class rule_watcher;

/// Takes a batch of a result, and returns whether it wants more.
using batch_consumer = std::function<bool(std::span<column_view const>, selection)>;

/// Makes a bound plan fit for the engine, and fast over the tables as they are now.
RELALG_API void optimize(logical_plan& plan, run_context const& context, rule_watcher* watcher = nullptr);

/// The result of a plan that has been optimized.
RELALG_API row_store execute(logical_plan const& plan, run_context const& context);

/// The values of some expressions over the rows of one node of such a plan.
RELALG_API row_store execute(logical_plan const& plan, run_context const& context, node const& input,
                             expr_list const& exprs);

/// Optimizes a bound plan in place, and runs it. If another database fails at its part, the plan is run again with all
/// its computing done here.
RELALG_API row_store run_plan(logical_plan& plan, run_context const& context);

/// As `run_plan`, but gives the result to `take` in order. To run again after some rows, it calls `forget_rows`; with
/// none, it throws instead.
RELALG_API void stream_plan(logical_plan& plan, run_context const& context, batch_consumer const& take,
                            std::function<void()> const& forget_rows = {});

/// As `run_plan`, for a reader that pulls. The engine only pushes, so a result that is not wholly another database's
/// comes as one batch of any size. The source refers to `plan`.
RELALG_API batch_source open_plan(logical_plan& plan, run_context const& context);

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/engine/run_plan_inl.hpp>
#endif
