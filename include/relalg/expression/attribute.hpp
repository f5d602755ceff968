#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/expression/describe.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/row_traits.hpp>

#include <cstddef>
#include <type_traits>

namespace relalg {
namespace detail {

/// An `attribute` as a node of an expression.
template <fixed_string Name>
struct attribute_called : expression_members<attribute<Name>> {
    static constexpr auto subject = Name;

    template <class Scope>
    static constexpr std::size_t index_in = lookup<typename Scope::heading_type, Name>::index;

    template <class Scope>
    static constexpr auto check() {
        using found = lookup<typename Scope::heading_type, Name>;
        if constexpr (mistaken<found>) {
            return found{};
        } else {
            return attribute_at<found::index>::template check<Scope>();
        }
    }

    template <class Scope>
    [[nodiscard]] constexpr decltype(auto) evaluate(auto const& record) const {
        return record.template get<index_in<Scope>>();
    }

    expr const* describe(describer auto& into, auto input) const {
        return into.add_attribute(Name.view(), find_name(input.names, Name.view()));
    }
};

}  // namespace detail

/// The type of `"pay"_c`: an attribute's name, and the expression that reads it.
template <fixed_string Name>
struct attribute : detail::attribute_called<Name> {
    /// Reads the attribute from a row or a struct. A temporary gives a copy.
    template <detail::row_like Row, std::size_t Index = detail::lookup<detail::heading_of<Row>, Name>::index>
    constexpr decltype(auto) operator()(Row&& from) const {
        if constexpr (!std::is_lvalue_reference_v<Row>
                      && detail::optional_like<detail::type_in<detail::heading_of<Row>, Index>>) {
            // An `optional_ref` would be taken for a value by whatever collects it.
            return detail::type_in<detail::heading_of<Row>, Index>(detail::record_of(from).template get<Index>());
        } else if constexpr (detail::library_row<std::remove_cvref_t<Row>>) {
            return std::forward<Row>(from).template get<Index>();
        } else if constexpr (std::is_lvalue_reference_v<Row>) {
            return detail::record_of(from).template get<Index>();
        } else {
            return detail::type_in<detail::heading_of<Row>, Index>(detail::record_of(from).template get<Index>());
        }
    }

    template <detail::row_like Row>
    auto operator()(Row&& from) const -> decltype(detail::report_of(detail::lookup<detail::heading_of<Row>, Name>{}));
};

inline namespace literals {

template <fixed_string Name>
constexpr attribute<Name> operator""_c() {
    return {};
}

}  // namespace literals
}  // namespace relalg
