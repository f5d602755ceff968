#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/types.hpp>

#include <charconv>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <limits>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>

// Value to text, for CAST, printers and files alike. `parse` reads back exactly what this writes.
namespace relalg::detail {

template <std::integral Integer>
void append_integer(std::string& out, Integer value, std::size_t least_digits = 0) {
    char digits[24];
    auto const size = static_cast<std::size_t>(std::to_chars(digits, std::end(digits), value).ptr - digits);
    out.append(size < least_digits ? least_digits - size : 0, '0');
    out.append(digits, size);
}

/// The fewest digits that read back as `value`, always with a point or an exponent.
template <std::floating_point Real>
void append_real(std::string& out, Real value) {
    Real const magnitude = value < 0 ? -value : value;
    if (is_nan(value) || magnitude > std::numeric_limits<Real>::max()) {
        out += is_nan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
        return;
    }
    bool const plain = magnitude == 0 || (magnitude >= static_cast<Real>(1e-4) && magnitude < static_cast<Real>(1e16));
    auto const style = plain ? std::chars_format::fixed : std::chars_format::scientific;
    char digits[48];
    std::string_view const text(digits, std::to_chars(digits, std::end(digits), value, style).ptr);
    out += text;
    if (plain && text.find('.') == std::string_view::npos) {
        out += ".0";
    }
}

inline void append_date(std::string& out, date value) {
    std::chrono::year_month_day const parts(value);
    int const year = static_cast<int>(parts.year());
    append_integer(out, year, year < 0 ? 0 : 4);
    append_integer(out += '-', static_cast<unsigned>(parts.month()), 2);
    append_integer(out += '-', static_cast<unsigned>(parts.day()), 2);
}

inline void append_time(std::string& out, std::chrono::nanoseconds since_midnight) {
    constexpr std::int64_t one_second = 1'000'000'000;
    std::int64_t const seconds = since_midnight.count() / one_second;
    append_integer(out, seconds / 3600, 2);
    append_integer(out += ':', seconds / 60 % 60, 2);
    append_integer(out += ':', seconds % 60, 2);
    if (since_midnight.count() % one_second != 0) {
        append_integer(out += '.', since_midnight.count() % one_second, 9);
        out.erase(out.find_last_not_of('0') + 1);
    }
}

template <class Duration>
void append_timestamp(std::string& out, std::chrono::sys_time<Duration> value) {
    date const day = std::chrono::floor<std::chrono::days>(value);
    append_date(out, day);
    auto const since_midnight = since_epoch_beside<date>(value) - since_epoch_beside<decltype(value)>(day);
    append_time(out += ' ', std::chrono::duration_cast<std::chrono::nanoseconds>(since_midnight));
}

/// As PostgreSQL writes one: `2 days 01:30:00`.
inline void append_interval(std::string& out, interval value) {
    auto const days = std::chrono::duration_cast<std::chrono::days>(value.length);
    std::chrono::microseconds const rest = value.length - days;
    if (days.count() != 0) {
        append_integer(out, days.count());
        out += days.count() == 1 ? " day" : " days";
        if (rest.count() == 0) {
            return;
        }
        out += ' ';
    }
    append_time(out += rest.count() < 0 ? "-" : "", std::chrono::abs(rest));
}

template <class T>
concept streamable = requires(std::ostream& out, T const& value) { out << value; };

template <class T>
concept printable = !typed_as<T, data_type::other> || streamable<present_t<T>> || std::is_enum_v<present_t<T>>;

/// Appends a value that is not NULL. A user's type is written by its `operator<<`; without one it shows as `?`.
template <class T>
    requires(!optional_like<T>)
void append_text(std::string& out, T const& value) {
    if constexpr (typed_as<T, data_type::boolean>) {
        out += value ? "true" : "false";
    } else if constexpr (typed_as<T, data_type::integer>) {
        append_integer(out, value);
    } else if constexpr (typed_as<T, data_type::real>) {
        append_real(out, value);
    } else if constexpr (typed_as<T, data_type::decimal>) {
        out += decimal_text(value).view();
    } else if constexpr (typed_as<T, data_type::text>) {
        out += text_view(value);
    } else if constexpr (typed_as<T, data_type::date>) {
        append_date(out, convert<date>(value));
    } else if constexpr (typed_as<T, data_type::time>) {
        append_time(out, value.since_midnight);
    } else if constexpr (typed_as<T, data_type::timestamp>) {
        append_timestamp(out, value);
    } else if constexpr (typed_as<T, data_type::interval>) {
        append_interval(out, value);
    } else if constexpr (streamable<T>) {
        std::ostringstream stream;
        stream << value;
        out += stream.str();
    } else if constexpr (std::is_enum_v<T>) {
        append_integer(out, static_cast<std::underlying_type_t<T>>(value));
    } else {
        out += '?';
    }
}

template <class T>
    requires(!optional_like<T>)
std::string to_text(T const& value) {
    std::string text;
    detail::append_text(text, value);
    return text;
}

/// Appends `text` between two `quote`s, doubling each one inside, as SQL and CSV do.
inline void append_quoted(std::string& out, std::string_view text, char quote) {
    out += quote;
    for (char const c : text) {
        out.append(c == quote ? 2 : 1, c);
    }
    out += quote;
}

}  // namespace relalg::detail
