#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/decimal_encoding.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <algorithm>
#include <cstdint>

// The types of computed decimals. They follow from bounds on the operands' digits, which for a stored column come from
// its least and greatest values. So `price * quantity` stays within 64 bits, and needs no check, where the data allow.
namespace relalg::detail {

/// How many digits an exact number may have before its point, and after it.
struct digit_bounds {
    int whole = 0;
    int scale = 0;
    bool has_fixed_scale = true;

    /// Bounds for values of either.
    constexpr digit_bounds operator|(digit_bounds other) const {
        return {std::max(whole, other.whole), std::max(scale, other.scale), has_fixed_scale && other.has_fixed_scale};
    }

    /// For `expr::digits`.
    [[nodiscard]] constexpr std::uint8_t digits() const {
        return static_cast<std::uint8_t>(has_fixed_scale && whole + scale <= most_digits ? std::max(whole + scale, 1)
                                                                                         : 0);
    }

    /// A type that has every such value, or the nearest in 38 digits.
    [[nodiscard]] constexpr data_type type() const {
        return digits() > 0 ? decimal_type_for(whole + scale, scale) : data_type::decimal;
    }

    /// The type of arithmetic. Bounds are seldom reached, so a scale that leaves ample room is kept.
    [[nodiscard]] constexpr data_type result_type() const {
        constexpr int ample = 16;
        return digits() == 0 && has_fixed_scale && scale <= ample ? decimal_type(most_digits, scale) : type();
    }
};

/// `e` is an integer, a decimal or NULL.
constexpr digit_bounds bounds_of(expr const& e) {
    constexpr int integer_digits = 19;
    if (e.kind == expr_kind::null || e.type == data_type::null) {
        return {};
    }
    if (e.type == data_type::integer) {
        return {e.kind == expr_kind::literal ? count_digits(e.integer) : e.digits > 0 ? e.digits : integer_digits};
    }
    int const digits = e.digits > 0 ? e.digits : precision_of(e.type);
    return {std::max(digits - scale_of(e.type), 0), scale_of(e.type), precision_of(e.type) > 0};
}

constexpr digit_bounds result_bounds(scale_rule rule, expr_list const& args) {
    auto const is_literal = [](expr const* e) { return e->kind == expr_kind::literal; };
    digit_bounds const a =
        rule == scale_rule::none || rule == scale_rule::declared ? digit_bounds{0, 0, false} : bounds_of(*args[0]);
    switch (rule) {
    case scale_rule::sum:
    case scale_rule::difference: {
        digit_bounds either = a | bounds_of(*args[1]);
        ++either.whole;
        return either;
    }
    case scale_rule::product: {
        digit_bounds const b = bounds_of(*args[1]);
        return {a.whole + b.whole, a.scale + b.scale, a.has_fixed_scale && b.has_fixed_scale};
    }
    case scale_rule::remainder: return a | bounds_of(*args[1]);
    case scale_rule::rounded: {
        bool const is_known = args.size() == 1 || is_literal(args[1]);
        std::int64_t const places = args.size() == 1 ? 0 : is_known ? args[1]->integer : a.scale;
        if (!a.has_fixed_scale && is_known) {
            return {most_digits + 1, static_cast<int>(std::clamp<std::int64_t>(places, 0, most_digits))};
        }
        return {a.whole + 1, static_cast<int>(std::clamp<std::int64_t>(places, 0, a.scale)), a.has_fixed_scale};
    }
    case scale_rule::declared:
        if (is_literal(args[1]) && is_literal(args[2]) && is_valid_decimal_type(args[1]->integer, args[2]->integer)) {
            return {static_cast<int>(args[1]->integer - args[2]->integer), static_cast<int>(args[2]->integer)};
        }
        break;
    case scale_rule::none:
    case scale_rule::same: break;
    }
    return a;
}

}  // namespace relalg::detail
