#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/record_set.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Left, class Right, class Shared, class Own>
struct divide_node;

/// `Shared` are the dividend's positions of the divisor's attributes, and `Own` the rest.
template <class Left, class Right, class Shared, std::size_t... Own>
struct divide_node<Left, Right, Shared, std::index_sequence<Own...>>
    : buffer_stage<divide_node<Left, Right, Shared, std::index_sequence<Own...>>,
                   heading<attr_at<heading_t<Left>, Own>...>, cells<cell_t<record_t<Left>, Own>...>> {
    using record = cells<cell_t<record_t<Left>, Own>...>;
    static constexpr bool is_set = true;
    view<Left> left;
    view<Right> right;

    [[nodiscard]] std::vector<record> collect(read_hint /*wanted*/) const {
        record_set<record_t<Right>> required;
        detail::for_each_record(right, [&](record_t<Right> const& from) { required.insert(from); });

        record_set<record> candidates;
        record_set<cells<entry_id, entry_id>> pairs;
        std::vector<std::size_t> met;
        detail::for_each_record(left, [&](record_t<Left> const& from) {
            entry_id const candidate = candidates.insert(detail::keep_at(from, std::index_sequence<Own...>{})).id;
            entry_id const requirement = required.find(detail::keep_at(from, Shared{}));
            met.resize(candidates.size());
            if (requirement != no_entry && pairs.insert(detail::make_cells(candidate, requirement)).is_new) {
                ++met[candidate];
            }
        });

        std::vector<record> quotient;
        for (std::size_t id = 0; id < candidates.size(); ++id) {
            if (met[id] == required.size()) {
                quotient.push_back(std::move(candidates[id]));
            }
        }
        return quotient;
    }

    node* describe(describer auto& into) const {
        return into.add_node(node_kind::divide, detail::describe_view(into, left), detail::describe_view(into, right));
    }
};

struct divide_op {
    static constexpr std::size_t inputs = 2;

    template <class Left, class Right>
    static auto make(view<Left> left, view<Right> right) {
        using shared = partners<for_comparing, heading_t<Right>, heading_t<Left>>;
        using hashed = decltype(check_hashable(heading_t<Left>{}));
        if constexpr (any_mistaken<shared, hashed>) {
            return first_mistake<shared, hashed>();
        } else {
            using own = positions_partnered<heading_t<Left>, heading_t<Right>, false>;
            return detail::make_view<divide_node<Left, Right, shared, own>>(std::move(left), std::move(right));
        }
    }
};

}  // namespace detail

/// ÷: the values of the left side's other attributes that it pairs with every row of the right side.
/// As in the set operators, NULL is the same as NULL.
inline constexpr detail::eager_operator<detail::divide_op> divide{};

namespace views {
inline constexpr detail::lazy_operator<detail::divide_op> divide{};
}

}  // namespace relalg
