#pragma once

#include <relalg/expression/describe.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/mistakes.hpp>
#include <relalg/relation/pack.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/names.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

// A typed expression is a tree of small objects. Each has:
//
//   subject                      the name of an attribute in it, for reporting a mistake;
//   check<Scope>()               a `typed<T>`, or a mistake;
//   evaluate<Scope>(record)      its value, as a T or as something cheaper that converts to one;
//   describe(into, heading)      itself, as an `expr` of a `description`.
namespace relalg::detail {

/// What an expression is evaluated on.
template <class Heading, class Record>
struct scope {
    using heading_type = Heading;
    using record_type = Record;
};

struct expression_tag {
    /// Whether it has a `precomputed` part that failed.
    static constexpr bool has_failed_part() { return false; }
};

template <class T>
concept expression = std::is_base_of_v<expression_tag, std::remove_cvref_t<T>>;

/// What evaluating an expression involves: the attributes from `first` to before `end`, and perhaps an error.
struct footprint {
    std::size_t first = not_found;
    std::size_t end = 0;
    bool may_fail = false;
    bool is_costly = false;  ///< It calls a function for each row, or works on text or a user's type.
    bool calls_user_function = false;

    constexpr footprint operator|(footprint other) const {
        return {first < other.first ? first : other.first, end > other.end ? end : other.end,
                may_fail || other.may_fail, is_costly || other.is_costly,
                calls_user_function || other.calls_user_function};
    }
};

/// A user's function may read any of a row's `width` attributes, and may throw.
constexpr footprint of_user_function(std::size_t width) {
    return {0, width, true, true, true};
}

template <class T>
struct typed {
    using type = T;
    footprint needs;
};

template <class Expression, class Scope>
using checked = decltype(Expression::template check<Scope>());

template <class Expression, class Scope>
using result_t = typename checked<Expression, Scope>::type;

/// Hides where a condition came from, or the compiler would test its parts with a branch each.
constexpr bool as_one_branch(bool condition) {
    if (!std::is_constant_evaluated()) {
        asm("" : "+r"(condition));
    }
    return condition;
}

/// An operand whose value is not needed is skipped only if it is costly or could fail. Any other is evaluated anyway,
/// since that costs less than a mispredicted branch.
template <class Scope, expression Operand>
constexpr bool must_skip([[maybe_unused]] Operand const& operand, bool is_needless) {
    constexpr footprint needs = Operand::template check<Scope>().needs;
    if constexpr (needs.may_fail && !needs.is_costly) {
        return as_one_branch(operand.has_failed_part() & is_needless);
    } else {
        return needs.is_costly && is_needless;
    }
}

template <class T, class Value>
constexpr T as_declared(Value&& value) {
    if constexpr (std::is_same_v<std::remove_cvref_t<Value>, T>) {
        return std::forward<Value>(value);
    } else {
        return detail::convert<T>(value);
    }
}

/// The position of the attribute that an expression is, or `not_found` where it computes something.
template <class Expression, class Scope>
constexpr std::size_t attribute_position() {
    if constexpr (requires { Expression::template index_in<Scope>; }) {
        return Expression::template index_in<Scope>;
    } else {
        return not_found;
    }
}

/// An expression's value as a cell. An attribute that is only passed on is not copied.
template <class Scope, expression Expression, class Record>
constexpr auto keep(Expression const& from, Record const& record) {
    if constexpr (requires { Expression::template index_in<Scope>; }) {
        return record.template keep<Expression::template index_in<Scope>>();
    } else {
        return detail::as_declared<result_t<Expression, Scope>>(from.template evaluate<Scope>(record));
    }
}

template <class Scope, class Record, std::size_t... Index, class... Expressions>
constexpr auto keep_each(slots<std::index_sequence<Index...>, Expressions...> const& from,
                         [[maybe_unused]] Record const& record) {
    using kept = cells<decltype(detail::keep<Scope>(detail::at<Index>(from), record))...>;
    return kept{{{{detail::keep<Scope>(detail::at<Index>(from), record)}...}}};
}

template <class Scope, class Expressions>
using kept_t = decltype(detail::keep_each<Scope>(std::declval<Expressions const&>(),
                                                 std::declval<typename Scope::record_type const&>()));

template <std::size_t... Index, class... Expressions>
expr_list describe_each(slots<std::index_sequence<Index...>, Expressions...> const& from,
                        [[maybe_unused]] describer auto& into, [[maybe_unused]] auto input) {
    return {detail::at<Index>(from).describe(into, input)...};
}

struct no_subject {
    static constexpr fixed_string subject = "";
};

template <class First = no_subject, class... Rest>
constexpr auto first_subject() {
    if constexpr (First::subject.view().empty() && sizeof...(Rest) > 0) {
        return first_subject<Rest...>();
    } else {
        return First::subject;
    }
}

/// A `typed<bool>` or `typed<optional<bool>>` where Condition is one, else a mistake.
template <class Condition, class Scope>
constexpr auto check_condition() {
    using outcome = checked<Condition, Scope>;
    if constexpr (mistaken<outcome>) {
        return outcome{};
    } else if constexpr (typed_as<typename outcome::type, data_type::boolean, data_type::null>) {
        return Condition::template check<Scope>();
    } else {
        return mistake<type_mismatch<Condition::subject, "condition", typename outcome::type>>{};
    }
}

/// Whether a condition is true of a record. NULL is not.
template <class Scope, expression Condition, class Record>
constexpr bool holds(Condition const& condition, Record const& record) {
    return detail::known_to_be(true, condition.template evaluate<Scope>(record));
}

}  // namespace relalg::detail
