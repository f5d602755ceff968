#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/decimal_encoding.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/decimals.hpp>
#include <relalg/value/types.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace relalg::detail::scalar {

template <class To, class From>
constexpr To numeric_cast(From value) {
    return static_cast<To>(value);
}

constexpr std::int64_t truncate_to_integer(double value) {
    if (is_nan(value)) {
        fail(error_kind::value, "NaN is not an integer");
    }
    if (value < -0x1p63 || value >= 0x1p63) {
        fail_overflow();
    }
    return static_cast<std::int64_t>(value);
}

template <class From>
std::string cast_to_text(From value) {
    return to_text(value);
}

/// A timestamp's text gives its date too.
template <data_type Type>
std::optional<native_t<Type>> try_cast_from_text(std::string_view text) {
    if constexpr (Type == data_type::date) {
        std::optional<timestamp> const moment = parse<data_type::timestamp>(text);
        return moment ? std::optional(std::chrono::floor<std::chrono::days>(*moment)) : std::nullopt;
    } else {
        return parse<Type>(text);
    }
}

template <data_type Type>
native_t<Type> cast_from_text(std::string_view text) {
    auto const value = try_cast_from_text<Type>(text);
    if (!value) {
        fail(error_kind::value, "\"", text, "\" is not a valid ", type_name(Type));
    }
    return *value;
}

constexpr std::int64_t truncate_decimal_to_integer(decimal value) {
    return narrow_to_64_bits(truncate_decimal(value).units());
}

inline decimal decimal_from_double(double value) {
    std::optional<decimal> const exact = decimal_of(value);
    if (!exact) {
        fail(is_nan(value) ? error_kind::value : error_kind::overflow, to_text(value), " does not fit in a decimal");
    }
    return *exact;
}

/// `CAST(value AS DECIMAL(precision, scale))`, where `Convert` makes a decimal of the value.
template <class From, decimal (*Convert)(From)>
decimal cast_to_scale(From value, std::int64_t precision, std::int64_t scale) {
    decimal const exact = Convert(value);
    std::optional<decimal> const rounded = rounded_to(decimal_type(precision, scale), exact);
    if (!rounded) {
        held_decimal::fail_to_fit(exact, decimal_type(precision, scale));
    }
    return *rounded;
}

// TRY_CAST's tests: whether a cast to the type of this name would succeed. The precision is 0 for a type with none.

inline bool can_cast_decimal(decimal value, std::string_view type, std::int64_t precision, std::int64_t scale) {
    if (type == type_name(data_type::integer)) {
        return as_integer(truncate_decimal(value)).has_value();
    }
    return !is_valid_decimal_type(precision, scale) || rounded_to(decimal_type(precision, scale), value);
}

inline bool can_cast_double(double value, std::string_view type, std::int64_t precision, std::int64_t scale) {
    if (type == type_name(data_type::integer)) {
        return value >= -0x1p63 && value < 0x1p63;
    }
    std::optional<decimal> const exact = decimal_of(value);
    return exact && can_cast_decimal(*exact, type, precision, scale);
}

template <data_type... Types>
bool is_text_of(std::string_view type, std::string_view text) {
    return ((type == type_name(Types) && try_cast_from_text<Types>(text)) || ...);
}

inline bool can_cast_text(std::string_view text, std::string_view type, std::int64_t precision, std::int64_t scale) {
    if (type == type_name(data_type::decimal)) {
        std::optional<decimal> const exact = decimal::parse(text);
        return exact && can_cast_decimal(*exact, type, precision, scale);
    }
    return is_text_of<data_type::boolean, data_type::integer, data_type::real, data_type::date, data_type::time,
                      data_type::timestamp, data_type::interval>(type, text);
}

/// The moment that NOW and its kin read.
inline timestamp read_clock() {
    return std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
}

}  // namespace relalg::detail::scalar
