#pragma once

#include <relalg/io/local_dates.hpp>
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

/// Just as `append_real` writes them.
constexpr bool is_special_real(std::string_view text) {
    return text == "NaN" || text == "Infinity" || text == "-Infinity";
}

/// These two take a number as `plain_number` gives it.
constexpr bool is_evident_integer(std::string_view plain) {
    return starts_as_quantity(plain) && parse_integer(plain);
}

inline bool is_evident_real(std::string_view plain) {
    if (!starts_as_quantity(plain) || plain.ends_with('.')) {
        return false;
    }
    // With neither a point nor a signed exponent it must be an integer: `12E3` and a 20-digit id are codes.
    bool const is_whole =
        plain.find('.') == std::string_view::npos && plain.find_first_of("+-", 1) == std::string_view::npos;
    std::optional<double> const value = is_whole && !parse_integer(plain) ? std::nullopt : parse_real(plain);
    return value && keeps_digits(*value, plain);
}

/// Whether digits in groups may be a telephone number, as `555 123 456` may, or an address such as `10.100.200.254`.
constexpr bool may_be_grouped_code(std::string_view text) {
    if (text.find(' ') != std::string_view::npos) {
        return true;
    }
    std::size_t bytes = 0;
    do {
        bytes += take_number(text, 1, 3).value_or(256) < 256 ? 1U : 5U;
    } while (take_sign(text, '.'));
    return bytes == 4;
}

constexpr bool is_evident_boolean(std::string_view text) {
    return text.size() > 1 && parse_boolean(text).has_value();
}

/// `3:45` may be a score or minutes and seconds, so an hour has two digits unless more follows.
constexpr bool is_evident_time(std::string_view text) {
    return text.size() >= std::string_view("00:00").size() && parse_local_time(text);
}

}  // namespace relalg::detail
