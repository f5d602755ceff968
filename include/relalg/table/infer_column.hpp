#pragma once

#include <relalg/engine/row_store.hpp>
#include <relalg/table/spelt_column.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

// The type of a column that nobody declared. The readers here are stricter than CAST: they refuse a spelling that
// might be a code or a word, or that the value would not keep.
namespace relalg::detail {

/// False for `007` and `+44`, which are codes.
constexpr bool starts_as_quantity(std::string_view text) {
    take_sign(text, '-');
    bool const is_padded = text.size() > 1 && text[0] == '0' && is_digit(text[1]);
    return !text.empty() && (is_digit(text[0]) || text[0] == '.') && !is_padded;
}

/// The digits before any exponent, without the zeros at either end.
inline std::string significant_digits(std::string_view number) {
    std::string digits;
    for (char const c : number.substr(0, number.find_first_of("eE"))) {
        if (is_digit(c) && (c != '0' || !digits.empty())) {
            digits += c;
        }
    }
    return digits.erase(digits.find_last_not_of('0') + 1);
}

/// Whether `value`, in its shortest form or rounded to as many digits as `text` has, gives those digits back.
inline bool keeps_digits(double value, std::string_view text) {
    if (text.size() <= std::numeric_limits<double>::digits10) {
        return true;
    }
    std::string const digits = significant_digits(text);
    auto const gives_them = [&](auto... precision) {
        std::array<char, 64> buffer{};
        auto const [end, status] = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                                 std::chars_format::scientific, precision...);
        return status == std::errc() && significant_digits({buffer.data(), end}) == digits;
    };
    return gives_them() || gives_them(static_cast<int>(digits.size()) - 1);
}

constexpr std::optional<std::int64_t> evident_integer(std::string_view text) {
    return starts_as_quantity(text) ? parse_integer(text) : std::nullopt;
}

inline std::optional<double> evident_real(std::string_view text) {
    if (text == "NaN" || text == "Infinity" || text == "-Infinity") {
        return parse_real(text);  // Just as `append_real` writes them.
    }
    if (!starts_as_quantity(text) || text.ends_with('.')) {
        return std::nullopt;
    }
    // With neither a point nor a signed exponent it must be an integer: `12E3` and a 20-digit id are codes.
    bool const is_plain =
        text.find('.') == std::string_view::npos && text.find_first_of("+-", 1) == std::string_view::npos;
    std::optional<double> const value = is_plain && !parse_integer(text) ? std::nullopt : parse_real(text);
    return value && keeps_digits(*value, text) ? value : std::nullopt;
}

constexpr std::optional<bool> evident_boolean(std::string_view text) {
    return text.size() > 1 ? parse_boolean(text) : std::nullopt;
}

/// `3:45` may be a score or minutes and seconds, so an hour has two digits unless seconds follow.
constexpr std::optional<time_of_day> evident_time(std::string_view text) {
    return text.size() >= std::string_view("00:00").size() ? parse_time(text) : std::nullopt;
}

/// The first type that holds every cell that is not missing, or else text.
inline data_type inferred_type(spelt_column const& cells) {
    if (cells.all_are(evident_integer)) {
        return data_type::integer;
    }
    if (cells.all_are(evident_real)) {
        return data_type::real;
    }
    if (cells.all_are(evident_boolean)) {
        return data_type::boolean;
    }
    if (cells.all_are(parse_date)) {
        return data_type::date;
    }
    if (cells.all_are(parse_timestamp)) {
        return data_type::timestamp;
    }
    return cells.all_are(evident_time) ? data_type::time : data_type::text;
}

/// Fills one column of `rows`, which has the type inferred from `cells`.
inline void append_cells(row_store& rows, std::size_t position, spelt_column const& cells) {
    with_native(rows[position].type(), [&]<class T>(T) {
        for (std::size_t row = 0; row < cells.size(); ++row) {
            if constexpr (typed_as<T, data_type::text>) {
                rows.append_value(position, cells[row]);
            } else {
                rows.append_value(position, parse<type_of<T>>(cells.trimmed(row)));
            }
        }
    });
}

}  // namespace relalg::detail
