#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/value/accumulators.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Key, sort_order Order>
struct sort_key {
    using key_type = Key;
    static constexpr sort_order order = Order;
    Key key;

    [[nodiscard]] constexpr sort_key<Key, sort_order{Order.descending, true}> nulls_first() const { return {key}; }
    [[nodiscard]] constexpr sort_key<Key, sort_order{Order.descending, false}> nulls_last() const { return {key}; }
};

template <bool Descending>
struct direction_fn {
    template <class Key>
    constexpr sort_key<expression_t<Key>, sort_order::with_default_nulls(Descending)> operator()(Key&& key) const {
        return {detail::as_expression(std::forward<Key>(key))};
    }

    template <class Key>
        requires any_plain_text<Key>
    name_needs_the_suffix_c operator()(Key&& key) const;
};

template <class Key>
constexpr auto as_sort_key(Key const& key) {
    return direction_fn<false>{}(key);
}

template <class Key, sort_order Order>
constexpr sort_key<Key, Order> as_sort_key(sort_key<Key, Order> const& key) {
    return key;
}

template <class Input, class Keys, sort_order... Orders>
struct order_node : buffer_stage<order_node<Input, Keys, Orders...>, heading_t<Input>, record_t<Input>> {
    using item = paired<kept_t<scope_of<Input>, Keys>, record_t<Input>>;
    static constexpr bool is_set = Input::is_set;
    view<Input> input;
    Keys keys;

    struct comes_before {
        bool operator()(item const& a, item const& b) const { return position(a, b, typename Keys::indices{}) < 0; }

        template <std::size_t... Index>
        static int position(item const& a, item const& b, std::index_sequence<Index...> /*keys*/) {
            int found = 0;
            static_cast<void>(
                (((found = detail::sort_position(a.template get<Index>(), b.template get<Index>(), Orders)) != 0)
                 || ...));
            return found;
        }
    };

    [[nodiscard]] std::vector<record_t<Input>> collect(read_hint wanted) const {
        std::vector<item> items;
        bool has_been_cut = false;
        auto const sort = [&] {
            detail::merge_sort(items, comes_before{});
            while (items.size() > wanted.rows) {
                items.pop_back();
            }
        };
        detail::for_each_record(input, [&](record_t<Input>&& record) {
            item added{detail::keep_each<scope_of<Input>>(keys, record), std::move(record)};
            if (!has_been_cut || comes_before{}(added, items[wanted.rows - 1])) {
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
        for (item& sorted : items) {
            records.push_back(std::move(sorted.right));
        }
        return records;
    }

    node* describe(describer auto& into) const {
        node* const described = into.add_node(node_kind::sort, detail::describe_view(into, input));
        described->exprs = detail::describe_each(keys, into, heading_t<Input>{});
        described->orders = {Orders...};
        return described;
    }
};

template <class Key, class Scope>
constexpr auto check_sortable() {
    if constexpr (mistaken<checked<Key, Scope>>) {
        return checked<Key, Scope>{};
    } else if constexpr (!sortable<result_t<Key, Scope>>) {
        return mistake<type_mismatch<Key::subject, "order_by", result_t<Key, Scope>>>{};
    } else {
        return true;
    }
}

template <class Input, class... Keys, sort_order... Orders>
auto make_ordered(view<Input> input, sort_key<Keys, Orders> const&... keys) {
    if constexpr (any_mistaken<decltype(check_sortable<Keys, scope_of<Input>>())...>) {
        return first_mistake<decltype(check_sortable<Keys, scope_of<Input>>())...>();
    } else {
        using made = order_node<Input, pack<Keys...>, Orders...>;
        return detail::make_view<made>(std::move(input), detail::make_pack(keys.key...));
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

/// A key's direction. NULL counts as the lowest value, unless `.nulls_first()` or `.nulls_last()` follows.
inline constexpr detail::direction_fn<false> asc{};
inline constexpr detail::direction_fn<true> desc{};

/// τ: a stable sort. `order_by(r, "team"_c, desc("pay"_c))`. Before a `limit` it holds only the rows that are needed.
inline constexpr detail::eager_operator<detail::order_by_op> order_by{};

namespace views {
inline constexpr detail::lazy_operator<detail::order_by_op> order_by{};
}

}  // namespace relalg
