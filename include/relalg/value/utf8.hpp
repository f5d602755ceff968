#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Code points and their case. Malformed bytes are passed through, never read past the end.
namespace relalg::detail {

constexpr bool is_digit(char c) noexcept {
    return c >= '0' && c <= '9';
}

constexpr bool is_space(char c) noexcept {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr char ascii_lower(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept {
    std::size_t const size = a.size();
    if (size != b.size()) {
        return false;
    }
    // Pointers, because the compiler pays for every checked subscript when it runs this.
    char const* const left = a.data();
    char const* const right = b.data();
    for (std::size_t i = 0; i < size; ++i) {
        if (left[i] != right[i] && ascii_lower(left[i]) != ascii_lower(right[i])) {
            return false;
        }
    }
    return true;
}

constexpr std::string_view without_spaces_around(std::string_view text) noexcept {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

constexpr bool is_continuation_byte(char byte) noexcept {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The offset of the code point after the one at `at`.
constexpr std::size_t next_code_point(std::string_view text, std::size_t at) noexcept {
    do {
        ++at;
    } while (at < text.size() && is_continuation_byte(text[at]));
    return at;
}

constexpr std::size_t count_code_points(std::string_view text) noexcept {
    std::size_t count = 0;
    for (char const byte : text) {
        count += is_continuation_byte(byte) ? 0U : 1U;
    }
    return count;
}

/// The offset of code point number `count`, from 0, or the end of the text.
constexpr std::size_t skip_code_points(std::string_view text, std::uint64_t count) noexcept {
    std::size_t at = 0;
    for (; count > 0 && at < text.size(); --count) {
        at = next_code_point(text, at);
    }
    return at;
}

/// The code point that `bytes` spell.
constexpr char32_t decode(std::string_view bytes) noexcept {
    char32_t point = static_cast<unsigned char>(bytes.front());
    if (bytes.size() == 1 || bytes.size() > 4) {
        return point;
    }
    point &= 0x7FU >> bytes.size();
    for (char const byte : bytes.substr(1)) {
        point = point << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    return point;
}

/// The size of the code point that `text` starts with. 0 where its bytes are not UTF-8: cut short, longer than
/// needed, a surrogate or past U+10FFFF.
constexpr std::size_t valid_code_point_size(std::string_view text) noexcept {
    auto const lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    std::size_t const size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size || count_code_points(text.substr(0, size)) != 1) {
        return 0;
    }
    char32_t const point = decode(text.substr(0, size));
    char32_t const least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
    bool const surrogate = point >= 0xD800 && point <= 0xDFFF;
    return point >= least && point <= 0x10FFFF && !surrogate ? size : 0;
}

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Every `step`th letter from `first` to `last` is a capital whose small letter is `distance` further on.
struct capital_run {
    char32_t first;
    char32_t last;
    char32_t step;
    int distance;
};

/// The regular pairs of Latin, Greek, Cyrillic and Armenian. Both letters of each take two bytes.
inline constexpr capital_run capital_runs[] = {
    {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},     {0x100, 0x12E, 2, 1},  {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},
    {0x14A, 0x176, 2, 1},  {0x178, 0x178, 1, -121}, {0x179, 0x17D, 2, 1},  {0x1CD, 0x1DB, 2, 1},  {0x1F8, 0x21E, 2, 1},
    {0x386, 0x386, 1, 38}, {0x388, 0x38A, 1, 37},   {0x38C, 0x38C, 1, 64}, {0x38E, 0x38F, 1, 63}, {0x391, 0x3A1, 1, 32},
    {0x3A3, 0x3AB, 1, 32}, {0x3A3, 0x3A3, 1, 31},   {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32}, {0x460, 0x480, 2, 1},
    {0x48A, 0x4BE, 2, 1},  {0x4D0, 0x52E, 2, 1},    {0x531, 0x556, 1, 48},
};

enum class letter_case : std::uint8_t { lower, upper };

constexpr char32_t two_byte_letter_in(letter_case wanted, char32_t letter) noexcept {
    for (capital_run const& run : capital_runs) {
        auto const distance = static_cast<char32_t>(run.distance);
        char32_t const capital = wanted == letter_case::lower ? letter : letter - distance;
        if (capital >= run.first && capital <= run.last && (capital - run.first) % run.step == 0) {
            return wanted == letter_case::lower ? capital + distance : capital;
        }
    }
    return letter;
}

inline std::string text_in(letter_case wanted, std::string_view text) {
    std::string result(text);
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = next_code_point(text, at);
        char const byte = text[at];
        if (wanted == letter_case::upper && byte >= 'a' && byte <= 'z') {
            result[at] = static_cast<char>(byte - 'a' + 'A');
        } else if (end - at == 2 && (static_cast<unsigned char>(byte) & 0xE0U) == 0xC0U) {
            char32_t const letter = two_byte_letter_in(wanted, decode(text.substr(at, 2)));
            result[at] = static_cast<char>(0xC0U | letter >> 6U);
            result[at + 1] = static_cast<char>(0x80U | (letter & 0x3FU));
        } else if (wanted == letter_case::lower) {
            result[at] = ascii_lower(byte);
        }
    }
    return result;
}

}  // namespace relalg::detail
