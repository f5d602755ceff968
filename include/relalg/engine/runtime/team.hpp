#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/runtime/environment.hpp>
#include <relalg/engine/runtime/profile.hpp>
#include <relalg/engine/storage/limits.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// One thread's part in a run: the batch in hand, and the memory to compute from it.
class worker : public evaluator {
public:
    worker(plan const& whole, environment const& world, std::size_t thread)
        : evaluator(whole.columns.size(), world.functions), number(thread) {}

    std::size_t number;
    stopwatch watch;
    shared_task current_task;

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

/// The calling thread's worker, which sets the others to work, and the limits that they all share.
class team : public worker {
public:
    team(plan const& to_run, environment const& within) : worker(to_run, within, 0), whole(to_run), world(within) {
        scratch.count_against(memory_);
    }

    plan const& whole;
    environment const& world;

    /// Calls `work(worker, task)` for each of `tasks`, on all threads.
    template <std::invocable<worker&, std::size_t> Work>
    void share(std::size_t tasks, Work const& work) {
        while (others_.size() + 1 < std::min(tasks, world.threads)) {
            others_.push_back(std::make_unique<worker>(whole, world, others_.size() + 1));
            others_.back()->scratch.count_against(memory_);
        }
        node_profile* const account = watch.account();
        first_failure failure;
        run_tasks(tasks, world.threads, [&](std::size_t task, std::size_t thread) {
            worker& on = thread == 0 ? *this : *others_[thread - 1];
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

    /// The memory that one operator holds, counted against the limit while this lives.
    class holding {
    public:
        explicit holding(team& by) : team_(by) {}
        holding(holding const& other) : team_(other.team_) {}  ///< A copy starts with nothing.
        holding& operator=(holding const&) = delete;
        ~holding() { team_.memory_.give_back(bytes_); }

        void update(std::size_t bytes) { team_.memory_.change(std::exchange(bytes_, bytes), bytes); }

    private:
        team& team_;
        std::size_t bytes_ = 0;
    };

    void check_cancelled() const { world.check_cancelled(); }

    /// As `check_cancelled`, and also throws where the worker's task is wasted. The earlier task's error then wins.
    void check_cancelled(worker const& on) const {
        check_cancelled();
        if (on.current_task.is_wasted()) {
            fail(error_kind::cancelled, "an earlier part of the query has failed");
        }
    }

    /// Null unless the run is profiled.
    [[nodiscard]] node_profile* account_of(node const& at) const {
        return world.profile != nullptr ? &(*world.profile)[&at] : nullptr;
    }

    [[nodiscard]] std::vector<data_type> types_of(column_list const& columns) const {
        std::vector<data_type> types;
        types.reserve(columns.size());
        for (column_id const column : columns) {
            types.push_back(whole.columns[column].type);
        }
        return types;
    }

private:
    std::vector<std::unique_ptr<worker>> others_;
    memory_account memory_{world};
};

/// Rows that an operator has stored.
struct held_rows {
    row_store rows;
    team::holding memory;

    held_rows(team& by, row_store stored) : rows(std::move(stored)), memory(by) { memory.update(rows.bytes()); }
};

}  // namespace relalg::detail
