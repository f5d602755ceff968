#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// In SQL `0.06 + 0.01` is 0.07, which in doubles it is not. So arithmetic on literals alone is done exactly, and only
// its result is rounded.
namespace relalg::detail::sql {

/// `digits` times ten to the power of minus `places`.
struct exact_decimal {
    std::int64_t digits = 0;
    std::size_t places = 0;
};

inline constexpr std::int64_t largest_exact_digits = 999'999'999'999'999;

/// Nothing for a literal with an exponent, or with more digits than a double keeps.
constexpr std::optional<exact_decimal> decimal_spelt(std::string_view text) {
    exact_decimal read;
    bool is_past_point = false;
    for (char const c : text) {
        if (c == '.') {
            is_past_point = true;
        } else if (is_digit(c) && read.digits <= largest_exact_digits / 10) {
            read.digits = 10 * read.digits + (c - '0');
            read.places += is_past_point ? 1 : 0;
        } else {
            return std::nullopt;
        }
    }
    return read;
}

/// Nothing where the result has more digits than a double keeps.
constexpr std::optional<exact_decimal> combined(exact_decimal a, char sign, exact_decimal b) {
    exact_decimal result{0, a.places + b.places};
    bool overflows = false;
    if (sign == '*') {
        overflows = __builtin_mul_overflow(a.digits, b.digits, &result.digits);
    } else {
        exact_decimal& shorter = a.places < b.places ? a : b;
        for (; a.places != b.places && !overflows; ++shorter.places) {
            overflows = __builtin_mul_overflow(shorter.digits, 10, &shorter.digits);
        }
        result.places = a.places;
        overflows = overflows || __builtin_add_overflow(a.digits, sign == '-' ? -b.digits : b.digits, &result.digits);
    }
    bool const fits = !overflows && result.digits <= largest_exact_digits && result.digits >= -largest_exact_digits;
    return fits ? std::optional(result) : std::nullopt;
}

/// Nothing unless the expression is sums, differences and products of decimal literals.
constexpr std::optional<exact_decimal> exact_value(sql_expr const& written) {
    if (written.kind == sql_expr_kind::literal) {
        return is_numeric(written.type) ? decimal_spelt(written.text) : std::nullopt;
    }
    bool const is_sign = written.text == "+" || written.text == "-" || written.text == "*";
    if (written.kind != sql_expr_kind::call || !is_sign || written.parts.empty()) {
        return std::nullopt;
    }
    std::optional<exact_decimal> const right = exact_value(*written.parts.back());
    if (!right) {
        return std::nullopt;
    }
    std::optional<exact_decimal> const left =
        written.parts.size() == 2 ? exact_value(*written.parts[0]) : exact_decimal{};
    return left ? combined(*left, written.text[0], *right) : std::nullopt;
}

/// As a literal spells it, kept in the plan.
constexpr std::string_view spelling_of(logical_plan& plan, exact_decimal value) {
    std::size_t const room = value.places + 20;
    char* const end = plan.add_chars(room) + room;
    char* first = end;
    std::int64_t rest = value.digits < 0 ? -value.digits : value.digits;
    for (std::size_t place = 0; rest > 0 || place <= value.places; ++place, rest /= 10) {
        if (place == value.places && place > 0) {
            *--first = '.';
        }
        *--first = static_cast<char>('0' + rest % 10);
    }
    if (value.digits < 0) {
        *--first = '-';
    }
    return {first, end};
}

}  // namespace relalg::detail::sql
