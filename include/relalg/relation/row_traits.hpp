#pragma once

#include <relalg/relation/heading.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/row.hpp>

#include <boost/hana/accessors.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// What counts as a row: the library's own two kinds, and any struct that is adapted to Hana.
namespace relalg::detail {

template <class Row>
struct row_traits {};

/// The record of an element that stays where it is, in a source relation.
template <class Element>
struct element_ref {
    using element_type = Element;
    static constexpr std::size_t width = row_traits<Element>::heading_type::width;
    Element const* target;

    [[nodiscard]] constexpr Element const& element() const { return *target; }

    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const {
        return row_traits<Element>::template member<Index>(*target);
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto keep() const {
        return detail::lend<Index>(*this);
    }
};

/// The record of an element that its range makes on the fly.
template <class Element>
struct element_copy {
    using element_type = Element;
    static constexpr std::size_t width = row_traits<Element>::heading_type::width;
    Element value;

    [[nodiscard]] constexpr Element const& element() const { return value; }

    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const {
        return row_traits<Element>::template member<Index>(value);
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto keep() const {
        return get<Index>();
    }
};

template <class Element>
struct element_traits {
    static constexpr element_ref<Element> refer_to(Element const& element) { return {__builtin_addressof(element)}; }
    static constexpr element_copy<Element> take(Element element) { return {std::move(element)}; }
};

template <class... Attrs>
struct row_traits<row<Attrs...>> : element_traits<row<Attrs...>> {
    using heading_type = heading<Attrs...>;

    template <std::size_t Index, class Row>
    static constexpr auto& member(Row& from) {
        return from.template get<Index>();
    }
};

template <class Heading, class Record>
struct row_traits<row_ref<Heading, Record>> {
    using heading_type = Heading;

    static constexpr auto const& refer_to(row_ref<Heading, Record> const& from) { return from.record_; }
    static constexpr auto take(row_ref<Heading, Record> from) { return std::move(from.record_); }
};

template <class T>
concept adapted_struct = std::is_class_v<T> && hana::Struct<T>::value;

template <char... Chars>
constexpr auto member_name(hana::string<Chars...> /*name*/) {
    constexpr char text[] = {Chars..., '\0'};
    return fixed_string(text);
}

/// A member such as `char code[8]` is read as the text before its first NUL.
template <class T>
concept char_array = std::is_array_v<T> && std::same_as<std::decay_t<T const>, char const*>;

template <class Member>
using attribute_type_of =
    std::conditional_t<char_array<std::remove_cvref_t<Member>>, std::string, std::remove_cvref_t<Member>>;

template <class Struct>
struct reflect_members {
    template <class... Names, class... Accessors>
    constexpr auto operator()(hana::pair<Names, Accessors>... /*members*/) const {
        return heading<attr<member_name(Names{}), attribute_type_of<std::invoke_result_t<Accessors, Struct&>>>...>{};
    }
};

template <adapted_struct Struct>
struct row_traits<Struct> : element_traits<Struct> {
    static constexpr auto accessors = hana::accessors<Struct>();
    using heading_type = decltype(hana::unpack(accessors, reflect_members<Struct>{}));

    /// A reference, or a value where the struct is adapted through getters.
    template <std::size_t Index, class Row>
    static constexpr decltype(auto) member(Row& from) {
        constexpr auto accessor = hana::second(hana::at_c<Index>(accessors));
        if constexpr (char_array<std::remove_cvref_t<decltype(accessor(from))>>) {
            std::string_view const all(accessor(from), sizeof accessor(from));
            return std::string(all.substr(0, all.find('\0')));
        } else {
            return accessor(from);
        }
    }
};

template <class T>
concept row_like = requires { typename row_traits<std::remove_cvref_t<T>>::heading_type; };

template <class T>
concept library_row = row_like<T> && !adapted_struct<T>;

template <row_like Row>
using heading_of = typename row_traits<std::remove_cvref_t<Row>>::heading_type;

/// The record of a row, valid while the row is.
template <row_like Row>
constexpr decltype(auto) record_of(Row const& from) {
    return row_traits<Row>::refer_to(from);
}

}  // namespace relalg::detail
