#pragma once

#include <relalg/value/unicode_tables.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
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

enum class letter_case : std::uint8_t { lower, upper };

/// By Unicode's simple mapping, which gives one code point for one.
constexpr char32_t letter_in(letter_case wanted, char32_t letter) noexcept {
    bool const to_lower = wanted == letter_case::lower;
    if (letter < 0x80) {
        return letter - (to_lower ? U'A' : U'a') < 26 ? letter ^ 0x20U : letter;
    }
    case_run const* run = to_lower ? runs_to_lower : runs_to_upper;
    for (std::size_t count = to_lower ? std::size(runs_to_lower) : std::size(runs_to_upper); count > 1;
         count -= count / 2) {
        run += run[count / 2].first <= letter ? count / 2 : 0;
    }
    bool const is_in_run = letter >= run->first && letter <= run->last && (letter - run->first) % run->step == 0;
    return is_in_run ? letter + static_cast<char32_t>(run->distance) : letter;
}

/// Takes a code point off the front of `text`, and gives the one that stands for all its cases: `i` for each of `I`,
/// `İ` and `ı`. A malformed byte stands for itself, apart from every code point.
constexpr char32_t take_folded(std::string_view& text) noexcept {
    std::size_t const size = valid_code_point_size(text);
    char32_t const point =
        size > 0 ? decode(text.substr(0, size)) : 0x110000U + static_cast<unsigned char>(text.front());
    text.remove_prefix(size > 0 ? size : 1);
    return letter_in(letter_case::lower, size > 1 ? letter_in(letter_case::upper, point) : point);
}

/// Negative, zero or positive.
constexpr int compare_ignoring_case(std::string_view a, std::string_view b) noexcept {
    while (!a.empty() && !b.empty()) {
        char32_t const left = take_folded(a);
        if (char32_t const right = take_folded(b); left != right) {
            return left < right ? -1 : 1;
        }
    }
    return static_cast<int>(!a.empty()) - static_cast<int>(!b.empty());
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) noexcept {
    // Pointers, because the compiler pays for every checked subscript when it runs this.
    char const* const left = a.data();
    char const* const right = b.data();
    std::size_t const size = a.size() < b.size() ? a.size() : b.size();
    for (std::size_t i = 0; i < size; ++i) {
        if (left[i] != right[i] && ascii_lower(left[i]) != ascii_lower(right[i])) {
            return ((left[i] | right[i]) & 0x80) != 0 && compare_ignoring_case(a, b) == 0;
        }
    }
    return a.size() == b.size();
}

inline void append_code_point(std::string& out, char32_t point) {
    if (point < 0x80) {
        out += static_cast<char>(point);
        return;
    }
    std::size_t const size = point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    out += static_cast<char>(0xFF00U >> size | point >> (6 * (size - 1)));
    for (std::size_t rest = size - 1; rest-- > 0;) {
        out += static_cast<char>(0x80U | (point >> (6 * rest) & 0x3FU));
    }
}

inline std::string text_in(letter_case wanted, std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t size = 0; !text.empty(); text.remove_prefix(size > 0 ? size : 1)) {
        size = valid_code_point_size(text);
        if (size > 0) {
            append_code_point(result, letter_in(wanted, decode(text.substr(0, size))));
        } else {
            result += text.front();
        }
    }
    return result;
}

/// The same for all texts that are equal but for case.
inline std::string case_folded(std::string_view text) {
    bool const is_ascii = std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
    return is_ascii ? text_in(letter_case::lower, text)
                    : text_in(letter_case::lower, text_in(letter_case::upper, text));
}

}  // namespace relalg::detail
