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

template <class Range>
struct source_traits {
    using element = row_in_range<Range>;
    using reference = std::ranges::range_reference_t<pass_over<Range>>;

    /// Only a forward range promises that an element outlives the next step.
    static auto record_of(reference from) {
        if constexpr (std::ranges::forward_range<pass_over<Range>> && std::is_lvalue_reference_v<reference>) {
            return row_traits<element>::refer_to(from);
        } else {
            return row_traits<element>::take(std::forward<reference>(from));
        }
    }

    using record = decltype(record_of(std::declval<reference>()));
};

/// `Held` is the range, or a pointer to one that is borrowed.
template <class Held>
using held_range = std::remove_const_t<std::remove_pointer_t<Held>>;

template <class Held>
struct source_node : scope<heading_of_range<held_range<Held>>, typename source_traits<held_range<Held>>::record> {
    using traits = source_traits<held_range<Held>>;
    using passed_over = pass_over<held_range<Held>>;
    static constexpr bool is_set = is_relation<held_range<Held>>;
    static constexpr source_summary as_source{stored_relation<held_range<Held>> ? 1 : 0,
                                              !std::is_pointer_v<Held> && owns_rows<Held>};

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

    void start_pass() const {
        if (!passes.start()) {
            fail_on_second_pass("the source");
        }
    }

    [[nodiscard]] auto& range() const {
        if constexpr (std::is_pointer_v<Held>) {
            return *held;
        } else {
            return held;
        }
    }
};

/// A view is copied, an lvalue container borrowed, and an rvalue one owned.
template <typed_operand Operand>
auto as_view(Operand&& operand) {
    using range = std::remove_cvref_t<Operand>;
    if constexpr (is_view<range>) {
        return range(std::forward<Operand>(operand));
    } else if constexpr (std::is_lvalue_reference_v<Operand> && !copyable_view<range>) {
        using pointer = std::conditional_t<std::ranges::input_range<range const>, range const*, range*>;
        return detail::make_view<source_node<pointer>>(__builtin_addressof(operand));
    } else {
        return detail::make_view<source_node<range>>(std::forward<Operand>(operand));
    }
}

template <typed_operand Operand>
using node_for = std::remove_cvref_t<decltype(detail::node_of(detail::as_view(std::declval<Operand>())))>;

}  // namespace relalg::detail
