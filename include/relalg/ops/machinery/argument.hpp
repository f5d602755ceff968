#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/ops/machinery/source.hpp>

#include <type_traits>
#include <utility>

namespace relalg {
namespace detail {

/// A table, as a view, or the value of a parameter.
template <fixed_string Name, class T>
struct argument {
    T value;
};

template <fixed_string Name>
struct argument_fn {
    template <class T>
    auto operator()(T&& given) const {
        if constexpr (typed_operand<T>) {
            return argument<Name, view<node_for<T>>>{detail::as_view(std::forward<T>(given))};
        } else {
            return argument<Name, owned_t<std::decay_t<T>>>{detail::to_owned(std::forward<T>(given))};
        }
    }
};

}  // namespace detail

/// Gives a name in a query its meaning: `arg<"staff">(staff)` a table, borrowed or owned as a view would have it, and
/// `arg<"least">(60.0)` the parameter `:least`, which is copied.
template <fixed_string Name>
inline constexpr detail::argument_fn<Name> arg{};

}  // namespace relalg
