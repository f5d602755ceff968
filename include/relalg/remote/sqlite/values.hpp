#pragma once

#include <relalg/remote/batch_builder.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/calendar.hpp>

#include <sqlite3.h>

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

// Values on their way out of SQLite and into it. There a boolean is 0 or 1, and a date or a time is ISO text.
namespace relalg::detail::remote::sqlite {

/// The text of a value; for a number, as SQLite writes it. It lasts as long as the value.
inline std::string_view text_of(sqlite3_value* value) {
    auto const* const text = reinterpret_cast<char const*>(sqlite3_value_text(value));
    return {text, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

/// A time may end in an offset, as SQLite's own functions allow. It is converted to UTC.
template <class T>
std::optional<T> parse_stored(std::string_view text) {
    if constexpr (typed_as<T, data_type::time>) {
        std::chrono::minutes const offset = take_zone(text);
        std::optional<T> const local = parse<data_type::time>(text);
        return local ? std::optional(scalar::add_seconds_to_time(*local, -offset.count() * 60)) : local;
    } else {
        return parse<type_of<T>>(text);
    }
}

/// Nothing where a value is NULL or does not fit.
template <class T>
std::optional<T> fitted(sqlite3_value* value) {
    int const stored = sqlite3_value_type(value);
    if constexpr (std::is_same_v<T, std::string_view>) {
        return stored != SQLITE_BLOB && stored != SQLITE_NULL ? std::optional(text_of(value)) : std::nullopt;
    } else if constexpr (std::is_same_v<T, double>) {
        double const number = stored == SQLITE_FLOAT || stored == SQLITE_INTEGER ? sqlite3_value_double(value) : 0;
        bool const fits =
            stored == SQLITE_FLOAT
            || (stored == SQLITE_INTEGER && detail::equal(std::int64_t{sqlite3_value_int64(value)}, number));
        return fits ? std::optional(number) : std::nullopt;
    } else if constexpr (std::is_same_v<T, decimal>) {
        return stored == SQLITE_FLOAT  ? decimal_of(sqlite3_value_double(value))
               : stored == SQLITE_BLOB ? std::nullopt
                                       : decimal::parse(text_of(value));
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        return stored == SQLITE_INTEGER ? std::optional<T>(sqlite3_value_int64(value)) : std::nullopt;
    } else {
        bool const is_spelt = stored == SQLITE_TEXT || (stored == SQLITE_INTEGER && std::is_same_v<T, bool>);
        return is_spelt ? parse_stored<T>(text_of(value)) : std::nullopt;
    }
}

[[noreturn]] inline void fail_on_misfit(std::string_view column, data_type type, sqlite3_value* value) {
    std::string shown;
    switch (sqlite3_value_type(value)) {
    case SQLITE_BLOB: shown = "a blob"; break;
    case SQLITE_TEXT: append_quoted(shown, text_of(value), '\''); break;
    default: shown = text_of(value);
    }
    remote::fail_on_misfit(column, type, shown);
}

/// Whether SQLite can hold a decimal as a number.
inline bool fits_in_number(decimal value) {
    return as_integer(value) || survives_as(static_cast<double>(value), value);
}

/// Hands a value to one of SQLite's families of functions, which `to` stands for: `sqlite3_bind_*` or
/// `sqlite3_result_*`.
template <class Target, class T>
void store(Target const& to, T const& value) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        // To SQLite, a null pointer is NULL.
        to.text(value.empty() ? std::string_view("") : value);
    } else if constexpr (std::is_same_v<T, double>) {
        if (std::isnan(value)) {
            fail(error_kind::value, "SQLite cannot hold NaN");
        }
        to.real(value);
    } else if constexpr (std::is_same_v<T, decimal>) {
        if (std::optional<std::int64_t> const whole = as_integer(value)) {
            to.integer(*whole);
        } else if (fits_in_number(value)) {
            to.real(static_cast<double>(value));
        } else {
            to.text(detail::to_text(value));
        }
    } else if constexpr (std::is_integral_v<T>) {
        to.integer(value);
    } else {
        to.text(detail::to_text(value));
    }
}

}  // namespace relalg::detail::remote::sqlite
