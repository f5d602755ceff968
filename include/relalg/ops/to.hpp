#pragma once

#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/row_traits.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg {

/// `to` fills a tuple or a plain value by position, so it must have as many parts as the rows have attributes.
template <class Element, std::size_t Attributes>
struct element_does_not_have_width;

namespace detail {

/// The attributes that an element of a container takes. A tuple's, and a plain value's, have no names.
template <class Element>
constexpr auto parts_of() {
    if constexpr (row_like<Element>) {
        return heading_of<Element>{};
    } else if constexpr (tuple_like<Element>) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return heading<attr<"", std::remove_const_t<std::tuple_element_t<Index, Element>>>...>{};
        }(std::make_index_sequence<std::tuple_size_v<Element>>{});
    } else {
        return heading<attr<"", Element>>{};
    }
}

/// A plain struct is a value, and no row, where the only attribute is such a struct.
template <class Element, class Heading>
concept whole_value = reflected_struct<Element> && Heading::width == 1 && convertible<type_in<Heading, 0>, Element>;

/// Fills a `char` array with text, and NULs after it.
template <std::size_t Size>
void assign_member(char (&member)[Size], std::string_view text) {
    if (text.size() > Size) {
        fail(error_kind::value, "\"", text, "\" does not fit in an array of ", std::to_string(Size), " chars");
    }
    std::fill(std::copy(text.begin(), text.end(), member), member + Size, '\0');
}

template <class Member>
void assign_member(Member& member, std::type_identity_t<Member>&& value) {
    member = std::move(value);
}

template <class Struct, std::size_t... Index>
concept has_char_array = reflected_struct<Struct> && (char_array<declared_member<Struct, Index>> || ...);

/// Makes an element, whose part `Part` is `read(position<Part>, type_identity<its type>)`.
template <class Element, class Read, std::size_t... Part>
Element assemble(Read read, std::index_sequence<Part...> /*parts*/) {
    using parts = decltype(parts_of<Element>());
    if constexpr (adapted_struct<Element>) {
        Element element{};
        static_assert(
            (std::is_lvalue_reference_v<decltype(row_traits<Element>::template member<Part>(element))> && ...),
            "a struct that is filled needs members that can be assigned, and no getters or char arrays");
        ((row_traits<Element>::template member<Part>(element) =
              read(position<Part>{}, std::type_identity<type_in<parts, Part>>{})),
         ...);
        return element;
    } else if constexpr (has_char_array<Element, Part...>) {
        Element element{};
        auto const members = member_list<sizeof...(Part)>::addresses(element);
        (detail::assign_member(*const_cast<declared_member<Element, Part>*>(detail::at<Part>(members)),
                               read(position<Part>{}, std::type_identity<type_in<parts, Part>>{})),
         ...);
        return element;
    } else {
        return Element{read(position<Part>{}, std::type_identity<type_in<parts, Part>>{})...};
    }
}

/// Whether a record is an Element of its source, and `Sources` leave each of its attributes in its place.
template <class Record, class Element, class Sources>
concept is_whole =
    std::same_as<typename element_of<Record>::type, Element> && std::same_as<Sources, all_positions<Record>>;

/// The Element whose part `i` is the record's value at `Source[i]`.
template <class Element, class Record, std::size_t... Source>
Element element_from(Record const& record, std::index_sequence<Source...> /*sources*/) {
    if constexpr (is_whole<Record, Element, std::index_sequence<Source...>> && std::is_copy_constructible_v<Element>) {
        return record.element();
    } else {
        auto const read = [&]<std::size_t Part, class T>(position<Part>, std::type_identity<T>) {
            constexpr std::size_t source_of[] = {Source...};
            return detail::convert<T>(record.template get<source_of[Part]>());
        };
        return detail::assemble<Element>(read, std::make_index_sequence<sizeof...(Source)>{});
    }
}

template <class Container>
void add_to(Container& container, typename Container::value_type&& element) {
    if constexpr (requires { container.push_back(std::move(element)); }) {
        container.push_back(std::move(element));
    } else if constexpr (requires { container.insert_or_throw(std::move(element)); }) {
        container.insert_or_throw(std::move(element));
    } else {
        container.insert(std::move(element));
    }
}

template <class Parts, class Heading, std::size_t Index>
using part_by_position =
    std::conditional_t<convertible<type_in<Heading, Index>, type_in<Parts, Index>>, position<Index>,
                       mistake<type_mismatch<attr_at<Heading, Index>::name, for_storing::operation,
                                             type_in<Parts, Index>, type_in<Heading, Index>>>>;

/// The position in Heading that each of an element's parts is read from, or a mistake.
template <class Element, class Heading>
constexpr auto sources_of_parts() {
    using parts = decltype(parts_of<Element>());
    if constexpr (row_like<Element>) {
        return partners<for_storing, parts, Heading>{};
    } else if constexpr (parts::width != Heading::width) {
        return mistake<element_does_not_have_width<Element, Heading::width>>{};
    } else {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return detail::sequence_of(part_by_position<parts, Heading, Index>{}...);
        }(positions_of<Heading>{});
    }
}

template <class Element, class Heading>
using sources_of_parts_t = decltype(sources_of_parts<Element, Heading>());

template <class... Parts>
constexpr bool refers_to_text(heading<Parts...> /*parts*/) {
    return (text_reference<typename Parts::type> || ...);
}

/// As `sources_of_parts`, for an operand; a mistake also where an Element's text would outlive its owner.
template <class Element, typed_operand Operand, bool RowsLast = lasting_rows<Operand>>
constexpr auto sources_in() {
    using given = heading_t<node_for<Operand>>;
    if constexpr (whole_value<Element, given>) {
        return std::index_sequence<0>{};
    } else {
        return detail::without_dangling<given, record_t<node_for<Operand>>, RowsLast>(
            parts_of<Element>(), sources_of_parts<Element, given>());
    }
}

/// `to<Container>()`, which ends a pipe.
template <class Container>
struct to_stage {};

template <class Container>
class to_fn : public eager_function {
    using element = typename Container::value_type;

    template <class Operand>
    using sources = decltype(sources_in<element, Operand>());

public:
    constexpr to_stage<Container> operator()() const { return {}; }

    template <typed_operand Operand>
        requires(!mistaken<sources<Operand>>)
    Container operator()(Operand&& operand) const {
        return fill(detail::as_view(std::forward<Operand>(operand)), sources<Operand>{});
    }

    template <typed_operand Operand>
    auto operator()(Operand&& operand) const -> typename sources<Operand>::report;

    template <run_time_operand Operand>
    Container operator()(Operand&& operand) const {
        static_assert(!refers_to_text(parts_of<element>())
                          || std::is_same_v<Operand const, table&> || std::is_same_v<Operand, table const&>,
                      "the text would dangle: write std::string, or keep the table in a variable");
        return at_run_time_for<to_fn, std::remove_cvref_t<Operand>>::apply(operand);
    }

    template <non_operand Other>
    non_operand_report<Other> operator()(Other&& other) const;

private:
    template <class Node, class Sources>
    static Container fill(view<Node> const& from, Sources positions) {
        Container container;
        detail::for_each_record(from, [&](record_t<Node> const& record) {
            if constexpr (whole_value<element, heading_t<Node>>) {
                detail::add_to(container, detail::convert<element>(record.template get<0>()));
            } else {
                detail::add_to(container, detail::element_from<element>(record, positions));
            }
        });
        return container;
    }
};

template <operand Operand, class Container>
Container operator|(Operand&& operand, to_stage<Container> /*stage*/) {
    return to_fn<Container>{}(std::forward<Operand>(operand));
}

template <operand Operand, class Container>
    requires typed_operand<Operand> && mistaken<decltype(sources_in<typename Container::value_type, Operand>())>
auto operator|(Operand&& operand, to_stage<Container> stage)
    -> decltype(detail::report_of(sources_in<typename Container::value_type, Operand>()));

}  // namespace detail

/// Runs a view into a container. Structs and rows take the attributes of their names and leave the rest; tuples, pairs
/// and plain values take all the attributes, in order. Throws where a value does not fit, as NULL does not in an `int`.
/// In a pipe it is `view | to<Container>()`.
template <class Container>
inline constexpr detail::to_fn<Container> to{};

}  // namespace relalg
