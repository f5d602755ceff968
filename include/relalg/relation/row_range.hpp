#pragma once

#include <relalg/relation/alignment.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/relation/row_traits.hpp>

#include <range/v3/range_fwd.hpp>

#include <concepts>
#include <cstddef>
#include <ranges>
#include <type_traits>
#include <vector>

// Ranges of rows, and copying them into a container's own rows.

namespace relalg::detail {

/// A pointer, or a smart pointer, that stands for the row that it points to.
template <class Pointer>
concept row_pointer = !row_like<Pointer> && !optional_like<Pointer> && requires(Pointer const& pointer) {
    requires row_like<decltype(*pointer)> && std::is_lvalue_reference_v<decltype(*pointer)>;
    pointer == nullptr;
};

template <class Range>
concept row_range = std::ranges::input_range<Range>
                    && (row_like<std::ranges::range_value_t<Range>> || row_pointer<std::ranges::range_value_t<Range>>);

/// The row that an element of a range is, or points to.
template <class Element>
constexpr decltype(auto) row_in_element(Element&& element) {
    if constexpr (row_pointer<std::remove_cvref_t<Element>>) {
        if (element == nullptr) {
            fail(error_kind::value, "a range of pointers to rows holds a null pointer");
        }
        return *element;
    } else {
        return std::forward<Element>(element);
    }
}

template <class Element>
using row_of_element = std::remove_cvref_t<decltype(detail::row_in_element(std::declval<Element>()))>;

/// The rows that a range hands out. A view's are `row_ref`s, which cost less than its value type.
template <row_range Range>
using row_in_range =
    row_of_element<std::conditional_t<row_like<std::ranges::range_reference_t<Range>>,
                                      std::ranges::range_reference_t<Range>, std::ranges::range_value_t<Range>>>;

/// Why T is not an operand.
template <class T>
constexpr auto not_an_operand() {
    if constexpr (std::ranges::input_range<T>) {
        using element = std::ranges::range_value_t<T>;
        if constexpr (!tuple_like<element> && std::is_class_v<element> && typed_as<element, data_type::other>) {
            return mistake<cannot_reflect_adapt_it_to_hana<element>>{};
        } else if constexpr (tuple_like<element>) {
            return mistake<parts_have_no_names_write_as_rows<element>>{};
        } else {
            return mistake<not_a_relation<T>>{};
        }
    } else {
        return mistake<not_a_relation<T>>{};
    }
}

template <class T>
using non_operand_report = typename decltype(not_an_operand<std::remove_cvref_t<T>>())::report;

template <row_range Range>
using heading_of_range = heading_of<row_in_range<Range>>;

/// Whether T is one of the library's containers, which have a `change_guard`.
template <class T>
inline constexpr bool is_container = false;

/// Whether the rows of a range are sure to be distinct.
template <class T>
inline constexpr bool holds_set = false;

/// Tests a container's rows for its `erase_if`. `expression/row_condition.hpp` defines it.
template <class Row, class Condition>
class row_condition;

template <class Condition, class Row>
concept condition_for = !mistaken<typename row_condition<Row, Condition>::outcome>;

template <class Row, class Condition>
using unfit_condition = typename row_condition<Row, Condition>::outcome::report;

template <class Range>
concept copyable_view =
    (std::ranges::view<Range> || std::derived_from<Range, ranges::view_base>)&&std::copy_constructible<Range>;

/// Whether a range's rows end with it. `source.hpp` says so for relalg's own views.
template <class Range>
inline constexpr bool owns_rows = !copyable_view<Range>;

/// Whether the rows of an argument outlast the call that it is given to.
template <class Argument>
concept lasting_rows = std::is_lvalue_reference_v<Argument> || !owns_rows<std::remove_cvref_t<Argument>>;

template <class Row, class Heading>
concept row_for = row_like<Row> && can_store<Heading, Row>::value;

template <class Range, class Heading>
concept rows_for = row_range<Range> && !mistaken<storing<Heading, row_in_range<Range>, lasting_rows<Range>>>;

template <class Row, class Heading>
concept row_comparable_in = row_like<Row> && aligns<heading_of<Row>, for_comparing, Heading>;

/// Why a row, or a range of rows, cannot be stored under a heading. There is no such type where it can.
template <class Heading, class Rows>
struct unstorable {};
template <class Heading, row_like Row>
struct unstorable<Heading, Row> : storing<Heading, std::remove_cvref_t<Row>> {};
template <class Heading, class Rows>
    requires(!row_like<Rows> && row_range<Rows&>)
struct unstorable<Heading, Rows> : storing<Heading, row_in_range<Rows&>, lasting_rows<Rows>> {};

/// Why a row cannot be compared with those of a heading. There is no such type where it can.
template <class Heading, row_like Row>
using incomparable = typename alignment<for_comparing, Heading, heading_of<Row>>::report;

/// Bulk inserts copy first, so a range that fails half way changes nothing and a view may read its own target.
template <class Heading, rows_for<Heading> Range>
auto copy_rows(Range&& range) {
    std::vector<typename Heading::template applied_to<row>> rows;
    if constexpr (std::ranges::sized_range<Range>) {
        rows.reserve(static_cast<std::size_t>(std::ranges::size(range)));
    }
    for (auto&& element : range) {
        rows.push_back(can_store<Heading, row_in_range<Range>>::copy(detail::row_in_element(element)));
    }
    return rows;
}

}  // namespace relalg::detail
