#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

// What an inner node of an expression can do, functions apart. Each operation has a `name`, a plan `kind`, a
// `result<Types...>()` that gives a `typed<T>` or nothing where the types do not fit, and an `apply`.
namespace relalg::detail {

template <class... Ts>
inline constexpr bool any_nullable = (nullable<Ts> || ...);

template <class T, class... Operands>
using nullable_as_any_t = optional_if_t<any_nullable<Operands...>, T>;

template <bool Fits, class T>
using typed_if = std::conditional_t<Fits, typed<T>, void>;

/// The base of operations that are given their operands' values, all evaluated.
struct strict_operation {};

/// A value to be compared with an Other. Beside a real, an integer that a double holds exactly becomes one, since two
/// doubles compare without a branch.
template <class Other, class T>
constexpr decltype(auto) beside(T const& value) {
    if constexpr (typed_as<Other, data_type::real> && typed_as<T, data_type::integer> && sizeof(T) < sizeof(double)) {
        return static_cast<double>(value);
    } else {
        return value;
    }
}

template <comparison Op>
struct compare_op : strict_operation {
    static constexpr auto name = fixed_string<symbol_of(Op).size() + 1>(symbol_of(Op).data(), symbol_of(Op).size());
    static constexpr expr_kind kind = expr_kind::compare;
    static constexpr std::size_t index = static_cast<std::size_t>(Op);

    template <class A, class B>
    static constexpr auto result() {
        return typed_if<comparable<A, B, Op>, nullable_as_any_t<bool, A, B>>();
    }

    template <class Result, class A, class B>
    static constexpr Result apply(A const& a, B const& b) {
        if (detail::is_null(a) || detail::is_null(b)) {
            return Result();
        }
        return detail::compares<Op>(detail::beside<B>(detail::present(a)), detail::beside<A>(detail::present(b)));
    }
};

/// An equality that is never NULL: `same` or `may_equal`.
template <expr_kind Kind>
struct match_op : strict_operation {
    static constexpr fixed_string name = "=";
    static constexpr expr_kind kind = Kind;

    template <class A, class B>
    static constexpr auto result() {
        return typed_if<equatable<A, B>, bool>();
    }

    template <class Result>
    static constexpr bool apply(auto const& a, auto const& b) {
        return (Kind == expr_kind::may_equal && (detail::is_null(a) || detail::is_null(b))) || detail::same(a, b);
    }
};

struct is_null_op : strict_operation {
    static constexpr fixed_string name = "is_null";
    static constexpr expr_kind kind = expr_kind::is_null;

    template <class A>
    static constexpr typed<bool> result() {
        return {};
    }

    template <class Result>
    static constexpr bool apply(auto const& a) {
        return detail::is_null(a);
    }
};

struct in_list_op : strict_operation {
    static constexpr fixed_string name = "in";
    static constexpr expr_kind kind = expr_kind::in_list;

    template <class A, class... Candidates>
    static constexpr auto result() {
        return typed_if<(equatable<A, Candidates> && ...), nullable_as_any_t<bool, A, Candidates...>>();
    }

    template <class Result>
    static constexpr Result apply(auto const& value, auto const&... candidates) {
        if (detail::is_null(value)) {
            return Result();
        }
        if ((detail::same(value, candidates) || ...)) {
            return true;
        }
        return (detail::is_null(candidates) || ...) ? Result() : Result(false);
    }
};

/// Gives a value another C++ type, in which it is known to fit. Plans do not show it.
template <class To>
struct store_as_op : strict_operation {
    static constexpr fixed_string name = "conversion";

    template <class From>
    static constexpr auto result() {
        return typed_if<convertible<From, To>, To>();
    }

    template <class Result>
    static constexpr To apply(auto const& value) {
        return detail::convert<To>(value);
    }
};

/// AND, where `Decisive` is false, or OR. A decisive operand guards those after it.
template <bool Decisive>
struct connective_op {
    static constexpr auto name = fixed_string<3>(Decisive ? "||" : "&&", 2);
    static constexpr expr_kind kind = Decisive ? expr_kind::disjunction : expr_kind::conjunction;

    template <class... Operands>
    static constexpr auto result() {
        constexpr bool fits = (typed_as<Operands, data_type::boolean, data_type::null> && ...);
        return typed_if<fits, nullable_as_any_t<bool, Operands...>>();
    }

    template <class Result, class Scope>
    static constexpr Result apply([[maybe_unused]] auto const& record, auto const&... operands) {
        bool decided = false;
        bool unknown = false;
        [[maybe_unused]] auto const consult = [&](auto const& operand) {
            if (!detail::must_skip<Scope>(operand, decided)) {
                auto const& value = operand.template evaluate<Scope>(record);
                decided = as_one_branch(decided | detail::known_to_be(Decisive, value));
                unknown |= detail::is_null(value);
            }
        };
        (consult(operands), ...);
        return unknown && !decided ? Result() : Result(decided == Decisive);
    }
};

using and_op = connective_op<false>;
using or_op = connective_op<true>;

/// `low <= x AND x <= high`, which evaluates `x` once.
struct between_op {
    using from_low = compare_op<comparison::greater_equal>;
    using up_to_high = compare_op<comparison::less_equal>;
    static constexpr fixed_string name = "between";

    template <class Tested, class Low, class High>
    static constexpr auto result() {
        return typed_if < orderable<Tested, Low> && orderable<Tested, High>, nullable_as_any_t < bool, Tested, Low,
               High >> ();
    }

    template <class Result, class Scope>
    static constexpr Result apply(auto const& record, auto const& tested, auto const& low, auto const& high) {
        auto const& value = tested.template evaluate<Scope>(record);
        auto const above = from_low::apply<Result>(value, low.template evaluate<Scope>(record));
        bool const decided = detail::known_to_be(false, above);
        if (nullable<Result> ? decided : detail::must_skip<Scope>(high, decided)) {
            return false;
        }
        auto const below = up_to_high::apply<Result>(value, high.template evaluate<Scope>(record));
        if constexpr (nullable<Result>) {
            return detail::known_to_be(true, below) ? above : below;
        } else {
            return above & below;
        }
    }
};

/// CASE WHEN: a condition, its result, and the result otherwise.
struct case_op {
    static constexpr fixed_string name = "when";
    static constexpr expr_kind kind = expr_kind::case_when;

    template <class Condition, class Then, class Otherwise>
    static constexpr auto result() {
        if constexpr (typed_as<Condition, data_type::boolean, data_type::null> && have_common_type<Then, Otherwise>) {
            return typed<nullable_as_any_t<common_t<Then, Otherwise>, Then, Otherwise>>();
        }
    }

    template <class Result, class Scope>
    static constexpr Result apply(auto const& record, auto const& condition, auto const& then, auto const& otherwise) {
        if (detail::holds<Scope>(condition, record)) {
            return detail::as_declared<Result>(then.template evaluate<Scope>(record));
        }
        return detail::as_declared<Result>(otherwise.template evaluate<Scope>(record));
    }
};

struct coalesce_op {
    static constexpr fixed_string name = "coalesce";
    static constexpr expr_kind kind = expr_kind::coalesce;

    template <class... Operands>
    static constexpr auto result() {
        if constexpr (have_common_type<Operands...>) {
            return typed<optional_if_t<(nullable<Operands> && ...), common_t<Operands...>>>();
        }
    }

    template <class Result, class Scope>
    static constexpr Result apply(auto const& record, auto const& first, auto const&... rest) {
        auto const& value = first.template evaluate<Scope>(record);
        if constexpr (sizeof...(rest) > 0) {
            if (detail::is_null(value)) {
                return apply<Result, Scope>(record, rest...);
            }
        }
        return detail::convert<Result>(value);
    }
};

}  // namespace relalg::detail
