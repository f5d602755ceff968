#pragma once

#include <relalg/value/parse.hpp>

#include <optional>
#include <string>
#include <string_view>

// Numbers as people and spreadsheets write them: `1,234.5`, `1.234,5` and `1 234,5`.
namespace relalg::detail {

/// The sign that `text` starts with, if that can set off thousands beside this decimal mark.
constexpr std::string_view thousands_sign_at(std::string_view text, char mark) {
    if (text.empty() || text.front() == mark) {
        return {};
    }
    for (std::string_view const sign : {",", ".", " ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"}) {
        if (text.starts_with(sign)) {
            return sign;
        }
    }
    return {};
}

constexpr bool is_exponent(std::string_view text) {
    return (take_sign(text, 'e') || take_sign(text, 'E')) && parse_integer(text);
}

/// The number as SQL spells it, with the same digits, if `text` is one that is written with this decimal mark.
inline std::optional<std::string> plain_number(std::string_view text, char mark) {
    std::string plain;
    if (take_sign(text, '-') || take_prefix(text, "\u2212")) {
        plain += '-';
    } else if (take_sign(text, '+')) {
        plain += '+';
    }
    std::string_view const lead = take_digits(text);
    plain += lead;
    if (!lead.empty() && lead.size() <= 3 && lead.front() != '0') {
        std::string_view const sign = thousands_sign_at(text, mark);
        while (!sign.empty() && take_prefix(text, sign)) {
            std::string_view const group = take_digits(text);
            if (group.size() != 3) {
                return std::nullopt;
            }
            plain += group;
        }
    }
    std::string_view fraction;
    if (take_sign(text, mark)) {
        fraction = take_digits(text);
        (plain += '.') += fraction;
    }
    if ((lead.empty() && fraction.empty()) || !(text.empty() || is_exponent(text))) {
        return std::nullopt;
    }
    return plain += text;
}

/// The decimal mark with which `text` is a number, if there is just one such.
inline std::optional<char> evident_decimal_mark(std::string_view text) {
    bool const has_point = plain_number(text, '.').has_value();
    bool const has_comma = plain_number(text, ',').has_value();
    return has_point == has_comma ? std::nullopt : std::optional(has_point ? '.' : ',');
}

inline constexpr std::string_view decimal_mark_advice =
    "say which with the option decimal_mark (--decimal-mark point or comma)";

}  // namespace relalg::detail
