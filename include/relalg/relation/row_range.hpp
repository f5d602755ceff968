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

template <class Range>
concept row_range = std::ranges::input_range<Range> && row_like<std::ranges::range_value_t<Range>>;

/// The rows that a range hands out. A view's are `row_ref`s, which cost less than its value type.
template <row_range Range>
using row_in_range =
    std::conditional_t<row_like<std::ranges::range_reference_t<Range>>,
                       std::remove_cvref_t<std::ranges::range_reference_t<Range>>, std::ranges::range_value_t<Range>>;

template <row_range Range>
using heading_of_range = heading_of<row_in_range<Range>>;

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
    for (row_in_range<Range> const& from : range) {
        rows.push_back(can_store<Heading, row_in_range<Range>>::copy(from));
    }
    return rows;
}

}  // namespace relalg::detail
