#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/runtime/profile.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/engine/storage/limits.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/function_ref.hpp>

#include <algorithm>
#include <memory>
#include <span>

namespace relalg::detail {

/// One thread's part in a run: the batch in hand, and the memory to compute from it.
struct worker {
    std::size_t number;
    column_views slots;  ///< The batch's columns, by id. An operator sets those that it gives.
    arena scratch;
    expr_evaluator evaluator;
    stopwatch watch;
    shared_task current_task;

    worker(std::size_t thread, std::size_t columns, run_context const& context, memory_account& memory)
        : number(thread), slots(columns), evaluator(slots, scratch, context.functions) {
        scratch.count_against(memory);
    }

    std::span<column_view const> views_of(column_list const& columns) {
        auto* const views = scratch.take<column_view>(columns.size());
        std::transform(columns.begin(), columns.end(), views, [&](column_id column) { return slots[column]; });
        return {views, columns.size()};
    }

    void set_slots(column_list const& columns, std::span<column_view const> views) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            slots[columns[i]] = views[i];
        }
    }
};

/// The workers of one run, and the limits that they share.
class scheduler {
public:
    scheduler(logical_plan const& to_run, run_context const& within)
        : plan(to_run), context(within), memory(within), main(0, to_run.columns.size(), within, memory) {}

    logical_plan const& plan;
    run_context const& context;
    memory_account memory;
    worker main;  ///< That of the calling thread.

    /// Calls `work(worker, task)` for each of `tasks`, on all threads.
    void parallel_for(std::size_t tasks, function_ref<void(worker&, std::size_t)> work) {
        while (others_.size() + 1 < std::min(tasks, context.threads)) {
            others_.push_back(std::make_unique<worker>(others_.size() + 1, plan.columns.size(), context, memory));
        }
        node_profile* const account = main.watch.account();
        first_failure failure;
        run_tasks(tasks, context.threads, [&](std::size_t task, std::size_t thread) {
            worker& on = thread == 0 ? main : *others_[thread - 1];
            stopwatch::lap const timed(on.watch, account);
            arena::frame const frame(on.scratch);
            try {
                on.current_task = {&failure, task};
                work(on, task);
                on.current_task = {};
            } catch (...) {
                on.current_task = {};
                failure.note(task);
                throw;
            }
        });
    }

    /// Throws where the query was cancelled, or an earlier task than the worker's has failed. That task's error wins.
    void check_cancelled(worker const& on) const {
        context.check_cancelled();
        if (on.current_task.is_wasted()) {
            fail(error_kind::cancelled, "an earlier part of the query has failed");
        }
    }

    /// Null unless the run is profiled.
    [[nodiscard]] node_profile* account_of(node const& at) const {
        return context.profile != nullptr ? &(*context.profile)[&at] : nullptr;
    }

private:
    list<std::unique_ptr<worker>> others_;
};

/// Rows that an operator has stored.
struct held_rows {
    row_store rows;
    memory_reservation memory;

    held_rows(memory_account& account, row_store stored) : rows(std::move(stored)), memory(account) {
        memory.update(rows.bytes());
    }
};

}  // namespace relalg::detail
