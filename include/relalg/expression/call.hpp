#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/expression/operations.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg::detail {

template <fixed_string Name, class... Arguments>
constexpr std::size_t find_function_for() {
    data_type const types[] = {type_of<Arguments>..., data_type::null};
    std::size_t const row = find_function(Name.view(), types, sizeof...(Arguments));
    // An interval has whole microseconds, so the difference of finer timestamps is left to C++.
    bool const is_finer = (fine_timestamp<present_t<Arguments>> || ...);
    return is_finer && row != not_found && function_signatures[row].result == data_type::interval ? not_found : row;
}

template <class Parameter, class Value>
constexpr Parameter as_argument(Value const& value) {
    if constexpr (typed_as<Value, data_type::null>) {
        return Parameter();
    } else if constexpr (fine_timestamp<present_t<Value>>) {
        return std::chrono::floor<timestamp::duration>(detail::present(value));
    } else {
        return detail::convert_present<Parameter>(detail::present(value));
    }
}

template <auto Definition, class Result, class... Parameters, class... Values>
constexpr Result call_definition(Result (* /*signature*/)(Parameters...), Values const&... values) {
    return Definition(detail::as_argument<Parameters>(values)...);
}

/// The arithmetic of users' own types.
template <fixed_string Sign, std::size_t Arity>
constexpr auto user_operator() {
    constexpr std::string_view sign = Sign.view();
    if constexpr (sign == "-" && Arity == 1) {
        return [](auto const& a) -> decltype(-a) { return -a; };
    } else if constexpr (sign == "-") {
        return [](auto const& a, auto const& b) -> decltype(a - b) { return a - b; };
    } else if constexpr (sign == "+") {
        return [](auto const& a, auto const& b) -> decltype(a + b) { return a + b; };
    } else if constexpr (sign == "*") {
        return [](auto const& a, auto const& b) -> decltype(a * b) { return a * b; };
    } else if constexpr (sign == "/") {
        return [](auto const& a, auto const& b) -> decltype(a / b) { return a / b; };
    } else if constexpr (sign == "%") {
        return [](auto const& a, auto const& b) -> decltype(a % b) { return a % b; };
    }
}

template <class T>
concept narrow_integer = typed_as<T, data_type::integer> && std::numeric_limits<present_t<T>>::digits < 32;

/// Arithmetic is done in 64 bits, which hold any sum, difference or product of two `int`s.
template <fixed_string Sign, class... Operands>
concept cannot_overflow =
    (Sign.view() == "+" || Sign.view() == "-" || Sign.view() == "*") && (narrow_integer<Operands> && ...);

/// Arithmetic whose result may fit in 64 signed bits though an operand does not, as that of `hash % 16` does.
template <fixed_string Sign, class... Operands>
concept needs_128_bits = sizeof...(Operands) == 2 && (typed_as<Operands, data_type::integer> && ...)
                         && (unsigned_64<present_t<Operands>> || ...)
                         && std::string_view("+-/%").find(Sign.view()) != std::string_view::npos;

template <fixed_string Sign>
constexpr std::int64_t in_128_bits(int128 a, int128 b) {
    if constexpr (Sign.view() == "/" || Sign.view() == "%") {
        scalar::check_divisor(b);
    }
    return narrow_to_64_bits(user_operator<Sign, 2>()(a, b));
}

/// A function that moves a timestamp works in microseconds. The rest of a finer one is carried around the call.
template <class Native, class... Arguments>
struct carrying_rest : std::type_identity<Native> {};
template <class First, class... Rest>
    requires fine_timestamp<present_t<First>>
struct carrying_rest<timestamp, First, Rest...> : std::type_identity<present_t<First>> {};

template <fine_timestamp T>
constexpr T with_rest_of(timestamp moved, T original, auto const&... /*other_arguments*/) {
    return detail::convert<T>(moved) + (original - std::chrono::floor<timestamp::duration>(original));
}

template <class T>
concept whole_months = one_of<present_t<T>, std::chrono::months, std::chrono::years>;

template <class T>
concept moment = typed_as<T, data_type::date, data_type::timestamp>;

/// C++ would move a date by the mean length of a month or a year, which ends on another day and at an odd time.
template <fixed_string Sign, class... Operands>
inline constexpr bool moves_by_months = false;
template <moment Moment, whole_months Months>
inline constexpr bool moves_by_months<"+", Moment, Months> = true;
template <whole_months Months, moment Moment>
inline constexpr bool moves_by_months<"+", Months, Moment> = true;
template <moment Moment, whole_months Months>
inline constexpr bool moves_by_months<"-", Moment, Months> = true;

/// A function of the function table, or an operator of a user's type. A NULL argument gives NULL.
template <fixed_string Name>
struct call_op : strict_operation {
    static constexpr auto name = Name;
    static constexpr expr_kind kind = expr_kind::call;

    template <class... Arguments>
    static constexpr auto result() {
        constexpr std::size_t row = find_function_for<Name, Arguments...>();
        using own_operator = decltype(user_operator<Name, sizeof...(Arguments)>());
        if constexpr (moves_by_months<Name, Arguments...>) {
            using moved = decltype(moved_by_months(std::declval<present_t<Arguments>>()...));
            return typed<nullable_as_any_t<moved, Arguments...>>{{.may_fail = true, .is_costly = true}};
        } else if constexpr (row != not_found) {
            constexpr function_signature signature = function_signatures[row];
            using result = typename carrying_rest<native_t<signature.result>, Arguments...>::type;
            using type = nullable_as_any_t<result, Arguments...>;
            constexpr bool may_fail = signature.fails != failure::never && !cannot_overflow<Name, Arguments...>;
            return typed<type>{{.may_fail = may_fail, .is_costly = true}};
        } else if constexpr (((typed_as<Arguments, data_type::other> || fine_timestamp<present_t<Arguments>>) || ...)
                             && std::is_invocable_v<own_operator, present_t<Arguments>...>) {
            using own = std::invoke_result_t<own_operator, present_t<Arguments>...>;
            return typed<nullable_as_any_t<own, own, Arguments...>>{{.may_fail = true, .is_costly = true}};
        }
    }

    template <class Result, class... Values>
    static constexpr Result apply(Values const&... values) {
        if constexpr (nullable<Result>) {
            if ((detail::is_null(values) || ...)) {
                return Result();
            }
        }
        constexpr std::size_t row = find_function_for<Name, Values...>();
        if constexpr (moves_by_months<Name, Values...>) {
            return moved_by_months(detail::present(values)...);
        } else if constexpr (row == not_found) {
            return user_operator<Name, sizeof...(Values)>()(detail::present(values)...);
        } else if constexpr (needs_128_bits<Name, Values...>) {
            return detail::in_128_bits<Name>(detail::present(values)...);
        } else if constexpr (function_signatures[row].name == "text") {
            return detail::to_text(detail::present(values)...);  // The value may have more digits than SQL's types do.
        } else {
            constexpr auto definition = function_at<row>::definition;
            auto native = detail::call_definition<definition>(definition, values...);
            if constexpr (fine_timestamp<present_t<Result>>) {
                return detail::with_rest_of(native, detail::present(values)...);
            } else {
                return Result(std::move(native));
            }
        }
    }

private:
    template <fixed_string Function = "add_months", moment Moment>
    static constexpr auto moved_by_months(Moment const& from, std::chrono::months months) {
        using moved = typename decltype(call_op<Function>::template result<Moment, std::int64_t>())::type;
        std::int64_t const count = months.count();
        return call_op<Function>::template apply<moved>(from,
                                                        Name.view() == "-" ? scalar::negate_integer(count) : count);
    }

    static constexpr auto moved_by_months(std::chrono::months months, moment auto const& from) {
        return moved_by_months(from, months);
    }
};

}  // namespace relalg::detail
