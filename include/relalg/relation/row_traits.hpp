#pragma once

#include <relalg/relation/heading.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/reflection.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/value/types.hpp>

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

// What counts as a row: the library's own two kinds, a struct that is adapted to Hana, and a plain aggregate struct.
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

template <std::size_t Size>
constexpr std::string_view as_text_view(char const (&chars)[Size]) {
    std::string_view const all(chars, Size);
    return all.substr(0, all.find('\0'));
}

/// A reference to a member, or a value where it is a `char` array or what a getter returned.
template <class Member>
constexpr decltype(auto) as_attribute(Member&& member) {
    if constexpr (char_array<std::remove_cvref_t<Member>>) {
        return std::string(detail::as_text_view(member));
    } else {
        return Member(std::forward<Member>(member));
    }
}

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

    template <std::size_t Index, class Row>
    static constexpr decltype(auto) member(Row& from) {
        constexpr auto accessor = hana::second(hana::at_c<Index>(accessors));
        return detail::as_attribute(accessor(from));
    }
};

/// A plain struct that is not adapted, and is not one of SQL's values.
template <class T>
concept reflected_struct = std::is_class_v<T> && typed_as<T, data_type::other> && !adapted_struct<T> && plain_struct<T>;

template <class Struct, std::size_t... Index>
constexpr auto reflect_heading(std::index_sequence<Index...> /*members*/) {
    return heading<attr<name_of_member<Struct, Index>(), attribute_type_of<declared_member<Struct, Index>>>...>{};
}

template <reflected_struct Struct>
struct row_traits<Struct> : element_traits<Struct> {
    using heading_type = decltype(detail::reflect_heading<Struct>(std::make_index_sequence<member_count<Struct>>{}));

    template <std::size_t Index>
    static constexpr decltype(auto) member(Struct const& from) {
        return detail::as_attribute(*detail::at<Index>(member_list<heading_type::width>::addresses(from)));
    }
};

template <class T>
concept row_like = requires { typename row_traits<std::remove_cvref_t<T>>::heading_type; };

template <class T>
concept struct_row = adapted_struct<T> || reflected_struct<T>;

template <class T>
inline constexpr bool is_library_row = false;
template <class... Attrs>
inline constexpr bool is_library_row<row<Attrs...>> = true;
template <class Heading, class Record>
inline constexpr bool is_library_row<row_ref<Heading, Record>> = true;

template <class T>
concept library_row = is_library_row<std::remove_cvref_t<T>>;

template <row_like Row>
using heading_of = typename row_traits<std::remove_cvref_t<Row>>::heading_type;

/// The record of a row, valid while the row is.
template <row_like Row>
constexpr decltype(auto) record_of(Row const& from) {
    return row_traits<Row>::refer_to(from);
}

}  // namespace relalg::detail
