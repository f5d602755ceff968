#pragma once

#include <relalg/ops/machinery/argument.hpp>
#include <relalg/table/value.hpp>

#include <concepts>
#include <string>
#include <utility>
#include <vector>

namespace relalg {

/// The values of a statement's parameters. They are never parsed as SQL.
struct parameters {
    std::vector<value> positional;                     ///< For each `?`, in order.
    std::vector<std::pair<std::string, value>> named;  ///< For each `:name`, without the colon.
};

namespace detail {

template <class T>
concept parameter_value = requires(T const& given) { detail::to_value(given); };

template <parameter_value T>
void add_parameter(parameters& to, T const& given) {
    to.positional.push_back(detail::to_value(given));
}

template <fixed_string Name, parameter_value T>
void add_parameter(parameters& to, argument<Name, T> const& given) {
    to.named.emplace_back(Name.view(), detail::to_value(given.value));
}

template <std::derived_from<parameters> Given>
void add_parameter(parameters& to, Given const& given) {
    to.positional.insert(to.positional.end(), given.positional.begin(), given.positional.end());
    to.named.insert(to.named.end(), given.named.begin(), given.named.end());
}

/// A value for a `?`, an `arg<"name">(value)`, or a whole `parameters`.
template <class T>
concept statement_argument = requires(parameters& to, T const& given) { detail::add_parameter(to, given); };

template <statement_argument... Arguments>
parameters parameters_from(Arguments const&... arguments) {
    parameters all;
    (detail::add_parameter(all, arguments), ...);
    return all;
}

}  // namespace detail
}  // namespace relalg
