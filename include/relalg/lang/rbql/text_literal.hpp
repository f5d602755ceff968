#pragma once

#include <relalg/lang/rbql/python/text.hpp>
#include <relalg/value/utf8.hpp>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace relalg::detail::rbql {

/// Takes `fewest` to `most` digits off the front of `rest`, and appends the code point of that number, if there is one.
inline bool take_code_point(std::string_view& rest, std::size_t fewest, std::size_t most, int base, std::string& out) {
    std::string_view const digits = rest.substr(0, most);
    std::uint32_t point = 0;
    char const* const end = std::from_chars(digits.data(), digits.data() + digits.size(), point, base).ptr;
    auto const count = static_cast<std::size_t>(end - digits.data());
    rest.remove_prefix(count);
    append_code_point(out, point);
    return count >= fewest && point <= 0x10FFFF;
}

/// Takes what follows a backslash. Before a character that it does not escape, the backslash stays.
inline bool take_escape(std::string_view& rest, std::string& out) {
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    char const first = rest.front();
    if (first >= '0' && first <= '7') {
        return take_code_point(rest, 1, 3, 8, out);
    }
    rest.remove_prefix(1);
    if (std::size_t const width = std::string_view("xuU").find(first); width != std::string_view::npos) {
        return take_code_point(rest, 2U << width, 2U << width, 16, out);
    }
    if (std::size_t const known = letters.find(first); known != std::string_view::npos) {
        out += meanings[known];
    } else if (first != '\n') {
        out += {'\\', first};
    }
    return first != 'N';
}

/// The value of a Python string literal, given with its quotes. Nothing if an escape is wrong or the result not UTF-8.
inline std::optional<std::string> text_of_literal(std::string_view quoted, bool is_raw) {
    std::string text;
    for (std::string_view rest = quoted.substr(1, quoted.size() - 2); !rest.empty();) {
        char const next = rest.front();
        rest.remove_prefix(1);
        if (next != '\\' || is_raw) {
            text += next;
        } else if (!take_escape(rest, text)) {
            return std::nullopt;
        }
    }
    return python::is_utf8(text) ? std::optional(text) : std::nullopt;
}

}  // namespace relalg::detail::rbql
