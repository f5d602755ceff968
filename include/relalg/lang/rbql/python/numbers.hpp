#pragma once

#include <relalg/lang/rbql/python/objects.hpp>
#include <relalg/lang/rbql/python/text.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/arithmetic.hpp>
#include <relalg/value/scalar/cast.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Python's functions of numbers, where they differ from SQL's. Integers have 64 bits, and overflow is an error.
namespace relalg::detail::python {

template <class T>
constexpr T itself(T value) {
    return value;
}

/// Whether a remainder with the sign of the dividend must be moved to get that of the divisor.
template <number Number>
constexpr bool has_wrong_sign(Number remainder, Number divisor) {
    return remainder != 0 && (remainder < 0) != (divisor < 0);
}

constexpr std::int64_t integer_modulo(std::int64_t a, std::int64_t b) {
    std::int64_t const remainder = scalar::integer_remainder(a, b);
    return has_wrong_sign(remainder, b) ? remainder + b : remainder;
}

constexpr std::int64_t floor_divide_integers(std::int64_t a, std::int64_t b) {
    return scalar::divide_integers(a, b) - (has_wrong_sign(scalar::integer_remainder(a, b), b) ? 1 : 0);
}

inline double real_modulo(double a, double b) {
    double const remainder = scalar::real_remainder(a, b);
    return has_wrong_sign(remainder, b) ? remainder + b : std::copysign(remainder, b);
}

/// The floor of the exact quotient, not of the rounded one: `1 // 0.1` is 9.
inline double floor_divide_reals(double a, double b) {
    double const remainder = scalar::real_remainder(a, b);
    double const quotient = std::round((a - remainder) / b) - (has_wrong_sign(remainder, b) ? 1 : 0);
    return quotient == 0 ? std::copysign(0.0, a / b) : quotient;
}

/// Halves go to the even neighbour.
inline std::int64_t round_to_integer(double a) {
    return scalar::truncate_to_integer(std::nearbyint(a));
}

/// Rounds the number as it is stored: 2.675 is a little below the half.
inline double round_real(double a, std::int64_t places) {
    if (!std::isfinite(a) || places > 330) {
        return a;
    }
    if (places < 0) {
        double const unit = std::pow(10.0, -static_cast<double>(places));
        return std::copysign(std::isinf(unit) ? 0 : a - std::remainder(a, unit), a);
    }
    char digits[700];
    char* const end =
        std::to_chars(digits, std::end(digits), a, std::chars_format::fixed, static_cast<int>(places)).ptr;
    return parse_real({digits, end}).value_or(a);
}

constexpr std::int64_t round_integer(std::int64_t a, std::int64_t places) {
    if (places >= 0 || places < -18) {
        return scalar::round_integer_to_places(a, places);
    }
    std::int64_t unit = 1;
    for (; places < 0; ++places) {
        unit *= 10;
    }
    std::int64_t const units = floor_divide_integers(a, unit);
    std::int64_t const rest = integer_modulo(a, unit);
    bool const goes_up = rest > unit / 2 || (rest == unit / 2 && units % 2 != 0);
    return scalar::multiply_integers(units + (goes_up ? 1 : 0), unit);
}

/// A number as it may be typed, without the spaces around it and the underscores between its digits.
inline std::string bare_number(std::string_view text) {
    text = strip(text);
    std::string bare;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '_' || i == 0 || i + 1 == text.size() || !is_digit(text[i - 1]) || !is_digit(text[i + 1])) {
            bare += text[i];
        }
    }
    return bare;
}

template <auto Parse>
auto parse_as_typed(std::string_view text) {
    auto const plain = Parse(text);
    return plain ? plain : Parse(bare_number(text));
}

inline std::int64_t integer_from_text(std::string_view text) {
    auto const integer = parse_as_typed<parse_integer>(text);
    if (!integer) {
        bool const is_too_long =
            parse_as_typed<parse_real>(text) && text.find_first_of(".eEnN") == std::string_view::npos;
        fail(is_too_long ? error_kind::overflow : error_kind::value, "cannot convert ", shown(text), " to int",
             is_too_long ? ", which has 64 bits" : "");
    }
    return *integer;
}

inline double real_from_text(std::string_view text) {
    auto const real = parse_as_typed<parse_real>(text);
    if (!real) {
        fail(error_kind::value, "cannot convert ", shown(text), " to float");
    }
    return *real;
}

/// What an aggregate takes a value for: an integer where it can be one. None stays None.
inline object number_in(object value) {
    if (kind_of(value) != data_type::text) {
        return kind_of(value) == data_type::boolean ? as<std::int64_t>(value) : value;
    }
    auto const text = as<std::string_view>(value);
    if (auto const integer =
            text.find('.') == std::string_view::npos ? parse_as_typed<parse_integer>(text) : std::nullopt) {
        return *integer;
    }
    if (auto const real = parse_as_typed<parse_real>(text)) {
        return *real;
    }
    fail(error_kind::value, "cannot convert ", shown(text), " to a number");
}

}  // namespace relalg::detail::python
