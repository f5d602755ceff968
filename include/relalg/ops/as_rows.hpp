#pragma once

#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/relation/reflection.hpp>

#include <cstddef>
#include <ranges>
#include <type_traits>
#include <utility>

namespace relalg {

/// `as_rows` takes one name for each part of a pair or a tuple, or a single name for any whole element.
template <class Element, std::size_t Names>
struct element_needs_a_name_for_each_part;

namespace detail {

template <class Element, std::size_t Count>
concept has_parts = tuple_like<Element> && std::tuple_size<Element>::value == Count;

/// The part `Index` of an Element that has `Count`, or else all of it.
template <class Element, std::size_t Count, std::size_t Index>
constexpr decltype(auto) part_of(auto const& whole) {
    if constexpr (has_parts<Element, Count>) {
        using std::get;
        return get<Index>(whole);
    } else {
        return whole;
    }
}

template <class Range, class Indices, fixed_string... Names>
struct named_parts;

template <class Range, std::size_t... Index, fixed_string... Names>
struct named_parts<Range, std::index_sequence<Index...>, Names...> {
    using element = std::ranges::range_value_t<Range>;
    using reference = std::ranges::range_reference_t<pass_over<Range>>;
    static constexpr std::size_t count = sizeof...(Names);

    template <std::size_t Part>
    using part_type = std::remove_cvref_t<decltype(detail::part_of<element, count, Part>(std::declval<element>()))>;

    using heading_type = heading<attr<Names, part_type<Index>>...>;

    static auto record_of(reference from) {
        if constexpr (elements_last<Range> && std::is_lvalue_reference_v<reference>) {
            return detail::make_cells(detail::borrow(detail::part_of<element, count, Index>(from))...);
        } else {
            return detail::make_cells(part_type<Index>(detail::part_of<element, count, Index>(from))...);
        }
    }

    using record = decltype(record_of(std::declval<reference>()));
};

template <class Range, fixed_string First, fixed_string... Rest>
struct source_traits<Range, First, Rest...>
    : named_parts<Range, std::make_index_sequence<1 + sizeof...(Rest)>, First, Rest...> {};

template <fixed_string... Names>
struct as_rows_fn : pipe_tag {
    using positions = std::index_sequence<>;

    template <class Range>
    static auto apply(Range&& elements, positions /*none*/ = {}) {
        using checked_names = decltype(without_clash<heading<attr<Names, untyped>...>>());
        if constexpr (!std::ranges::input_range<Range&>) {
            return mistake<not_a_relation<std::remove_cvref_t<Range>>>{};
        } else if constexpr (sizeof...(Names) != 1 && !has_parts<std::ranges::range_value_t<Range>, sizeof...(Names)>) {
            return mistake<element_needs_a_name_for_each_part<std::ranges::range_value_t<Range>, sizeof...(Names)>>{};
        } else if constexpr (mistaken<checked_names>) {
            return checked_names{};
        } else {
            return detail::make_source<Names...>(std::forward<Range>(elements));
        }
    }

    template <class Range>
        requires(!mistaken<decltype(apply(std::declval<Range>()))>)
    auto operator()(Range&& elements) const {
        return apply(std::forward<Range>(elements));
    }

    template <class Range>
    auto operator()(Range&& elements) const -> decltype(detail::report_of(apply(std::forward<Range>(elements))));
};

}  // namespace detail

namespace views {

/// A map, or a range of pairs, tuples or plain values, as rows: `as_rows<"id", "name">(names)`.
template <fixed_string... Names>
inline constexpr detail::as_rows_fn<Names...> as_rows{};

}  // namespace views
}  // namespace relalg
