#pragma once

#include <relalg/relation/mistakes.hpp>
#include <relalg/value/fixed_string.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/null.hpp>

#include <boost/hana/at.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/concat.hpp>
#include <boost/hana/transform.hpp>
#include <boost/hana/unpack.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace relalg {

/// One attribute of a heading. It can be NULL where T is a `std::optional`.
template <fixed_string Name, class T>
struct attr {
    static constexpr auto name = Name;
    using type = T;
};

namespace detail {

namespace hana = boost::hana;

template <class T>
inline constexpr bool is_attr = false;

template <fixed_string Name, class T>
inline constexpr bool is_attr<attr<Name, T>> = true;

template <class T>
concept attribute_declaration = is_attr<T>;

template <class... Attrs>
struct heading {
    static constexpr std::size_t width = sizeof...(Attrs);
    static constexpr std::array<std::string_view, width> names{Attrs::name.view()...};
    using attributes = hana::basic_tuple<Attrs...>;

    template <template <class...> class Template>
    using applied_to = Template<Attrs...>;
};

struct make_heading {
    template <class... Attrs>
    constexpr heading<Attrs...> operator()(Attrs... /*attributes*/) const {
        return {};
    }
};

template <class Attributes>
using heading_from = decltype(hana::unpack(Attributes{}, make_heading{}));

template <class Heading, std::size_t Index>
using attr_at = std::remove_cvref_t<decltype(hana::at_c<Index>(typename Heading::attributes{}))>;

template <class Heading, std::size_t Index>
using type_in = typename attr_at<Heading, Index>::type;

template <class Heading>
using positions_of = std::make_index_sequence<Heading::width>;

template <class Left, class Right>
using concatenated = heading_from<decltype(hana::concat(typename Left::attributes{}, typename Right::attributes{}))>;

/// The heading with `Change`, a function object, applied to each attribute.
template <class Heading, class Change>
using transformed = heading_from<decltype(hana::transform(typename Heading::attributes{}, Change{}))>;

struct make_nullable {
    template <fixed_string Name, class T>
    constexpr attr<Name, optional_if_t<true, T>> operator()(attr<Name, T> /*attribute*/) const {
        return {};
    }
};

template <fixed_string Name>
constexpr auto without_qualifier() {
    return string_from<Name, Name.view().size() - bare_name(Name.view()).size()>();
}

template <std::size_t Index>
struct position {
    static constexpr std::size_t index = Index;
};

/// A lookup's result as a `position`, or as the mistake that it stands for.
template <std::size_t Found, fixed_string Name, class IfMissing = no_such_attribute<Name>>
using lookup_outcome =
    std::conditional_t<is_position(Found), position<Found>,
                       mistake<std::conditional_t<Found == not_found, IfMissing, ambiguous_attribute<Name>>>>;

template <class Heading, fixed_string Name>
using lookup = lookup_outcome<find_name(Heading::names, Name.view()), Name>;

/// The position in Other of the attribute that goes with Own's attribute `Index`.
template <class Own, std::size_t Index, class Other>
using partner_of = lookup_outcome<find_partner(Own::names, Index, Other::names), attr_at<Own, Index>::name,
                                  headings_differ_at<attr_at<Own, Index>::name>>;

/// The heading itself, or the mistake that one of its names stands twice.
template <class Heading>
constexpr auto without_clash() {
    constexpr std::size_t clash = find_clash(Heading::names);
    if constexpr (clash == not_found) {
        return Heading{};
    } else {
        return mistake<attribute_name_clash<attr_at<Heading, clash>::name>>{};
    }
}

/// Both headings' attributes, or the mistake that they share a name.
template <class Left, class Right>
using side_by_side = decltype(without_clash<concatenated<Left, Right>>());

}  // namespace detail
}  // namespace relalg
