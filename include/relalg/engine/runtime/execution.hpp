#pragma once

#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/runtime/key_filter.hpp>
#include <relalg/engine/runtime/pipeline.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/plan/origin.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

namespace relalg::detail {

class join_side;

/// How much of its input an operator reads. Below an operator that may stop early, such as LIMIT, nothing is computed
/// ahead of need.
enum class consumption : std::uint8_t { some, all };

/// The state of one run of a plan.
class execution {
public:
    /// Starts the operator for a node. `engine.hpp` has it, since it depends on every operator and they on this class.
    using opener = pipeline (*)(execution& run, node const& at, column_list const& needed, consumption wanted);

    execution(logical_plan const& to_run, run_context const& within, opener open_operator)
        : plan(to_run), context(within), workers(to_run, within),
          shared(decltype(shared)::with_size(to_run.shared.size())), open_(open_operator) {}

    logical_plan const& plan;
    run_context const& context;
    scheduler workers;
    worker& main = workers.main;
    open_transactions transactions;
    list<std::shared_ptr<held_rows const>> shared;
    std::map<std::size_t, row_store const*> working_tables;

    /// The right sides of joins that a recursion runs in each round, where they do not change.
    std::map<node const*, std::shared_ptr<join_side const>> kept_sides;

    /// A join's keys, offered to a scan that is still to be opened. The offer ends with the join.
    struct offered_filter {
        column_origin target;
        std::weak_ptr<key_filter const> keys;
    };

    list<offered_filter> offered_filters;

    /// The rows of a scan that is still to be opened, where an index has found those with a join's keys.
    std::map<node const*, buffer<row_id>> offered_rows;

    /// For a join whose right side is one row, the conditions of a restriction above it.
    std::map<node const*, expr_span> conditions_above;

    /// A node's rows, with at least the `needed` columns. What cannot stream, such as a sort, runs now.
    pipeline open(node const& at, column_list const& needed, consumption wanted) {
        stopwatch::lap const timed(main.watch, workers.account_of(at));
        return open_(*this, at, needed, wanted);
    }

    /// The pipeline whose source is an operator that pushes its rows from this thread.
    pipeline produced_by(void (*produce)(execution&, node const&, sink), node const& at) {
        return {workers, at, [this, produce, &at](sink out) { produce(*this, at, out); }};
    }

    /// Pushes a node's rows in order, on this thread. Returns false if `out` did.
    bool run(node const& at, column_list const& needed, sink out) {
        return open(at, needed, consumption::some).run(out);
    }

    /// Gives every batch of a node to `consume`, in order, on this thread.
    template <std::invocable<selection> Consume>
    void drain(node const& at, column_list const& needed, Consume const& consume) {
        open(at, needed, consumption::all).run([&](selection rows) {
            consume(rows);
            return true;
        });
    }

    /// All the rows of the input of `reader`, whose expressions the shape may have.
    std::shared_ptr<held_rows> collect(node const& reader, node const& input, row_shape const& shape,
                                       row_pruner* only_some = nullptr) {
        pipeline rows = open(input, shape.reads(), consumption::all);
        rows.keep_on_one_thread_for(reader);
        return detail::collect(workers, rows, shape, only_some);
    }

    /// Null for a stream, for row numbers, and for a shared subtree that has not run.
    [[nodiscard]] stored_column const* stored_at(column_origin origin) const {
        if (origin.source->positions[origin.item] == not_found) {
            return nullptr;
        }
        node const& source = *origin.source;
        std::size_t const position = source.positions[origin.item];
        if (source.kind == node_kind::shared) {
            auto const& held = shared[source.subtree];
            return held ? &held->rows[outputs(*plan.shared[source.subtree]).find(position)] : nullptr;
        }
        return context.is_stored(source.table) ? &(*context.tables[source.table])[position] : nullptr;
    }

private:
    opener open_;
};

}  // namespace relalg::detail
