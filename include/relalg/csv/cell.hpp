#pragma once

#include <relalg/value/convert.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <istream>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// One cell, spelt as SQL spells it, as a value of a declared C++ type.
namespace relalg::detail {

template <class T>
concept extractable = std::default_initializable<T> && requires(std::istream& in, T& value) { in >> value; };

/// The types that can be read back from what `append_text` writes. A `text_reference` would point into a reused buffer.
template <class T>
concept readable_cell =
    !text_reference<T>
    && (!typed_as<T, data_type::other, data_type::null> || extractable<T> || (std::is_enum_v<T> && !streamable<T>));

template <std::integral T>
std::optional<T> parse_integer_cell(std::string_view text) {
    auto const if_it_fits = [](auto wide) {
        // Not std::in_range, which refuses the `char` that an enum may be made of.
        using limits = std::numeric_limits<T>;
        bool const fits = wide && !std::cmp_less(*wide, +limits::min()) && !std::cmp_greater(*wide, +limits::max());
        return fits ? std::optional(static_cast<T>(*wide)) : std::nullopt;
    };
    auto const value = parse<data_type::integer>(text);
    return value ? if_it_fits(value) : if_it_fits(parse_digits(without_spaces_around(text)));
}

template <std::floating_point T>
std::optional<T> parse_real_cell(std::string_view text) {
    auto const value = parse<data_type::real>(text);
    if (!value) {
        return std::nullopt;
    }
    auto const narrowed = static_cast<T>(*value);
    bool const overflows = std::isinf(narrowed) && !std::isinf(*value);
    return overflows ? std::nullopt : std::optional(narrowed);
}

/// A timestamp in the unit that the program has declared, rounded down.
template <typed_as<data_type::timestamp> T>
T in_declared_unit(timestamp moment) {
    if constexpr (fine_timestamp<T>) {
        return detail::convert<T>(moment);
    } else {
        return detail::convert<T>(std::chrono::floor<typename T::duration>(moment));
    }
}

/// A type that is finer than a microsecond takes up to nine digits of fraction.
template <typed_as<data_type::timestamp> T>
std::optional<T> parse_timestamp_cell(std::string_view text) {
    std::chrono::nanoseconds rest{};
    if (std::size_t const point = text.find('.'); fine_timestamp<T> && point != std::string_view::npos) {
        constexpr std::size_t point_and_microseconds = 7;
        std::string_view const whole = text.substr(0, point + point_and_microseconds);
        std::string digits(text.substr(whole.size()));
        if (digits.size() <= 3 && parse_digits(digits)) {
            digits.resize(3, '0');
            rest = std::chrono::nanoseconds(*parse_digits(digits));
            text = whole;
        }
    }
    std::optional<timestamp> const moment = parse<data_type::timestamp>(text);
    if (!moment) {
        return std::nullopt;
    }
    return in_declared_unit<T>(*moment) + std::chrono::duration_cast<typename T::duration>(rest);
}

template <extractable T>
std::optional<T> extract_cell(std::string_view text) {
    std::istringstream in{std::string(text)};
    T value{};
    char rest = 0;
    return in >> value && !(in >> rest) ? std::optional(std::move(value)) : std::nullopt;
}

/// The whole text as a T, or nothing.
template <readable_cell T>
std::optional<T> parse_cell(std::string_view text) {
    if constexpr (std::same_as<T, std::string>) {
        return std::string(text);
    } else if constexpr (std::same_as<T, char>) {
        return text.size() == 1 ? std::optional(text.front()) : std::nullopt;
    } else if constexpr (typed_as<T, data_type::integer>) {
        return parse_integer_cell<T>(text);
    } else if constexpr (typed_as<T, data_type::real>) {
        return parse_real_cell<T>(text);
    } else if constexpr (typed_as<T, data_type::timestamp>) {
        return parse_timestamp_cell<T>(text);
    } else if constexpr (!typed_as<T, data_type::other>) {
        auto const value = parse<type_of<T>>(text);
        return value ? std::optional(detail::convert<T>(*value)) : std::nullopt;
    } else if constexpr (extractable<T>) {
        return extract_cell<T>(text);
    } else {
        auto const value = parse_integer_cell<std::underlying_type_t<T>>(text);
        return value ? std::optional(static_cast<T>(*value)) : std::nullopt;
    }
}

/// What a cell of this type must hold, for messages.
template <class T>
std::string expected_cell() {
    if constexpr (typed_as<T, data_type::integer>) {
        std::string range = "an integer from ";
        append_integer(range, std::numeric_limits<T>::min());
        append_integer(range += " to ", std::numeric_limits<T>::max());
        return range;
    }
    switch (type_of<T>) {
    case data_type::boolean: return "true, false, 1 or 0";
    case data_type::real:
    case data_type::decimal: return "a number such as -1234.5 that its type can hold";
    case data_type::text: return "one ASCII character";
    case data_type::date: return "a date such as 2024-12-31";
    case data_type::time: return "a time such as 23:59:30";
    case data_type::timestamp: return "a timestamp such as 2024-12-31 23:59:30";
    case data_type::interval: return "an interval such as 2 days 01:30:00";
    case data_type::null:
    case data_type::integer:
    case data_type::other: break;
    }
    return "a value of its type";
}

/// Whether the text is a word that programs or people write for a missing value.
constexpr bool is_placeholder(std::string_view text) {
    if (text.empty() || text.size() > 5 || is_digit(text.back())) {
        return false;
    }
    for (std::string_view const word :
         {"NA",  "N/A", "#N/A", "N.A.", "NaN",    "NaT",    "<NA>", "NULL", "None", "nil",
          "\\N", "-",   "--",   "---",  "\u2013", "\u2014", ".",    "..",   "...",  "?"}) {
        if (equal_ignoring_case(text, word)) {
            return true;
        }
    }
    return false;
}

/// Only text can tell `""`, spaces or a placeholder from NULL.
template <class T>
bool is_missing(std::optional<std::string_view> const& cell) {
    if constexpr (typed_as<T, data_type::text>) {
        return !cell;
    } else {
        std::string_view const text = without_spaces_around(cell.value_or(""));
        bool const is_value = typed_as<T, data_type::other> || (typed_as<T, data_type::real> && text == "NaN");
        return text.empty() || (!is_value && is_placeholder(text));
    }
}

}  // namespace relalg::detail
