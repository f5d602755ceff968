#pragma once

#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace relalg::detail {

inline void append_hex(std::string& out, char32_t value, unsigned digits) {
    while (digits-- > 0) {
        out += "0123456789ABCDEF"[value >> (4 * digits) & 0xFU];
    }
}

/// Whether a terminal would act on the code point: move the cursor, start a command or reorder the line.
constexpr bool is_control(char32_t point) noexcept {
    return point < 0x20 || (point >= 0x7F && point <= 0x9F) || (point >= 0x2028 && point <= 0x202E)
           || (point >= 0x2066 && point <= 0x2069);
}

inline void append_escape(std::string& out, char32_t control) {
    switch (control) {
    case '\n': out += "\\n"; break;
    case '\r': out += "\\r"; break;
    case '\t': out += "\\t"; break;
    default: append_hex(out += control < 0x80 ? "\\x" : "\\u", control, control < 0x80 ? 2 : 4);
    }
}

/// `text` as one line that is safe to show: control characters, and bytes that are not UTF-8, become escapes.
inline std::string escaped_for_terminal(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        std::size_t const size = valid_code_point_size(text);
        std::string_view const bytes = text.substr(0, size == 0 ? 1 : size);
        char32_t const point = decode(bytes);
        if (size == 0) {
            append_hex(shown += "\\x", point, 2);
        } else if (is_control(point)) {
            append_escape(shown, point);
        } else {
            shown += bytes;
        }
        text.remove_prefix(bytes.size());
    }
    return shown;
}

}  // namespace relalg::detail
