#pragma once

#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/runtime/key_filter.hpp>
#include <relalg/engine/runtime/pipeline.hpp>
#include <relalg/engine/runtime/team.hpp>
#include <relalg/plan/origin.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace relalg::detail {

class join_side;

/// How many of its input's rows an operator will take. One that may stop early has no more computed than it takes.
enum class appetite : std::uint8_t { some, all };

/// The state of one run of a plan.
class execution : public team {
public:
    execution(plan const& to_run, environment const& within) : team(to_run, within), shared(to_run.shared.size()) {}

    open_transactions transactions;
    std::vector<std::shared_ptr<held_rows const>> shared;
    std::map<std::size_t, row_store const*> working_tables;

    /// The right sides of joins that a recursion runs in each round, where they do not change.
    std::map<node const*, std::shared_ptr<join_side const>> kept_sides;

    /// Waits for a source to be opened, for as long as the join that made it lives.
    struct offered_filter {
        column_origin target;
        std::weak_ptr<key_filter const> keys;
    };

    std::vector<offered_filter> offered_filters;

    /// A node's rows, with at least the `needed` columns. What cannot stream, such as a sort, runs now.
    virtual pipeline open(node const& at, column_list const& needed, appetite wanted) = 0;

    /// Pushes a node's rows in order, on this thread. Returns false if `out` did.
    bool run(node const& at, column_list const& needed, sink out) { return open(at, needed, appetite::some).run(out); }

    /// Gives every batch of a node to `consume`, in order, on this thread.
    template <std::invocable<selection> Consume>
    void drain(node const& at, column_list const& needed, Consume const& consume) {
        open(at, needed, appetite::all).run([&](selection rows) {
            consume(rows);
            return true;
        });
    }

    /// All the rows of the input of `reader`, whose expressions the shape may have.
    std::shared_ptr<held_rows> collect(node const& reader, node const& input, row_shape const& shape,
                                       trimmer* only_some = nullptr) {
        pipeline rows = open(input, shape.reads(), appetite::all);
        rows.keep_on_one_thread_for(reader);
        return detail::collect(*this, rows, shape, only_some);
    }

    /// Null for a stream, for row numbers, and for a shared subtree that has not run.
    [[nodiscard]] stored_column const* stored_at(column_origin origin) const {
        if (origin.source == nullptr || origin.source->positions[origin.item] == not_found) {
            return nullptr;
        }
        std::size_t const index = origin.source->index;
        std::size_t const position = origin.source->positions[origin.item];
        if (origin.source->kind == node_kind::shared) {
            return shared[index] ? &shared[index]->rows[outputs(*whole.shared[index]).find(position)] : nullptr;
        }
        return world.is_stored(index) ? &(*world.tables[index])[position] : nullptr;
    }

protected:
    ~execution() = default;
};

}  // namespace relalg::detail
