#pragma once

#include <relalg/keyed/stored_chain.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/ops/distinct.hpp>
#include <relalg/ops/limit.hpp>
#include <relalg/ops/order_by.hpp>

#include <ranges>
#include <type_traits>

// Finds what keeps a view from being maintained, before any circuit is compiled.
namespace relalg {

template <class Node>
class maintained;

namespace detail {

template <class T>
inline constexpr bool is_maintained = false;

template <class Node>
inline constexpr bool is_maintained<maintained<Node>> = true;

/// Whether a circuit hands its rows on with their sort keys.
template <class Node>
constexpr bool is_sorted() {
    if constexpr (requires { &Node::orders; }) {
        return true;
    } else if constexpr (
        requires { &Node::input; } && !requires { &Node::right; } && !requires { &Node::calls; }) {
        using input = left_node<Node>;
        return is_sorted<input>() && (input::is_set || !std::is_same_v<Node, distinct_node<input>>);
    } else {
        return false;
    }
}

template <class Node>
constexpr auto check_source() {
    if constexpr (requires { Node::is_recursion; }) {
        return mistake<cannot_maintain_recursion>{};
    } else if constexpr (Node::as_source.is_open) {
        return mistake<cannot_maintain_any_view>{};
    } else if constexpr (requires { &Node::held; }) {
        using range = held_range<decltype(Node::held)>;
        constexpr bool reports_changes =
            (is_keyed<range> || is_maintained<range>)&&std::is_base_of_v<source_node<decltype(Node::held)>, Node>;
        constexpr bool is_fixed = !is_keyed<range> && !is_maintained<range> && Node::as_source.owns_rows
                                  && std::ranges::forward_range<range>
                                  && !row_pointer<std::ranges::range_value_t<range>>;
        return std::conditional_t < reports_changes || is_fixed, std::true_type,
               mistake < cannot_maintain_a_borrowed_container < range >>> {};
    } else {
        return mistake<cannot_maintain_a_file_or_database>{};
    }
}

/// A mistake, or anything else.
template <class Node>
constexpr auto check_maintainable() {
    if constexpr (requires { Node::as_source; }) {
        return check_source<Node>();
    } else if constexpr (
        !requires { &Node::input; } && !requires { &Node::left; }) {
        return true;
    } else if constexpr (mistaken<decltype(check_maintainable<left_node<Node>>())>) {
        return check_maintainable<left_node<Node>>();
    } else if constexpr (requires { &Node::right; }) {
        return check_maintainable<node_for<decltype(Node::right)>>();
    } else if constexpr (std::is_same_v<Node, limit_node<left_node<Node>>> && !is_sorted<Node>()) {
        return mistake<cannot_maintain_a_limit_with_no_order>{};
    } else {
        return true;
    }
}

template <class... Attrs>
constexpr auto check_comparable(heading<Attrs...> /*of*/) {
    return detail::sequence_of(
        std::conditional_t<equatable<typename Attrs::type, typename Attrs::type>, position<0>,
                           mistake<type_mismatch<Attrs::name, "==", typename Attrs::type>>>{}...);
}

template <class Node>
constexpr auto check_result() {
    if constexpr (mistaken<decltype(check_maintainable<Node>())>) {
        return check_maintainable<Node>();
    } else {
        return detail::check_comparable(heading_t<Node>{});
    }
}

}  // namespace detail
}  // namespace relalg
