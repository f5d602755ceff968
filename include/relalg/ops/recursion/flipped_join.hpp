#pragma once

#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/machinery/recursion_frame.hpp>

#include <type_traits>
#include <utility>

namespace relalg::detail {

/// An inner join of a recursion's step, whose latest rows are on its right. It stores its left side instead, once, so
/// that a round costs in step with those rows.
template <class Left, class Right, class Condition>
struct flipped_join : join_node<join_kind::inner, Left, Right, Condition> {
    using logical_node = join_node<join_kind::inner, Left, Right, Condition>;
    using flipped = flipped_predicate<typename logical_node::predicate_type>;

    struct left_table {
        explicit left_table(flipped_join const& join) : predicate{&join.predicate}, rows(join.left, predicate) {}

        flipped predicate;
        join_table<stored_record_t<Right>, record_t<Left>, flipped> rows;
    };

    template <class Sink>
    bool push(Sink&& sink, read_hint wanted) const {
        built_table<left_table, Right, Left> built;
        auto const probe = [&](record_t<Right>&& given) {
            auto const& stored = built.get(this, *this).rows;
            stored_record_t<Right> const from = detail::compacted(std::move(given));
            entry_id row = stored.match_from(stored.first_candidate(from), from);
            while (row != no_entry && sink(record_t<logical_node>{stored[row], from})) {
                row = stored.next_match(row, from);
            }
            return row == no_entry;
        };
        return node_of(this->right).push(probe, wanted.passed_on());
    }
};

template <same_each_round Left, changes_each_round Right, class Condition>
struct physical_node<join_node<join_kind::inner, Left, Right, Condition>>
    : std::type_identity<flipped_join<Left, Right, Condition>> {};

}  // namespace relalg::detail
