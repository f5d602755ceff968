#pragma once

#include <relalg/value/parse.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Numbers as people and spreadsheets write them: `1,234.5`, `1.234,5`, `1 234,5` and `($30.00)`.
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

/// Without spaces around it, no-break ones included.
constexpr std::string_view without_blanks_around(std::string_view text) {
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        text = without_spaces_around(text);
        for (std::string_view const blank : {"\u00A0", "\u202F"}) {
            take_prefix(text, blank);
            take_suffix(text, blank);
        }
    }
    return text;
}

/// A number's digits, apart from what stands around them.
struct decorated_number {
    std::string_view digits;
    std::string_view currency{};
    char sign = 0;  ///< `+`, `-`, `(` for an accountant's minus, or nothing.

    /// A sign and a currency may each stand once, in either order.
    constexpr explicit decorated_number(std::string_view text) : digits(text) {
        if (!digits.empty() && is_digit(digits.front()) && is_digit(digits.back())) {
            return;
        }
        digits = without_blanks_around(digits);
        take_its_sign();
        take_currency();
        take_its_sign();
    }

private:
    constexpr void take_its_sign() {
        if (sign != 0) {
            return;
        }
        if (digits.starts_with('(') && take_suffix(digits, ")")) {
            digits.remove_prefix(1);
            sign = '(';
        } else if (take_sign(digits, '-') || take_prefix(digits, "\u2212")) {
            sign = '-';
        } else if (take_sign(digits, '+')) {
            sign = '+';
        }
    }

    constexpr void take_currency() {
        for (std::string_view const known :
             {"US$", "R$", "$", "€", "£", "¥", "￥", "₹", "₽", "₩", "₺", "₪", "₫", "₱", "₦", "₴", "฿"}) {
            if (take_prefix(digits, known) || take_suffix(digits, known)) {
                currency = known;
                digits = without_blanks_around(digits);
                return;
            }
        }
    }
};

/// Appends the groups that follow the first, which has `lead` digits. They have three digits each, or in India two
/// before the last.
inline bool take_groups(std::string_view& text, std::size_t lead, char mark, std::string& plain) {
    std::string_view const sign = thousands_sign_at(text, mark);
    std::size_t middle = 0;
    std::size_t last = 0;
    while (!sign.empty() && text.size() > sign.size() && take_prefix(text, sign)) {
        if (middle != 0 && last != middle) {
            return false;
        }
        middle = last;
        std::string_view const group = take_digits(text);
        last = std::max<std::size_t>(group.size(), 1);
        plain += group;
    }
    return last == 0 || (last == 3 && (middle == 0 || middle == 3 || (middle == 2 && lead <= 2 && sign == ",")));
}

/// The number as SQL spells it, with the same digits, if `cell` is one that is written with this decimal mark.
inline std::optional<std::string> plain_number(std::string_view cell, char mark) {
    decorated_number const number(cell);
    std::string_view text = number.digits;
    std::string plain = number.sign == '-' || number.sign == '(' ? "-" : "";
    std::string_view const lead = take_digits(text);
    plain += lead;
    if (!lead.empty() && lead.size() <= 3 && lead.front() != '0' && !take_groups(text, lead.size(), mark, plain)) {
        return std::nullopt;
    }
    std::string_view fraction;
    if (text != "," && take_sign(text, mark)) {
        fraction = take_digits(text);
        plain.append(fraction.empty() ? "" : ".").append(fraction);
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
