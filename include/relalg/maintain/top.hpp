#pragma once

#include <relalg/maintain/circuit.hpp>
#include <relalg/maintain/sorted_rows.hpp>
#include <relalg/maintain/weighted_rows.hpp>
#include <relalg/ops/top.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace relalg::detail {

/// Holds all its input, sorted by partition and then by its keys, since any row may be wanted once those before it go.
/// A change reads the top rows of each partition that it touches.
template <class Input, class Partitioning, class... Number>
class circuit<top_node<Input, Partitioning, Number...>> : public unordered_circuit {
    using node_type = top_node<Input, Partitioning, Number...>;
    using input_scope = scope_of<Input>;
    using sort_keys = paired<cells<entry_id>, kept_t<input_scope, decltype(Partitioning::keys)>>;

public:
    circuit(node_type const& at, dependent& owner)
        : node_(at), input_(node_of(at.input), owner), rows_(orders_of(at)) {}

    void step(auto const& emit) {
        input_.step([&](record_t<Input> const& record, weight change, auto const& /*rank*/) {
            entry_id const partition =
                partitions_.add(detail::keep_each<input_scope>(node_.by.partition, record), change).id;
            rows_.add({{detail::make_cells(partition), detail::keep_each<input_scope>(node_.by.keys, record)}, record},
                      change);
        });
        for (entry_id const partition : partitions_.touched()) {
            compare_top_rows(partition, emit);
        }
    }

    void settle(bool keeps) noexcept {
        input_.settle(keeps);
        rows_.settle(keeps);
        partitions_.settle(keeps);
    }

private:
    /// The places, from 0, that an entry's copies have among the top rows.
    struct places {
        std::size_t begin = 0;
        std::size_t end = 0;

        void advance(weight copies, std::size_t most) {
            begin = end;
            end += std::min(static_cast<std::size_t>(copies), most - end);
        }
    };

    static std::array<sort_order, sort_keys::width> orders_of(node_type const& at) {
        return detail::unpack(at.by.orders, [](auto... each) { return std::array{sort_order(), sort_order(each)...}; });
    }

    void compare_top_rows(entry_id partition, auto const& emit) const {
        places before;
        places after;
        for (auto at = rows_.first_from(detail::make_cells(partition));
             at && std::min(before.end, after.end) < node_.count; at = at.next()) {
            auto const& held = rows_[at.label()];
            auto const ranked = held.row.get();
            if (ranked.template get<0>() != partition) {
                break;
            }
            before.advance(held.before, node_.count);
            after.advance(held.after, node_.count);
            if constexpr (sizeof...(Number) == 0) {
                auto const change =
                    static_cast<weight>(after.end - after.begin) - static_cast<weight>(before.end - before.begin);
                detail::emit_if_any(emit, node_type::numbered(ranked.right, 0), change);
            } else {
                emit_only_in(before, after, ranked.right, -1, emit);
                emit_only_in(after, before, ranked.right, 1, emit);
            }
        }
    }

    static void emit_only_in(places these, places others, record_t<Input> const& row, weight change, auto const& emit) {
        for (std::size_t place = these.begin; place < these.end; ++place) {
            if (place < others.begin || place >= others.end) {
                emit(node_type::numbered(row, place), change, unranked{});
            }
        }
    }

    node_type const& node_;
    circuit_of<Input> input_;
    weighted_rows<kept_t<input_scope, decltype(Partitioning::partition)>>
        partitions_;  ///< An id is a partition's number.
    sorted_rows<paired<sort_keys, record_t<Input>>, sort_keys::width> rows_;
};

}  // namespace relalg::detail
