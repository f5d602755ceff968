#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/relation/mistakes.hpp>
#include <relalg/relation/pack.hpp>
#include <relalg/value/accumulators.hpp>
#include <relalg/value/compare.hpp>

#include <cstddef>
#include <utility>

namespace relalg {
namespace detail {

/// An order that the compiler knows. A plain `sort_order` is one that is chosen at run time.
template <sort_order Order>
struct fixed_order {
    constexpr operator sort_order() const { return Order; }
};

template <bool NullsFirst, sort_order Order>
constexpr fixed_order<sort_order{Order.descending, NullsFirst}> with_nulls(fixed_order<Order> /*order*/) {
    return {};
}

template <bool NullsFirst>
constexpr sort_order with_nulls(sort_order order) {
    return {order.descending, NullsFirst};
}

template <class Key, class Order>
struct sort_key {
    using key_type = Key;
    Key key;
    Order order{};

    [[nodiscard]] constexpr auto nulls_first() const { return in_order(detail::with_nulls<true>(order)); }
    [[nodiscard]] constexpr auto nulls_last() const { return in_order(detail::with_nulls<false>(order)); }

    /// The same key the other way round, NULLs included, if `is_reversed`.
    [[nodiscard]] constexpr sort_key<Key, sort_order> reversed_if(bool is_reversed) const {
        sort_order const given = order;
        return {key, {given.descending != is_reversed, given.nulls_first != is_reversed}};
    }

private:
    template <class Other>
    [[nodiscard]] constexpr sort_key<Key, Other> in_order(Other other) const {
        return {key, other};
    }
};

template <bool Descending>
struct direction_fn {
    template <class Key>
    constexpr sort_key<expression_t<Key>, fixed_order<sort_order::with_default_nulls(Descending)>>
    operator()(Key&& key) const {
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

template <class Key, class Order>
constexpr sort_key<Key, Order> as_sort_key(sort_key<Key, Order> const& key) {
    return key;
}

/// Negative where the keys from `First` on in the record `a` sort before those of `b`, zero for a tie, else positive.
template <std::size_t First = 0, std::size_t... Index, class... Orders>
int position_by(slots<std::index_sequence<Index...>, Orders...> const& orders, [[maybe_unused]] auto const& a,
                [[maybe_unused]] auto const& b) {
    int found = 0;
    static_cast<void>((((found = detail::sort_position(a.template get<First + Index>(), b.template get<First + Index>(),
                                                       detail::at<Index>(orders)))
                        != 0)
                       || ...));
    return found;
}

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

/// Sort keys, apart from their orders.
template <class Keys, class Orders>
struct ordering {
    Keys keys;
    Orders orders;

    [[nodiscard]] list<sort_order> listed_orders() const {
        return detail::unpack(orders, [](auto... each) { return list<sort_order>{sort_order(each)...}; });
    }
};

template <class... Keys, class... Orders>
constexpr ordering<pack<Keys...>, pack<Orders...>> ordering_of(sort_key<Keys, Orders> const&... keys) {
    return {detail::make_pack(keys.key...), detail::make_pack(keys.order...)};
}

}  // namespace detail

/// A key's direction. NULL counts as the lowest value, unless `.nulls_first()` or `.nulls_last()` follows.
/// `.reversed_if(flag)` lets the program choose.
inline constexpr detail::direction_fn<false> asc{};
inline constexpr detail::direction_fn<true> desc{};

}  // namespace relalg
