#pragma once

#include <relalg/value/unicode_tables.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <span>
#include <string_view>

namespace relalg::detail {

constexpr bool is_within(std::span<code_point_range const> ranges, char32_t point) noexcept {
    for (code_point_range const& range : ranges) {
        if (point <= range.last) {
            return point >= range.first;
        }
    }
    return false;
}

constexpr std::size_t code_point_width(char32_t point) noexcept {
    if (is_within(zero_width_ranges, point)) {
        return 0;
    }
    return is_within(double_width_ranges, point) ? 2 : 1;
}

/// The columns that a terminal gives to UTF-8 text without control characters, whatever the locale.
/// An emoji takes two, however many code points spell it.
constexpr std::size_t display_width(std::string_view text) noexcept {
    constexpr char32_t joiner = 0x200D;
    constexpr char32_t emoji_style = 0xFE0F;
    std::size_t finished = 0;
    std::size_t glyph = 0;  // The width of the last glyph, to which the next code point may still belong.
    char32_t previous = 0;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = next_code_point(text, at);
        char32_t const point = decode(text.substr(at, end - at));
        std::size_t const width = code_point_width(point);
        bool const is_skin_tone = point >= 0x1F3FB && point <= 0x1F3FF;
        bool const continues_emoji = glyph == 2 && (is_skin_tone || previous == joiner);
        if (point == emoji_style && glyph == 1) {
            glyph = 2;
        } else if (width > 0 && !continues_emoji) {
            finished += glyph;
            glyph = width;
        }
        previous = point;
    }
    return finished + glyph;
}

}  // namespace relalg::detail
