#pragma once

#include <relalg/engine/aggregates.hpp>
#include <relalg/engine/batch.hpp>
#include <relalg/engine/evaluator.hpp>
#include <relalg/engine/row_store.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Rows that are read once, a batch at a time. A call sets a view for each column, which lasts until the next call,
/// and returns the number of rows: at most `batch_size`, and 0 at the end.
using batch_source = std::function<std::size_t(column_views&)>;

/// What a plan refers to by number, and the limits within which it runs.
struct environment {
    std::vector<std::shared_ptr<row_store const>> tables;
    std::map<std::size_t, batch_source> streams;  ///< Each stands in for the table of its number.
    std::span<batch_function const> functions;
    std::span<batch_aggregate const> aggregates;
    std::atomic<bool> const* cancel = nullptr;
    std::size_t memory_limit = 0;  ///< 0 for none.
    std::size_t threads = 1;
};

/// Takes a batch, whose columns are in the slots, and returns whether it wants more. It refers to a lambda.
class sink {
public:
    template <std::predicate<selection> Take>
        requires(!std::is_same_v<Take, sink>)
    sink(Take const& take)
        : take_(&take),
          call_([](void const* held, selection rows) -> bool { return (*static_cast<Take const*>(held))(rows); }) {}

    bool operator()(selection rows) const { return rows.empty() || call_(take_, rows); }

private:
    void const* take_;
    bool (*call_)(void const*, selection);
};

/// The state of one run of a plan. Each operator is a function that pulls nothing: it has its inputs push batches at
/// it, and pushes batches on. What it holds is on the stack, and ends with it.
class execution : public evaluator {
public:
    execution(plan const& to_run, environment const& within)
        : evaluator(to_run.columns.size(), within.functions), whole(to_run), world(within),
          shared(to_run.shared.size()) {}

    plan const& whole;
    environment const& world;
    std::vector<std::optional<row_store>> shared;
    std::map<std::size_t, row_store const*> working_tables;

    /// Pushes the node's rows, with at least the `needed` columns. Returns false if `out` did.
    virtual bool run(node const& at, column_list const& needed, sink out) = 0;

    /// The memory that one operator holds, counted against the limit while this lives.
    class holding {
    public:
        explicit holding(execution& by) : run_(by) {}
        holding(holding const&) = delete;
        holding& operator=(holding const&) = delete;
        ~holding() { run_.held_ -= bytes_; }

        void update(std::size_t bytes) {
            run_.held_ += bytes - std::exchange(bytes_, bytes);
            if (run_.world.memory_limit != 0 && run_.held_ > run_.world.memory_limit) {
                fail(error_kind::limit, "the query needs more memory than its limit allows");
            }
        }

    private:
        execution& run_;
        std::size_t bytes_ = 0;
    };

    void check_cancelled() const {
        if (world.cancel != nullptr && world.cancel->load(std::memory_order_relaxed)) {
            fail(error_kind::cancelled, "the query was cancelled");
        }
    }

    /// Gives every batch of a node to `consume`, and takes back the scratch memory that each used.
    template <std::invocable<selection> Consume>
    void drain(node const& at, column_list const& needed, Consume const& consume) {
        run(at, needed, [&](selection rows) {
            arena::frame const frame(scratch);
            consume(rows);
            return true;
        });
    }

    /// All of a node's rows.
    row_store collect(node const& at, column_list const& columns, holding& memory) {
        row_store store(types_of(columns));
        drain(at, columns, [&](selection rows) {
            store.append(views_of(columns), rows);
            memory.update(store.bytes());
        });
        return store;
    }

    /// Pushes `count` rows in batches. `load(first, size)` sets the slots for each.
    template <std::invocable<std::size_t, std::size_t> Load>
    bool emit(std::size_t count, sink out, Load const& load) {
        arena::frame const whole_run(scratch);
        selection const all = first_rows(std::min(count, batch_size), scratch);
        for (std::size_t first = 0; first < count; first += batch_size) {
            check_cancelled();
            arena::frame const frame(scratch);
            selection const rows = all.first(std::min(batch_size, count - first));
            load(first, rows.size());
            if (!out(rows)) {
                return false;
            }
        }
        return true;
    }

    /// Pushes a store's rows, with its columns as `columns`.
    bool emit(row_store const& store, column_list const& columns, sink out) {
        return emit(store.size(), out, [&](std::size_t first, std::size_t /*size*/) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                slots[columns[i]] = store[i].view(first);
            }
        });
    }

    [[nodiscard]] std::vector<data_type> types_of(column_list const& columns) const {
        std::vector<data_type> types;
        types.reserve(columns.size());
        for (column_id const column : columns) {
            types.push_back(whole.columns[column].type);
        }
        return types;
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

protected:
    ~execution() = default;

private:
    std::size_t held_ = 0;
};

using expr_span = std::span<expr const* const>;

inline std::vector<data_type> types_of(expr_span exprs) {
    std::vector<data_type> types;
    types.reserve(exprs.size());
    for (expr const* const e : exprs) {
        types.push_back(e->type);
    }
    return types;
}

/// `columns`, and those that `exprs` read.
inline column_list with_reads(expr_span exprs, column_list columns = {}) {
    for (expr const* const e : exprs) {
        append_reads(*e, columns);
    }
    return columns;
}

}  // namespace relalg::detail
