#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/expression/frame.hpp>
#include <relalg/value/window_frame.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace relalg {
namespace detail {

template <window_function Function, class... Operands>
struct window_call : call_members<window_call<Function, Operands...>> {
    static constexpr std::string_view title = window_signatures[static_cast<std::size_t>(Function)].name;
    static constexpr auto subject = fixed_string<title.size() + 1>(title.data(), title.size());

    pack<Operands...> operands;

    template <class Scope>
    static constexpr auto check() {
        if constexpr (any_mistaken<checked<Operands, Scope>...>) {
            return first_mistake<checked<Operands, Scope>...>();
        } else if constexpr (!std::is_void_v<decltype(result<result_t<Operands, Scope>...>())>) {
            return result<result_t<Operands, Scope>...>();
        } else {
            return mistake<type_mismatch<first_subject<Operands...>(), subject, result_t<Operands, Scope>...>>{};
        }
    }

    expr const* describe(describer auto& into, auto input) const {
        expr* const described =
            describe_named(into, expr_kind::window_call, title, detail::describe_each(operands, into, input));
        described->index = static_cast<std::size_t>(Function);
        return described;
    }

private:
    /// Nothing where the types do not fit.
    template <class Value = std::int64_t, class Count = std::int64_t, class Default = std::optional<untyped>>
    static constexpr auto result() {
        if constexpr (!picks_a_row(Function)) {
            using number =
                std::conditional_t<gives_a_fraction(Function), double, nullable_as_any_t<std::int64_t, Value>>;
            return typed_if<typed_as<Value, data_type::integer>, number>();
        } else if constexpr (typed_as<Count, data_type::integer> && have_common_type<Value, Default>) {
            return typed<owned_t<nullable_as_any_t<common_t<Value, Default>, Value, Count, Default>>>();
        }
    }
};

template <window_function Function>
struct window_call_builder {
    static constexpr window_signature signature = window_signatures[static_cast<std::size_t>(Function)];

    constexpr window_call<Function> operator()() const
        requires(signature.most == 0)
    {
        return {};
    }

    template <class First, class... Rest>
        requires(!any_plain_text<First> && signature.fewest <= 1 + sizeof...(Rest) && sizeof...(Rest) < signature.most)
    constexpr auto operator()(First const& first, Rest const&... rest) const {
        using made = window_call<Function, expression_t<First const&>, decltype(detail::as_operand(rest))...>;
        return made{{}, detail::make_pack(detail::as_expression(first), detail::as_operand(rest)...)};
    }

    template <class First, class... Rest>
        requires any_plain_text<First>
    name_needs_the_suffix_c operator()(First const& first, Rest const&... rest) const;
};

}  // namespace detail

// The functions that only `window` takes. They are SQL's.
inline constexpr detail::window_call_builder<detail::window_function::row_number> row_number{};
inline constexpr detail::window_call_builder<detail::window_function::rank> rank{};
inline constexpr detail::window_call_builder<detail::window_function::dense_rank> dense_rank{};
inline constexpr detail::window_call_builder<detail::window_function::percent_rank> percent_rank{};
inline constexpr detail::window_call_builder<detail::window_function::cume_dist> cume_dist{};
inline constexpr detail::window_call_builder<detail::window_function::ntile> ntile{};

/// `lag(x[, rows[, default]])`. These two ignore the frame.
inline constexpr detail::window_call_builder<detail::window_function::lag> lag{};
inline constexpr detail::window_call_builder<detail::window_function::lead> lead{};

inline constexpr detail::window_call_builder<detail::window_function::first_value> first_value{};
inline constexpr detail::window_call_builder<detail::window_function::last_value> last_value{};

/// `nth_value(x, n)`, from 1.
inline constexpr detail::window_call_builder<detail::window_function::nth_value> nth_value{};

}  // namespace relalg
