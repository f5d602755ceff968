#pragma once

#include <relalg/table/value.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/scalar/calendar.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <variant>

// Numbers, dates and times as points on one line, so that the search can step between them whatever their type.
// A step is a day for a date, and a second for a time or a timestamp.
namespace relalg::detail::compare {

inline bool is_missing(value const& cell) {
    return std::holds_alternative<std::monostate>(cell);
}

constexpr bool has_magnitude(data_type type) {
    return is_numeric(type) || is_temporal(type);
}

/// Nothing for NULL and for text.
inline std::optional<double> magnitude_of(value const& cell) {
    auto const measure = []<class T>(T const& held) -> std::optional<double> {
        if constexpr (one_of<T, std::monostate, std::string>) {
            return std::nullopt;
        } else if constexpr (one_of<T, double, decimal>) {
            return static_cast<double>(held);
        } else if constexpr (one_of<T, time_of_day, timestamp, interval>) {
            return static_cast<double>(to_code(held)) / microseconds_a_second;
        } else {
            return static_cast<double>(to_code(held));
        }
    };
    return std::visit(measure, cell);
}

/// The nearest value that a decimal type has.
inline decimal nearest_decimal(decimal wanted, data_type type) {
    int128 const most = power_of_ten(precision_of(type)) - 1;
    return rounded_to(type, wanted).value_or(decimal::from_units(wanted < 0 ? -most : most, scale_of(type)));
}

/// The value of `type` at or just below `magnitude`. A double keeps few enough decimals to be read.
inline value with_magnitude(double magnitude, data_type type) {
    constexpr std::int64_t first_day = to_code(*calendar_date(1000, 1, 1));
    constexpr std::int64_t last_day = to_code(*calendar_date(9999, 12, 31));
    constexpr double largest = 1e15;
    magnitude = std::isnan(magnitude) ? 0 : std::clamp(magnitude, -largest, largest);
    auto const whole = static_cast<std::int64_t>(std::floor(magnitude));
    switch (kind_of(type)) {
    case data_type::decimal: return nearest_decimal(decimal_of(std::round(magnitude * 1e6) / 1e6).value_or(0), type);
    case data_type::boolean: return whole % 2 != 0;
    case data_type::integer: return whole;
    case data_type::real: return std::round(magnitude * 1e6) / 1e6 + 0.0;
    case data_type::date: return from_code<date>(std::clamp(whole, first_day, last_day));
    case data_type::time:
        return from_code<time_of_day>((whole % seconds_a_day + seconds_a_day) % seconds_a_day * microseconds_a_second);
    case data_type::interval:
        return interval{std::chrono::seconds(std::clamp(whole, -last_day * seconds_a_day, last_day * seconds_a_day))};
    case data_type::timestamp:
        return from_code<timestamp>(std::clamp(whole, first_day * seconds_a_day, last_day * seconds_a_day)
                                    * microseconds_a_second);
    case data_type::null:
    case data_type::text:
    case data_type::other: break;
    }
    return {};
}

/// The nearest value of `type`, which is compatible with that of `cell`.
inline value fitted(value const& cell, data_type type) {
    data_type const own = type_of_value(cell);
    if (own == type || own == data_type::null) {
        return cell;
    }
    if (is_exact_number(own) && is_decimal(type)) {
        return nearest_decimal(own == data_type::integer ? std::get<std::int64_t>(cell) : std::get<decimal>(cell),
                               type);
    }
    double const magnitude = magnitude_of(cell).value_or(0);
    if (own == data_type::date && type == data_type::timestamp) {
        return with_magnitude(magnitude * seconds_a_day, type);
    }
    return with_magnitude(own == data_type::timestamp ? magnitude / seconds_a_day : magnitude, type);
}

/// The value that is some steps further on. Text has one direction only, in which it gains letters.
inline value shifted(value const& cell, std::int64_t steps) {
    if (auto const* const text = std::get_if<std::string>(&cell)) {
        std::string longer = *text;
        for (std::int64_t rest = std::abs(steps); rest > 0; rest = (rest - 1) / 26) {
            longer += static_cast<char>('a' + (rest - 1) % 26);
        }
        return longer;
    }
    if (auto const* const exact = std::get_if<decimal>(&cell);
        exact != nullptr && fits_digits(exact->units(), most_digits - 1)) {
        return *exact + steps;
    }
    if (auto const* const integer = std::get_if<std::int64_t>(&cell)) {
        using limits = std::numeric_limits<std::int64_t>;
        bool const fits = steps > 0 ? *integer <= limits::max() - steps : *integer >= limits::min() - steps;
        return fits ? *integer + steps : *integer - steps;
    }
    return with_magnitude(magnitude_of(cell).value_or(0) + static_cast<double>(steps), type_of_value(cell));
}

/// Whether two doubles differ by no more than rounding could explain.
inline bool is_within_rounding(double a, double b) {
    return detail::equal(a, b) || std::abs(a - b) <= 1e-12 + 1e-11 * std::min(std::abs(a), std::abs(b));
}

/// Whether two cells say the same thing, perhaps in different types: 1, 1.0 and TRUE do.
inline bool alike(value const& a, value const& b) {
    data_type const a_type = type_of_value(a);
    data_type const b_type = type_of_value(b);
    if (a_type == b_type && a_type != data_type::real) {
        return a == b;
    }
    if (is_temporal(a_type) || is_temporal(b_type) || (is_exact_number(a_type) && is_exact_number(b_type))) {
        return compatible(a_type, b_type) && fitted(a, wider(a_type, b_type)) == fitted(b, wider(a_type, b_type));
    }
    std::optional<double> const x = magnitude_of(a);
    std::optional<double> const y = magnitude_of(b);
    return x && y && is_within_rounding(*x, *y);
}

}  // namespace relalg::detail::compare
