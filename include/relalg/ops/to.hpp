#pragma once

#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/row_traits.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg {

/// `to` fills a tuple or a plain value by position, so it must have as many parts as the rows have attributes.
template <class Element, std::size_t Attributes>
struct element_does_not_have_width;

namespace detail {

template <class T>
concept tuple_element_type = !row_like<T> && requires { std::tuple_size<T>::value; };

/// The attributes that an element of a container takes. A tuple's, and a plain value's, have no names.
template <class Element>
constexpr auto parts_of() {
    if constexpr (row_like<Element>) {
        return heading_of<Element>{};
    } else if constexpr (tuple_element_type<Element>) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return heading<attr<"", std::remove_const_t<std::tuple_element_t<Index, Element>>>...>{};
        }(std::make_index_sequence<std::tuple_size_v<Element>>{});
    } else {
        return heading<attr<"", Element>>{};
    }
}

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
    } else {
        return Element{read(position<Part>{}, std::type_identity<type_in<parts, Part>>{})...};
    }
}

template <class Container>
void add_to(Container& container, typename Container::value_type&& element) {
    if constexpr (requires { container.push_back(std::move(element)); }) {
        container.push_back(std::move(element));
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

template <class... Parts>
constexpr bool refers_to_text(heading<Parts...> /*parts*/) {
    return (text_reference<typename Parts::type> || ...);
}

template <class Container>
class to_fn : public eager_function {
    using element = typename Container::value_type;

    template <class Operand>
    using sources = decltype(detail::without_dangling<heading_t<node_for<Operand>>, record_t<node_for<Operand>>,
                                                      lasting_rows<Operand>>(
        parts_of<element>(), sources_of_parts<element, heading_t<node_for<Operand>>>()));

public:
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
    not_a_relation<std::remove_cvref_t<Other>> operator()(Other&& other) const;

private:
    template <class Node, std::size_t... Source>
    static Container fill(view<Node> const& from, std::index_sequence<Source...> /*sources*/) {
        Container container;
        detail::for_each_record(from, [&](record_t<Node> const& record) {
            auto const read = [&]<std::size_t Part, class T>(position<Part>, std::type_identity<T>) {
                constexpr std::size_t source_of[] = {Source...};
                return detail::convert<T>(record.template get<source_of[Part]>());
            };
            detail::add_to(container, detail::assemble<element>(read, std::make_index_sequence<sizeof...(Source)>{}));
        });
        return container;
    }
};

}  // namespace detail

/// Runs a view into a container. Structs and rows take the attributes of their names and leave the rest; tuples, pairs
/// and plain values take all the attributes, in order. Throws where a value does not fit, as NULL does not in an `int`.
template <class Container>
inline constexpr detail::to_fn<Container> to{};

}  // namespace relalg
