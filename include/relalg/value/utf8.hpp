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

/// The regular pairs of Latin, Greek, Cyrillic and Armenian. Both letters of each take as many bytes.
inline constexpr capital_run capital_runs[] = {
    {0xC0, 0xD6, 1, 32},    {0xD8, 0xDE, 1, 32},     {0x100, 0x12E, 2, 1},    {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},   {0x14A, 0x176, 2, 1},    {0x178, 0x178, 1, -121}, {0x179, 0x17D, 2, 1},
    {0x1A0, 0x1A4, 2, 1},   {0x1AF, 0x1AF, 1, 1},    {0x1CD, 0x1DB, 2, 1},    {0x1DE, 0x1EE, 2, 1},
    {0x1F8, 0x21E, 2, 1},   {0x386, 0x386, 1, 38},   {0x388, 0x38A, 1, 37},   {0x38C, 0x38C, 1, 64},
    {0x38E, 0x38F, 1, 63},  {0x391, 0x3A1, 1, 32},   {0x3A3, 0x3AB, 1, 32},   {0x3A3, 0x3A3, 1, 31},
    {0x400, 0x40F, 1, 80},  {0x410, 0x42F, 1, 32},   {0x460, 0x480, 2, 1},    {0x48A, 0x4BE, 2, 1},
    {0x4C1, 0x4CD, 2, 1},   {0x4D0, 0x52E, 2, 1},    {0x531, 0x556, 1, 48},   {0x1E00, 0x1E94, 2, 1},
    {0x1EA0, 0x1EFE, 2, 1}, {0xFF21, 0xFF3A, 1, 32},
};

enum class letter_case : std::uint8_t { lower, upper };

constexpr char32_t letter_in(letter_case wanted, char32_t letter) noexcept {
    for (capital_run const& run : capital_runs) {
        auto const distance = static_cast<char32_t>(run.distance);
        char32_t const capital = wanted == letter_case::lower ? letter : letter - distance;
        if (capital >= run.first && capital <= run.last && (capital - run.first) % run.step == 0) {
            return wanted == letter_case::lower ? capital + distance : capital;
        }
    }
    return letter;
}

/// Writes a code point that takes `size` bytes, two or more.
constexpr void encode_in_place(char32_t point, char* bytes, std::size_t size) noexcept {
    for (std::size_t i = size - 1; i > 0; --i, point >>= 6U) {
        bytes[i] = static_cast<char>(0x80U | (point & 0x3FU));
    }
    bytes[0] = static_cast<char>(0xFF00U >> size | point);
}

inline std::string text_in(letter_case wanted, std::string_view text) {
    std::string result(text);
    for (std::size_t at = 0; at < text.size(); ++at) {
        char const byte = text[at];
        if (std::size_t const size = valid_code_point_size(text.substr(at)); size > 1) {
            encode_in_place(letter_in(wanted, decode(text.substr(at, size))), &result[at], size);
            at += size - 1;
        } else if (wanted == letter_case::lower) {
            result[at] = ascii_lower(byte);
        } else if (byte >= 'a' && byte <= 'z') {
            result[at] = static_cast<char>(byte - 'a' + 'A');
        }
    }
    return result;
}

}  // namespace relalg::detail
