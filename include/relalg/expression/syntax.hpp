#pragma once

#include <relalg/expression/attribute.hpp>
#include <relalg/expression/call.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/expression/in_set.hpp>
#include <relalg/expression/member_pointer.hpp>
#include <relalg/expression/operations.hpp>

#include <type_traits>
#include <utility>

// The C++ operators and functions that build expressions.
namespace relalg {
namespace detail {

template <class A, class B>
concept expression_operands = expression<A> || expression<B>;

// The operands are taken in their own types and the two sides alike, so C++20's reversed candidates never win.
#define RELALG_BINARY_OPERATOR(SIGN, ...)                                                                              \
    template <class A, class B>                                                                                        \
        requires expression_operands<A, B>                                                                             \
    constexpr auto operator SIGN(A const& a, B const& b) {                                                             \
        return detail::make_operation<__VA_ARGS__>(a, b);                                                              \
    }

#define RELALG_COMPARISON(SIGN, OP)                                                                                    \
    RELALG_BINARY_OPERATOR(SIGN, compare_op<comparison::OP>)                                                           \
    template <class A, class B>                                                                                        \
        requires expression_operands<A, B> && any_null_constant<A, B>                                                  \
    nothing_equals_null_write_is_null operator SIGN(A const& a, B const& b);

RELALG_COMPARISON(==, equal)
RELALG_COMPARISON(!=, not_equal)
RELALG_COMPARISON(<, less)
RELALG_COMPARISON(<=, less_equal)
RELALG_COMPARISON(>, greater)
RELALG_COMPARISON(>=, greater_equal)
RELALG_BINARY_OPERATOR(+, call_op<"+">)
RELALG_BINARY_OPERATOR(-, call_op<"-">)
RELALG_BINARY_OPERATOR(*, call_op<"*">)
RELALG_BINARY_OPERATOR(/, call_op<"/">)
RELALG_BINARY_OPERATOR(%, call_op<"%">)

#undef RELALG_COMPARISON
#undef RELALG_BINARY_OPERATOR

/// An operand of `&&` or `||`, which may be a lambda.
template <class T>
constexpr auto as_condition(T const& operand) {
    if constexpr (typed_as<owned_t<std::decay_t<T>>, data_type::other>) {
        return detail::as_expression(operand);
    } else {
        return detail::as_operand(operand);
    }
}

template <class A, class B>
    requires expression_operands<A, B>
constexpr auto operator&&(A const& a, B const& b) {
    return detail::make_operation<and_op>(detail::as_condition(a), detail::as_condition(b));
}

template <class A, class B>
    requires expression_operands<A, B>
constexpr auto operator||(A const& a, B const& b) {
    return detail::make_operation<or_op>(detail::as_condition(a), detail::as_condition(b));
}

template <expression A>
constexpr auto operator!(A const& a) {
    return detail::make_operation<call_op<"not">>(a);
}

template <expression A>
constexpr auto operator-(A const& a) {
    return detail::make_operation<call_op<"-">>(a);
}

template <class Op>
struct operation_builder {
    template <class... Operands>
    constexpr auto operator()(Operands const&... operands) const {
        return detail::make_operation<Op>(operands...);
    }
};

template <fixed_string Name>
struct unknown_function {
    template <class... Operands>
    no_such_function<Name> operator()(Operands const&... operands) const;
};

/// The branches of a CASE so far: conditions and results by turns.
template <class... Parts>
struct open_case {
    pack<Parts...> parts;

    template <class Condition, class Result>
    [[nodiscard]] constexpr auto when(Condition const& condition, Result const& result) const {
        return detail::unpack(parts, [&](Parts const&... earlier) {
            using longer = open_case<Parts..., decltype(as_condition(condition)), decltype(as_operand(result))>;
            return longer{detail::make_pack(earlier..., detail::as_condition(condition), detail::as_operand(result))};
        });
    }

    template <class Result>
    [[nodiscard]] constexpr auto otherwise(Result const& result) const {
        return close<0>(result);
    }

private:
    template <std::size_t From, class Result>
    constexpr auto close(Result const& last) const {
        if constexpr (From == sizeof...(Parts)) {
            return detail::as_operand(last);
        } else {
            return detail::make_operation<case_op>(at<From>(parts), at<From + 1>(parts), close<From + 2>(last));
        }
    }
};

struct when_builder {
    template <class Condition, class Result>
    constexpr auto operator()(Condition const& condition, Result const& result) const {
        return open_case<>{}.when(condition, result);
    }
};

struct lambda_builder {
    template <class Function>
    constexpr auto operator()(Function&& function) const {
        return detail::as_expression(std::forward<Function>(function));
    }
};

struct constant_builder {
    template <class T>
    constexpr auto operator()(T&& value) const {
        return detail::as_operand(std::forward<T>(value));
    }
};

}  // namespace detail

/// A scalar function by its SQL name: `fn<"upper">("name"_c)`.
template <fixed_string Name>
inline constexpr std::conditional_t<detail::is_function(Name.view()), detail::operation_builder<detail::call_op<Name>>,
                                    detail::unknown_function<Name>>
    fn{};

/// The first operand that is not NULL. Later ones are not evaluated.
inline constexpr detail::operation_builder<detail::coalesce_op> coalesce{};

/// SQL's CASE: `when(condition, result).when(…).otherwise(result)`.
inline constexpr detail::when_builder when{};

/// A function of the row as an expression, so that it can be named or combined: `expr(lambda).as("x"_c)`.
inline constexpr detail::lambda_builder expr{};

/// A value as an expression, so that it can be named: `lit(0).as("x"_c)`.
inline constexpr detail::constant_builder lit{};

}  // namespace relalg
