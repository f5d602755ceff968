#pragma once

#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// What a cell is where nobody declared its type. These tests are stricter than CAST: they refuse a spelling that might
// be a code or a word.
namespace relalg::detail {

/// Whether a needless zero leads, as in `007`.
constexpr bool is_zero_padded(std::string_view text) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    return text.size() > 1 && text[0] == '0' && is_digit(text[1]);
}

inline bool is_special_real(std::string_view text) {
    return !text.empty() && !is_digit(text.back()) && (text == "NaN" || std::isinf(parse_real(text).value_or(0)));
}

/// Whether a number has a fraction, a minus or a signed exponent, as no code does.
constexpr bool is_surely_quantity(std::string_view plain) {
    return plain.find_first_of(".-") != std::string_view::npos || plain.find('+', 1) != std::string_view::npos;
}

/// Whether a number may be a code, as `+442079460000`, `12E3`, `555 123 456` and the address `10.100.200.254` may.
constexpr bool may_be_code(std::string_view text) {
    constexpr std::size_t shortest_phone_number = 8;
    if (text.find_first_of("eE ") != std::string_view::npos
        || (text.starts_with('+') && text.size() > shortest_phone_number && parse_integer(text))) {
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

}  // namespace relalg::detail
