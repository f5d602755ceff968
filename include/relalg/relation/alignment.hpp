#pragma once

#include <relalg/relation/heading.hpp>
#include <relalg/relation/mistakes.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/row_traits.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

// Matching one heading's attributes with another's, by name and in any order.
namespace relalg::detail {

// What two matched attributes' types must allow.

struct for_comparing {
    static constexpr fixed_string operation = "=";

    template <class Own, class Other>
    static constexpr bool allows = equatable<Own, Other> && hash_compatible<Own, Other>;
};

struct for_storing {
    static constexpr fixed_string operation = "conversion";

    template <class Own, class Other>
    static constexpr bool allows = convertible<Other, Own>;
};

template <class Purpose, class Own, std::size_t Index, class Other>
constexpr auto checked_partner() {
    using partner = partner_of<Own, Index, Other>;
    if constexpr (mistaken<partner>) {
        return partner{};
    } else {
        using own_type = type_in<Own, Index>;
        using other_type = type_in<Other, partner::index>;
        if constexpr (Purpose::template allows<own_type, other_type>) {
            return partner{};
        } else {
            return mistake<type_mismatch<attr_at<Own, Index>::name, Purpose::operation, own_type, other_type>>{};
        }
    }
}

template <class... Positions>
constexpr auto sequence_of(Positions... /*positions*/) {
    if constexpr (any_mistaken<Positions...>) {
        return first_mistake<Positions...>();
    } else {
        return std::index_sequence<Positions::index...>{};
    }
}

template <class Purpose, class Own, class Other, std::size_t... Index>
constexpr auto find_partners(std::index_sequence<Index...> /*own*/) {
    return detail::sequence_of(checked_partner<Purpose, Own, Index, Other>()...);
}

/// For each attribute of Own, its position in Other, which may have more; or a mistake.
template <class Purpose, class Own, class Other>
using partners = decltype(find_partners<Purpose, Own, Other>(positions_of<Own>{}));

template <class Purpose, class Own, class Other>
constexpr auto align() {
    if constexpr (mistaken<partners<Purpose, Own, Other>> || Own::width == Other::width) {
        return partners<Purpose, Own, Other>{};
    } else {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return first_mistake<partner_of<Other, Index, Own>...>();
        }(positions_of<Other>{});
    }
}

/// As `partners`, where Other must have no more.
template <class Purpose, class Own, class Other>
using alignment = decltype(align<Purpose, Own, Other>());

template <class Own, class Other, bool Partnered, std::size_t Next = 0, std::size_t... Found>
constexpr auto find_partnered() {
    if constexpr (Next == Own::width) {
        return std::index_sequence<Found...>{};
    } else if constexpr ((find_partner(Own::names, Next, Other::names) != not_found) == Partnered) {
        return find_partnered<Own, Other, Partnered, Next + 1, Found..., Next>();
    } else {
        return find_partnered<Own, Other, Partnered, Next + 1, Found...>();
    }
}

/// The positions of Own's attributes that have a partner in Other, or of those that have none.
template <class Own, class Other, bool Partnered>
using positions_partnered = decltype(find_partnered<Own, Other, Partnered>());

/// A mistake where rows with this heading cannot be told apart by hashing.
template <class... Attrs>
constexpr auto check_hashable(heading<Attrs...> /*of*/) {
    return detail::sequence_of(
        std::conditional_t<for_comparing::allows<typename Attrs::type, typename Attrs::type>, position<0>,
                           mistake<type_mismatch<Attrs::name, "hash", typename Attrs::type>>>{}...);
}

template <class Heading>
concept hashable_heading = !mistaken<decltype(detail::check_hashable(Heading{}))>;

template <class Other, class Purpose, class Own>
concept aligns = !mistaken<alignment<Purpose, Own, Other>>;

/// A row's values in the order of the heading Own.
template <class Purpose, class Own, row_like Row>
constexpr auto aligned_record(Row const& from) {
    return detail::keep_at(detail::record_of(from), alignment<Purpose, Own, heading_of<Row>>{});
}

/// The row that holds a record's values at `Index`.
template <class... Attrs, class Record, std::size_t... Index>
constexpr row<Attrs...> to_row(heading<Attrs...> /*of*/, [[maybe_unused]] Record const& record,
                               std::index_sequence<Index...> /*positions*/) {
    return row<Attrs...>(detail::convert<typename Attrs::type>(record.template get<Index>())...);
}

/// Whether a cell's text is in a source, and not in the cell.
template <class Cell>
inline constexpr bool points_into_source = is_borrowed<Cell>;
template <class T>
inline constexpr bool points_into_source<optional_ref<T>> = true;

/// Whether a Target that is made from an attribute's Cell would refer to text that is about to end.
template <class Target, class Declared, class Cell, bool SourceLasts>
concept would_dangle = text_reference<Target> && !text_reference<Declared> && !typed_as<Declared, data_type::null>
                       && !(points_into_source<Cell> && SourceLasts);

/// `positions`, which say where in Record each attribute of Target is; or the mistake that one would dangle.
template <class Heading, class Record, bool SourceLasts, class... Targets, std::size_t... Index>
constexpr auto without_dangling(heading<Targets...> /*target*/, std::index_sequence<Index...> /*positions*/) {
    if constexpr ((text_reference<typename Targets::type> || ...)) {
        return detail::sequence_of(
            std::conditional_t<
                would_dangle<typename Targets::type, type_in<Heading, Index>, cell_t<Record, Index>, SourceLasts>,
                mistake<text_would_dangle_write_std_string<attr_at<Heading, Index>::name>>, position<Index>>{}...);
    } else {
        return std::index_sequence<Index...>{};
    }
}

template <class Heading, class Record, bool SourceLasts, class Report>
constexpr mistake<Report> without_dangling(auto /*target*/, mistake<Report> earlier) {
    return earlier;
}

template <row_like Row>
using record_of_t = std::remove_cvref_t<decltype(detail::record_of(std::declval<Row const&>()))>;

/// For each attribute of Heading, the position in a Row that it is copied from; or a mistake.
template <class Heading, row_like Row, bool SourceLasts = true>
using storing = decltype(detail::without_dangling<heading_of<Row>, record_of_t<Row>, SourceLasts>(
    Heading{}, alignment<for_storing, Heading, heading_of<Row>>{}));

template <class Heading, class Row>
struct can_store : std::bool_constant<!mistaken<storing<Heading, Row>>> {
    static constexpr auto copy(Row const& from) {
        return detail::to_row(Heading{}, detail::record_of(from), storing<Heading, Row>{});
    }
};

}  // namespace relalg::detail

namespace relalg {

/// Rows are equal where attributes of the same name hold the same values. Here NULL is the same as NULL.
template <detail::library_row A, detail::library_row B>
    requires detail::aligns<detail::heading_of<B>, detail::for_comparing, detail::heading_of<A>>
constexpr bool operator==(A const& a, B const& b) {
    auto const aligned = detail::aligned_record<detail::for_comparing, detail::heading_of<A>>(b);
    return detail::same_records(detail::record_of(a), aligned);
}

}  // namespace relalg
