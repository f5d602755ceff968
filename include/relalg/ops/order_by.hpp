#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/expression/sort_key.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/value/accumulators.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Input, class Keys, class Orders>
struct order_node : buffer_stage<order_node<Input, Keys, Orders>, heading_t<Input>, record_t<Input>> {
    using item = paired<kept_t<scope_of<Input>, Keys>, record_t<Input>>;
    static constexpr bool is_set = Input::is_set;
    view<Input> input;
    Keys keys;
    Orders orders;

    [[nodiscard]] std::vector<record_t<Input>> collect(read_hint wanted) const {
        return sorted(wanted, [this](auto const& consume) { detail::for_each_record(input, consume); });
    }

    /// Sorts the records that `for_each(consume)` gives.
    [[nodiscard]] std::vector<record_t<Input>> sorted(read_hint wanted, auto const& for_each) const {
        std::vector<item> items;
        bool has_been_cut = false;
        auto const comes_before = [by = orders](item const& a, item const& b) {
            return detail::position_by(by, a, b) < 0;
        };
        auto const sort = [&] {
            detail::merge_sort(items, comes_before);
            while (items.size() > wanted.rows) {
                items.pop_back();
            }
        };
        for_each([&](record_t<Input>&& record) {
            item added{detail::keep_each<scope_of<Input>>(keys, record), std::move(record)};
            if (!has_been_cut || comes_before(added, items[wanted.rows - 1])) {
                items.push_back(std::move(added));
                if (should_cut(items.size(), wanted.rows)) {
                    sort();
                    has_been_cut = true;
                }
            }
        });
        sort();
        std::vector<record_t<Input>> records;
        records.reserve(items.size());
        for (item& next : items) {
            records.push_back(std::move(next.right));
        }
        return records;
    }

    node* describe(describer auto& into) const {
        node* const described = into.add_node(node_kind::sort, detail::describe_view(into, input));
        described->exprs = detail::describe_each(keys, into, heading_t<Input>{});
        described->orders = detail::unpack(orders, [](auto... each) { return list<sort_order>{sort_order(each)...}; });
        return described;
    }
};

template <class Input, class... Keys, class... Orders>
auto make_ordered(view<Input> input, sort_key<Keys, Orders> const&... keys) {
    if constexpr (any_mistaken<decltype(check_sortable<Keys, scope_of<Input>>())...>) {
        return first_mistake<decltype(check_sortable<Keys, scope_of<Input>>())...>();
    } else {
        using made = order_node<Input, pack<Keys...>, pack<Orders...>>;
        return detail::make_view<made>(std::move(input), detail::make_pack(keys.key...),
                                       detail::make_pack(keys.order...));
    }
}

struct order_by_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class... Keys>
        requires(sizeof...(Keys) > 0)
    static auto make(view<Input> input, Keys const&... keys) {
        return detail::make_ordered(std::move(input), detail::as_sort_key(keys)...);
    }
};

}  // namespace detail

/// τ: a stable sort. `order_by(r, "team"_c, desc("pay"_c))`. Before a `limit` it holds only the rows that are needed.
inline constexpr detail::eager_operator<detail::order_by_op> order_by{};

namespace views {
inline constexpr detail::lazy_operator<detail::order_by_op> order_by{};
}

}  // namespace relalg
