#pragma once

#include <relalg/csv/local_dates.hpp>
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

// What a cell is where nobody declared its type. These tests are stricter than CAST: they refuse a spelling that might
// be a code or a word, or that the value would not keep.
namespace relalg::detail {

/// Whether a needless zero leads, as in `007`.
constexpr bool is_zero_padded(std::string_view text) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    return text.size() > 1 && text[0] == '0' && is_digit(text[1]);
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

inline bool is_kept_by_double(std::string_view plain) {
    std::optional<double> const value = parse_real(plain);
    return value && keeps_digits(*value, plain);
}

/// Whether the text is NaN or an infinity, spelt as `append_real` writes it.
constexpr bool is_special_real(std::string_view text) {
    return text == "NaN" || text == "Infinity" || text == "-Infinity";
}

/// The narrowest type that keeps a number as `plain_number` gives it, or else text.
inline data_type type_that_keeps(std::string_view plain) {
    if (is_zero_padded(plain) || plain.ends_with('.')) {
        return data_type::text;
    }
    if (plain.find_first_of(".eE") == std::string_view::npos) {
        return parse_integer(plain) ? data_type::integer : data_type::text;
    }
    return is_kept_by_double(plain) ? data_type::real : data_type::text;
}

/// Whether a number has a fraction, a minus or a signed exponent, as no code does.
constexpr bool is_surely_quantity(std::string_view plain) {
    return plain.find_first_of(".-") != std::string_view::npos || plain.find('+', 1) != std::string_view::npos;
}

/// Whether a number may be a code, as `+44`, `12E3`, `555 123 456` and the address `10.100.200.254` may.
constexpr bool may_be_code(std::string_view text) {
    if (text.find_first_of("+eE ") != std::string_view::npos) {
        return true;
    }
    std::size_t parts = 0;
    bool are_bytes = true;
    do {
        ++parts;
        are_bytes = take_number(text, 1, 3).value_or(256) < 256;
    } while (are_bytes && take_sign(text, '.'));
    return are_bytes && parts == 4;
}

constexpr bool is_evident_boolean(std::string_view text) {
    return text.size() > 1 && parse_boolean(text).has_value();
}

/// `3:45` may be a score or minutes and seconds, so an hour has two digits unless more follows.
constexpr bool is_evident_time(std::string_view text) {
    return text.size() >= std::string_view("00:00").size() && parse_local_time(text);
}

}  // namespace relalg::detail
