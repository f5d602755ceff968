#pragma once

#include <relalg/value/convert.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

// There are two equalities. `equal` is SQL's `=` on values that are not NULL. `same` also holds between two NULLs,
// and decides groups and sets. Both agree with `less` and with the hash.
namespace relalg::detail {

template <class A, class B>
concept builtin_pair = !typed_as<A, data_type::other> && !typed_as<B, data_type::other>;

template <class A, class B>
concept equatable = (builtin_pair<A, B> && compatible(type_of<A>, type_of<B>))
                    || (!builtin_pair<A, B> && requires(present_t<A> const& a, present_t<B> const& b) {
                           { a == b } -> std::convertible_to<bool>;
                       });

template <class A, class B>
concept orderable = (builtin_pair<A, B> && compatible(type_of<A>, type_of<B>))
                    || (!builtin_pair<A, B> && requires(present_t<A> const& a, present_t<B> const& b) {
                           { a < b } -> std::convertible_to<bool>;
                           { b < a } -> std::convertible_to<bool>;
                       });

template <std::floating_point Real>
constexpr bool is_nan(Real value) noexcept {
    return value != value;  // NOLINT(misc-redundant-expression): std::isnan is not constexpr
}

/// Negative, zero or positive as `integer` is below, at or above `real`. Exact, though a double has only 53 bits.
template <std::integral Integer>
constexpr int order_exactly(Integer integer, double real) noexcept {
    auto const rounded = static_cast<double>(integer);
    if (rounded != real) {
        return rounded > real ? 1 : -1;
    }
    if constexpr (std::numeric_limits<Integer>::digits > std::numeric_limits<double>::digits) {
        if (real >= static_cast<double>(std::numeric_limits<Integer>::max())) {
            return -1;  // The largest integer rounds up, to a double that no integer reaches.
        }
    }
    auto const whole = static_cast<Integer>(real);
    return static_cast<int>(integer > whole) - static_cast<int>(integer < whole);
}

template <class A, class B, data_type... Types>
concept both = typed_as<A, Types...> && typed_as<B, Types...>;

/// A decimal is compared exactly with an integer or a decimal, and as a double with a double.
template <class A, class B>
concept decimal_pair = number<A> && number<B> && (typed_as<A, data_type::decimal> || typed_as<B, data_type::decimal>);

/// NaN equals NaN, and −0 equals 0.
template <class A, equatable<A> B>
constexpr bool equal(A const& a, B const& b) {
    if constexpr (both<A, B, data_type::integer>) {
        return std::cmp_equal(a, b);
    } else if constexpr (decimal_pair<A, B> && !std::same_as<A, B>) {
        return detail::equal(convert<common_t<A, B>>(a), convert<common_t<A, B>>(b));
    } else if constexpr (both<A, B, data_type::real>) {
        return a == b || (is_nan(a) && is_nan(b));
    } else if constexpr (typed_as<A, data_type::integer> && typed_as<B, data_type::real>) {
        return order_exactly(a, static_cast<double>(b)) == 0;
    } else if constexpr (typed_as<A, data_type::real> && typed_as<B, data_type::integer>) {
        return detail::equal(b, a);
    } else if constexpr (both<A, B, data_type::text>) {
        return text_view(a) == text_view(b);
    } else if constexpr (both<A, B, data_type::date, data_type::timestamp>) {
        return since_epoch_beside<B>(a) == since_epoch_beside<A>(b);
    } else if constexpr (typed_as<A, data_type::null> || typed_as<B, data_type::null>) {
        return false;
    } else {
        return a == b;
    }
}

/// NaN is above every number. Text is ordered by code point.
template <class A, orderable<A> B>
constexpr bool less(A const& a, B const& b) {
    if constexpr (both<A, B, data_type::integer>) {
        return std::cmp_less(a, b);
    } else if constexpr (decimal_pair<A, B> && !std::same_as<A, B>) {
        return detail::less(convert<common_t<A, B>>(a), convert<common_t<A, B>>(b));
    } else if constexpr (both<A, B, data_type::real>) {
        return !(a >= b) & !is_nan(a);
    } else if constexpr (typed_as<A, data_type::integer> && typed_as<B, data_type::real>) {
        return order_exactly(a, static_cast<double>(b)) < 0;
    } else if constexpr (typed_as<A, data_type::real> && typed_as<B, data_type::integer>) {
        return order_exactly(b, static_cast<double>(a)) > 0;
    } else if constexpr (both<A, B, data_type::text>) {
        return text_view(a) < text_view(b);
    } else if constexpr (both<A, B, data_type::date, data_type::timestamp>) {
        return since_epoch_beside<B>(a) < since_epoch_beside<A>(b);
    } else if constexpr (typed_as<A, data_type::null> || typed_as<B, data_type::null>) {
        return false;
    } else {
        return a < b;
    }
}

template <class A, equatable<A> B>
constexpr bool same(A const& a, B const& b) {
    if (detail::is_null(a) || detail::is_null(b)) {
        return detail::is_null(a) && detail::is_null(b);
    }
    return detail::equal(detail::present(a), detail::present(b));
}

enum class comparison : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

constexpr std::string_view symbol_of(comparison op) {
    switch (op) {
    case comparison::equal: return "=";
    case comparison::not_equal: return "<>";
    case comparison::less: return "<";
    case comparison::less_equal: return "<=";
    case comparison::greater: return ">";
    case comparison::greater_equal: break;
    }
    return ">=";
}

/// The comparison that says the same with its operands swapped.
constexpr comparison mirrored(comparison op) {
    switch (op) {
    case comparison::less: return comparison::greater;
    case comparison::less_equal: return comparison::greater_equal;
    case comparison::greater: return comparison::less;
    case comparison::greater_equal: return comparison::less_equal;
    case comparison::equal:
    case comparison::not_equal: break;
    }
    return op;
}

template <class A, class B, comparison Op>
concept comparable = (Op == comparison::equal || Op == comparison::not_equal ? equatable<A, B> : orderable<A, B>);

/// `a Op b`, for values that are not NULL.
template <comparison Op, class A, class B>
    requires comparable<A, B, Op>
constexpr bool compares(A const& a, B const& b) {
    if constexpr (Op == comparison::equal) {
        return detail::equal(a, b);
    } else if constexpr (Op == comparison::not_equal) {
        return !detail::equal(a, b);
    } else if constexpr (Op == comparison::less) {
        return detail::less(a, b);
    } else if constexpr (Op == comparison::less_equal) {
        return !detail::less(b, a);
    } else if constexpr (Op == comparison::greater) {
        return detail::less(b, a);
    } else {
        return !detail::less(a, b);
    }
}

struct sort_order {
    bool descending = false;
    bool nulls_first = true;

    /// NULL counts as the lowest value unless the query says where it goes.
    static constexpr sort_order with_default_nulls(bool descending) { return {descending, !descending}; }

    friend constexpr bool operator==(sort_order, sort_order) = default;
};

/// A word that ascends with a number, and is the same for numbers that are `equal`.
constexpr std::uint64_t order_word(std::int64_t value) {
    return static_cast<std::uint64_t>(value) ^ std::uint64_t{1} << 63U;
}

constexpr std::uint64_t order_word(double value) {
    auto const bits = std::bit_cast<std::uint64_t>(value + 0.0);  // Adding 0 makes −0 into 0.
    return is_nan(value) ? ~std::uint64_t{0} : value < 0 ? ~bits : bits | std::uint64_t{1} << 63U;
}

inline constexpr std::size_t order_word_bytes = 7;

/// For text it holds the first seven bytes, and then how many there are: 8 where more follow.
constexpr std::uint64_t order_word(std::string_view text) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < order_word_bytes; ++i) {
        word = word << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
    }
    return word << 8U | (text.size() > order_word_bytes ? order_word_bytes + 1 : text.size());
}

/// Negative where `a` sorts before `b`, zero for a tie, else positive.
template <class A, orderable<A> B>
constexpr int sort_position(A const& a, B const& b, sort_order order) {
    if (detail::is_null(a) || detail::is_null(b)) {
        int const nulls_last = static_cast<int>(detail::is_null(a)) - static_cast<int>(detail::is_null(b));
        return order.nulls_first ? -nulls_last : nulls_last;
    }
    int ascending = 0;
    if constexpr (both<A, B, data_type::text>) {
        ascending = text_view(detail::present(a)).compare(text_view(detail::present(b)));
    } else if (detail::less(detail::present(a), detail::present(b))) {
        ascending = -1;
    } else if (detail::less(detail::present(b), detail::present(a))) {
        ascending = 1;
    }
    return order.descending ? -ascending : ascending;
}

}  // namespace relalg::detail
