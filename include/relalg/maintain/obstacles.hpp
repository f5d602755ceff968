#pragma once

#include <relalg/keyed/stored_chain.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/ops/distinct.hpp>
#include <relalg/ops/limit.hpp>
#include <relalg/ops/order_by.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>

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

/// Whether a circuit hands its rows on with their sort keys: a sort does, and what only filters or maps its rows.
template <class Node>
inline constexpr bool is_sorted = false;

template <class Node>
    requires requires { typename Node::mapped_input; }
inline constexpr bool is_sorted<Node> = is_sorted<logical_t<typename Node::mapped_input>>;

template <class Input, class Keys, class Orders>
inline constexpr bool is_sorted<order_node<Input, Keys, Orders>> = true;

template <class Input, class Heading, class Label>
inline constexpr bool is_sorted<relabel_node<Input, Heading, Label>> = is_sorted<logical_t<Input>>;

template <class Input, class Condition>
inline constexpr bool is_sorted<restrict_node<Input, Condition>> = is_sorted<logical_t<Input>>;

template <class Input>
inline constexpr bool is_sorted<limit_node<Input>> = is_sorted<logical_t<Input>>;

template <class Input>
inline constexpr bool is_sorted<distinct_node<Input>> = Input::is_set && is_sorted<logical_t<Input>>;

/// A container that reports its changes, or one that the view owns and that points to nothing which could change.
template <class Node, class Range = held_range<decltype(Node::held)>>
constexpr bool is_fit_container() {
    if constexpr (is_keyed<Range> || is_maintained<Range>) {
        return std::is_same_v<Node, source_node<decltype(Node::held)>>;
    } else {
        return Node::as_source.owns_rows
               && std::ranges::forward_range<Range> && !row_pointer<std::ranges::range_value_t<Range>>;
    }
}

template <class Node>
constexpr auto check_source() {
    if constexpr (requires { Node::is_recursion; }) {
        return mistake<cannot_maintain_recursion>{};
    } else if constexpr (Node::as_source.is_open) {
        return mistake<cannot_maintain_any_view>{};
    } else if constexpr (!requires { &Node::held; }) {
        return mistake<cannot_maintain_a_file_or_database>{};
    } else if constexpr (!is_fit_container<Node>()) {
        return mistake<cannot_maintain_a_borrowed_container<held_range<decltype(Node::held)>>>{};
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
constexpr auto check_maintainable();

/// Rows that a circuit holds are found again by comparing them.
template <class Node, bool IsHeld = true>
constexpr auto check_held() {
    if constexpr (!IsHeld || mistaken<decltype(check_maintainable<Node>())>) {
        return check_maintainable<Node>();
    } else {
        return detail::check_comparable(heading_t<Node>{});
    }
}

template <class Left, class Right, bool IsJoin>
constexpr auto check_sides() {
    using left = decltype(check_held < Left, IsJoin && !chain_node < Left >> ());
    using right = decltype(check_held < Right, IsJoin && !chain_node < Right >> ());
    return std::conditional_t<mistaken<left>, left, right>{};
}

/// A mistake, or anything else.
template <class Node>
constexpr auto check_maintainable() {
    if constexpr (requires { Node::as_source; }) {
        return check_source<Node>();
    } else if constexpr (requires { typename Node::obstacle; }) {
        return mistake<typename Node::obstacle>{};
    } else if constexpr (requires { Node::holds_rows; }) {
        return check_held<left_node<Node>>();
    } else if constexpr (requires { &Node::right; }) {
        return check_sides<left_node<Node>, node_for<decltype(Node::right)>, requires { &Node::predicate; }>();
    } else if constexpr (!requires { &Node::input; }) {
        return true;  // VALUES
    } else if constexpr (!std::is_same_v<Node, limit_node<left_node<Node>>>) {
        return check_maintainable<left_node<Node>>();
    } else if constexpr (is_sorted<Node>) {
        return check_held<left_node<Node>>();
    } else {
        return mistake<cannot_maintain_a_limit_with_no_order>{};
    }
}

}  // namespace detail
}  // namespace relalg
