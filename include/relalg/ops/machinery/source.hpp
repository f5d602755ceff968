#pragma once

#include <relalg/ops/machinery/single_pass.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/ops/machinery/view.hpp>
#include <relalg/relation/bag.hpp>
#include <relalg/relation/equality.hpp>
#include <relalg/relation/row_traits.hpp>

#include <concepts>
#include <optional>
#include <ranges>
#include <type_traits>
#include <utility>

// How any range of rows becomes a view.
namespace relalg::detail {

/// A view is recognised by its type: asking whether it is a range would compile its iterator, which few views need.
template <class T>
concept typed_operand = is_view<std::remove_cvref_t<T>> || row_range<std::remove_cvref_t<T>&>;

template <class Node>
inline constexpr bool owns_rows<view<Node>> = sources_of<view<Node>>.owns_rows;

/// How one pass holds a range. A view that caches, and so cannot be read when const, is copied afresh.
template <class Range>
using pass_over = std::conditional_t<std::ranges::input_range<Range const>, Range const&,
                                     std::conditional_t<copyable_view<Range>, Range, Range&>>;

/// Only a forward range promises that an element outlives the next step.
template <class Range, class Reference = std::ranges::range_reference_t<pass_over<Range>>>
concept elements_last = std::ranges::forward_range<pass_over<Range>>
                        && (std::is_lvalue_reference_v<Reference> || std::is_pointer_v<Reference>);

/// How the elements of a range become records. `as_rows.hpp` specialises it for elements that are given `Names`.
template <class Range, fixed_string... Names>
struct source_traits {
    using element = row_in_range<Range>;
    using heading_type = heading_of<element>;
    using reference = std::ranges::range_reference_t<pass_over<Range>>;

    static auto record_of(reference from) {
        if constexpr (elements_last<Range>) {
            return row_traits<element>::refer_to(detail::row_in_element(from));
        } else {
            return row_traits<element>::take(detail::row_in_element(std::forward<reference>(from)));
        }
    }

    using record = decltype(record_of(std::declval<reference>()));
};

/// `Held` is the range, or a pointer to one that is borrowed.
template <class Held>
using held_range = std::remove_const_t<std::remove_pointer_t<Held>>;

template <class Traits>
using source_scope = scope<typename Traits::heading_type, typename Traits::record>;

template <class Held, fixed_string... Names>
struct source_node : source_scope<source_traits<held_range<Held>, Names...>> {
    using traits = source_traits<held_range<Held>, Names...>;
    using passed_over = pass_over<held_range<Held>>;
    static constexpr bool is_set = holds_set<held_range<Held>>;
    static constexpr bool is_borrowed = std::is_pointer_v<Held>;
    static constexpr source_summary as_source{is_container<held_range<Held>> ? 1 : 0, !is_borrowed && owns_rows<Held>};

    mutable Held held;
    [[no_unique_address]] passes_over<held_range<Held>> passes{};

    template <class Sink>
    bool push(Sink&& sink, read_hint /*wanted*/) const {
        start_pass();
        passed_over rows = range();
        return push_between(std::ranges::begin(rows), std::ranges::end(rows), sink);
    }

    static bool push_between(auto at, auto const end, auto& sink) {
        for (; at != end; ++at) {
            auto record = traits::record_of(*at);
            detail::read_ahead(record);
            if (!sink(std::move(record))) {
                return false;
            }
        }
        return true;
    }

    /// Steps only when asked for the next row, so that a stream is read no further than it must be.
    struct cursor {
        source_node const* source;
        passed_over rows;
        std::optional<std::ranges::iterator_t<passed_over>> at;

        std::optional<typename traits::record> next() {
            if (!at) {
                source->start_pass();
            }
            auto& current = at ? ++*at : at.emplace(std::ranges::begin(rows));
            return current != std::ranges::end(rows) ? std::optional(traits::record_of(*current)) : std::nullopt;
        }
    };

    [[nodiscard]] cursor open(read_hint /*wanted*/) const { return {this, range(), std::nullopt}; }

    void visit_guards(auto const& visit) const {
        if (change_guard const* const guard = guard_access::guard_of(range())) {
            visit(*guard);
        }
    }

    void start_pass() const {
        if (!passes.start()) {
            fail_on_second_pass("the source");
        }
    }

    [[nodiscard]] auto& range() const {
        if constexpr (is_borrowed) {
            return *held;
        } else {
            return held;
        }
    }
};

/// The positions of the key of a node's rows. `keyed.hpp` specialises it for a keyed relation.
template <class Node>
struct declared_key : std::type_identity<std::index_sequence<>> {};

/// A standard view is copied, an lvalue container borrowed, and an rvalue one owned.
template <fixed_string... Names, class Range>
auto make_source(Range&& rows) {
    using range = std::remove_cvref_t<Range>;
    if constexpr (std::is_lvalue_reference_v<Range> && !copyable_view<range>) {
        using pointer = std::conditional_t<std::ranges::input_range<range const>, range const*, range*>;
        return detail::make_view<source_node<pointer, Names...>>(__builtin_addressof(rows));
    } else {
        return detail::make_view<source_node<range, Names...>>(std::forward<Range>(rows));
    }
}

template <class Node>
view<Node> plain_view(view<Node> from) {
    return from;
}

template <typed_operand Operand>
auto as_view(Operand&& operand) {
    if constexpr (is_view<std::remove_cvref_t<Operand>>) {
        return detail::plain_view(std::forward<Operand>(operand));
    } else {
        return detail::make_source(std::forward<Operand>(operand));
    }
}

template <typed_operand Operand>
using node_for = std::remove_cvref_t<decltype(detail::node_of(detail::as_view(std::declval<Operand>())))>;

template <class Node>
using left_node = node_for<decltype(detail::left_of(std::declval<Node const&>()))>;

}  // namespace relalg::detail
