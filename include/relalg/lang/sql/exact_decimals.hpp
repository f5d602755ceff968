#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/value/decimal.hpp>

#include <optional>
#include <string_view>

// In SQL `0.06 + 0.01` is 0.07, which in doubles it is not. So arithmetic on literals alone is done exactly, and only
// its result is rounded.
namespace relalg::detail::sql {

/// Nothing unless the expression is sums, differences and products of literals with no exponent, within 38 digits.
constexpr std::optional<decimal> exact_value(sql_expr const& written) {
    if (written.kind == sql_expr_kind::literal) {
        bool const is_plain = is_numeric(written.type) && written.text.find_first_of("eE") == std::string_view::npos;
        return is_plain && written.text.size() <= most_digits ? parse_decimal(written.text) : std::nullopt;
    }
    bool const is_sign = written.text == "+" || written.text == "-" || written.text == "*";
    if (written.kind != sql_expr_kind::call || !is_sign || written.parts.empty()) {
        return std::nullopt;
    }
    std::optional<decimal> const right = exact_value(*written.parts.back());
    if (!right) {
        return std::nullopt;
    }
    std::optional<decimal> const left = written.parts.size() == 2 ? exact_value(*written.parts[0]) : decimal();
    if (!left || decimal_text(*left).view().size() + decimal_text(*right).view().size() > most_digits) {
        return std::nullopt;
    }
    return written.text == "*" ? *left * *right : written.text == "+" ? *left + *right : *left - *right;
}

}  // namespace relalg::detail::sql
