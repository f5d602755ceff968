#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/scalar/search.hpp>
#include <relalg/value/scalar/text_size.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// Functions of text. Positions and lengths count code points, from 1. A result of type `string_view` is always a
// part of the first argument.
namespace relalg::detail::scalar {

inline std::string concatenate(std::string_view a, std::string_view b) {
    std::string result;
    result.reserve(a.size() + b.size());
    result.append(a).append(b);
    return result;
}

constexpr std::size_t concatenated_size(std::string_view a, std::string_view b) {
    return a.size() + b.size();
}

template <>
inline constexpr auto result_size<concatenate> = concatenated_size;

inline std::string upper(std::string_view text) {
    return text_in(letter_case::upper, text);
}

inline std::string lower(std::string_view text) {
    return text_in(letter_case::lower, text);
}

constexpr std::int64_t length(std::string_view text) {
    return static_cast<std::int64_t>(count_code_points(text));
}

/// Empty where `count` is not positive.
constexpr std::string_view first_code_points(std::string_view text, std::int64_t count) {
    return text.substr(0, count > 0 ? skip_code_points(text, static_cast<std::uint64_t>(count)) : 0);
}

/// A negative `start` counts from the end.
constexpr std::string_view substring(std::string_view text, std::int64_t start, std::int64_t count) {
    if (count < 0) {
        fail(error_kind::value, "a substring cannot have a negative length");
    }
    if (start < 0) {
        start += length(text) + 1;
    }
    if (start < 1) {
        return first_code_points(text, count + start - 1);  // The positions before the first are empty, but count.
    }
    text.remove_prefix(skip_code_points(text, static_cast<std::uint64_t>(start - 1)));
    return first_code_points(text, count);
}

constexpr std::string_view substring_to_end(std::string_view text, std::int64_t start) {
    return start < -length(text) ? text : substring(text, start, std::numeric_limits<std::int64_t>::max());
}

/// A negative `count` leaves that many off the other end.
constexpr std::string_view leftmost(std::string_view text, std::int64_t count) {
    return first_code_points(text, count < 0 ? length(text) + count : count);
}

constexpr std::string_view rightmost(std::string_view text, std::int64_t count) {
    std::int64_t const size = length(text);
    std::int64_t const skipped = count < 0 ? -std::max(count, -size) : size - std::min(count, size);
    return text.substr(skip_code_points(text, static_cast<std::uint64_t>(skipped)));
}

constexpr std::string_view trim_start_of(std::string_view text, std::string_view unwanted) {
    while (!text.empty()) {
        std::size_t const size = next_code_point(text, 0);
        if (find_text(unwanted, text.substr(0, size)) == std::string_view::npos) {
            break;
        }
        text.remove_prefix(size);
    }
    return text;
}

constexpr std::string_view trim_end_of(std::string_view text, std::string_view unwanted) {
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && is_continuation_byte(text[last])) {
            --last;
        }
        if (find_text(unwanted, text.substr(last)) == std::string_view::npos) {
            break;
        }
        text = text.substr(0, last);
    }
    return text;
}

constexpr std::string_view trim_of(std::string_view text, std::string_view unwanted) {
    return trim_end_of(trim_start_of(text, unwanted), unwanted);
}

template <auto Trim>
constexpr std::string_view of_spaces(std::string_view text) {
    return Trim(text, " ");
}

/// The size of `text` with its first `most` occurrences replaced. It searches only where the result might be long.
inline std::size_t size_after_replacing(std::string_view text, std::string_view from, std::string_view to,
                                        std::size_t most) {
    if (to.size() <= from.size()) {
        return text.size();
    }
    if (to.size() + 1 <= longest_short_text / (text.size() + 1)) {
        return longest_short_text;
    }
    std::size_t size = text.size();
    for (std::size_t at = find_text(text, from); most > 0 && at != std::string_view::npos; --most) {
        size += to.size() - from.size();
        if (size > longest_text) {
            fail_text_too_long();
        }
        at = find_text(text, from, from.empty() ? next_code_point(text, at) : at + from.size());
    }
    return size;
}

inline std::size_t replaced_size(std::string_view text, std::string_view from, std::string_view to) {
    return size_after_replacing(text, from, to, from.empty() ? 0 : text.size());
}

inline std::string replace(std::string_view text, std::string_view from, std::string_view to) {
    if (to.size() + 1 > longest_text / (text.size() + 1)) {
        replaced_size(text, from, to);  // It may throw.
    }
    std::string result;
    for (std::size_t at = find_text(text, from); !from.empty() && at != std::string_view::npos;
         at = find_text(text, from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

template <>
inline constexpr auto result_size<replace> = replaced_size;

/// 0 where `part` does not occur.
constexpr std::int64_t position_of(std::string_view text, std::string_view part) {
    std::size_t const at = find_text(text, part);
    return at == std::string_view::npos ? 0 : length(text.substr(0, at)) + 1;
}

constexpr bool starts_with(std::string_view text, std::string_view part) {
    return text.starts_with(part);
}

constexpr bool ends_with(std::string_view text, std::string_view part) {
    return text.ends_with(part);
}

inline std::string reverse(std::string_view text) {
    std::string result(text.size(), '\0');
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = next_code_point(text, at);
        text.copy(result.data() + (text.size() - end), end - at, at);
    }
    return result;
}

inline std::size_t repeated_size(std::string_view text, std::int64_t times) {
    if (!text.empty() && times > static_cast<std::int64_t>(longest_text / text.size())) {
        fail_text_too_long();
    }
    return times > 0 ? text.size() * static_cast<std::size_t>(times) : 0;
}

inline std::string repeat(std::string_view text, std::int64_t times) {
    std::size_t const size = repeated_size(text, times);
    std::string result(text.substr(0, size));
    result.reserve(size);
    while (result.size() < size) {
        result.append(result, 0, size - result.size());
    }
    return result;
}

template <>
inline constexpr auto result_size<repeat> = repeated_size;

/// The copies of `fill` that bring `text` up to `width`.
inline std::string padding(std::string_view text, std::int64_t width, std::string_view fill) {
    if (width <= length(text) || length(fill) == 0) {
        return {};
    }
    std::int64_t const missing = width - length(text);
    return repeat(fill, missing / length(fill)).append(first_code_points(fill, missing % length(fill)));
}

inline std::string pad_start(std::string_view text, std::int64_t width, std::string_view fill) {
    return padding(text, width, fill).append(first_code_points(text, width));
}

inline std::string pad_end(std::string_view text, std::int64_t width, std::string_view fill) {
    return concatenate(first_code_points(text, width), padding(text, width, fill));
}

inline std::size_t padded_size(std::string_view text, std::int64_t width, std::string_view fill) {
    return text.size() + fill.size() + repeated_size(fill, width / std::max<std::int64_t>(length(fill), 1));
}

template <>
inline constexpr auto result_size<pad_start> = padded_size;

template <>
inline constexpr auto result_size<pad_end> = padded_size;

/// The first place from `at` on where `rest`, the part of a pattern after a `%`, may start to match.
constexpr std::size_t next_chance(std::string_view text, std::size_t at, std::string_view rest,
                                  std::string_view escape) {
    std::size_t plain = 0;
    while (plain < rest.size() && rest[plain] != '%' && rest[plain] != '_' && !escape.starts_with(rest[plain])) {
        ++plain;
    }
    return find_text(text, rest.substr(0, plain), at);
}

/// `escape` is one code point, or empty for none. Only the last `%` is ever retried, so the time is at most the
/// product of the two lengths.
constexpr bool matches_pattern(std::string_view text, std::string_view pattern, std::string_view escape) {
    constexpr std::size_t none = std::string_view::npos;
    std::size_t at = 0;
    std::size_t next = 0;
    std::size_t retry_at = 0;
    std::size_t retry_next = none;
    while (at < text.size() || next < pattern.size()) {
        bool const escaped = !escape.empty() && pattern.substr(next).starts_with(escape);
        next += escaped ? escape.size() : 0;
        bool const has_sign = next < pattern.size();
        if (has_sign && !escaped && pattern[next] == '%') {
            retry_next = ++next;
            if (next == pattern.size()) {
                return true;
            }
            at = retry_at = next_chance(text, at, pattern.substr(next), escape);
        } else if (has_sign && at < text.size() && !escaped && pattern[next] == '_') {
            at = next_code_point(text, at);
            ++next;
        } else if (has_sign && at < text.size() && pattern[next] == text[at]) {
            ++at;
            ++next;
        } else if (retry_next != none && retry_at < text.size()) {
            count_steps(next - retry_next);
            at = retry_at = next_chance(text, next_code_point(text, retry_at), pattern.substr(retry_next), escape);
            next = retry_next;
        } else {
            return false;
        }
        if (at == none) {
            return false;
        }
    }
    return true;
}

constexpr bool like(std::string_view text, std::string_view pattern) {
    return matches_pattern(text, pattern, {});
}

constexpr std::string_view checked_escape(std::string_view escape) {
    if (length(escape) > 1) {
        fail(error_kind::value, "ESCAPE takes one character, not \"", escape, "\"");
    }
    return escape;
}

constexpr bool like_escaped(std::string_view text, std::string_view pattern, std::string_view escape) {
    return matches_pattern(text, pattern, checked_escape(escape));
}

inline bool ilike(std::string_view text, std::string_view pattern) {
    return like(case_folded(text), case_folded(pattern));
}

/// The same pattern with a backslash as its escape, which a change of case cannot confuse with a letter.
inline std::string with_backslash_escapes(std::string_view pattern, std::string_view escape) {
    std::string result;
    bool escaped = false;
    while (!pattern.empty()) {
        std::string_view const sign = first_code_points(pattern, 1);
        bool const is_escape = !escaped && sign == escape;
        if (is_escape || (!escaped && sign == "\\")) {
            result += '\\';
        }
        if (!is_escape) {
            result += sign;
        }
        escaped = is_escape;
        pattern.remove_prefix(sign.size());
    }
    return result;
}

inline bool ilike_escaped(std::string_view text, std::string_view pattern, std::string_view escape) {
    return matches_pattern(case_folded(text), case_folded(with_backslash_escapes(pattern, checked_escape(escape))),
                           "\\");
}

inline std::string character(std::int64_t point) {
    if (point < 0 || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) {
        fail(error_kind::value, "there is no character of the code ", std::to_string(point));
    }
    std::string text;
    append_code_point(text, static_cast<char32_t>(point));
    return text;
}

/// Reads `\\`, and `\u` with four hexadecimal digits, as SQLite writes text that has control characters.
inline std::string unescaped(std::string_view text) {
    std::string out;
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
        out += text.substr(0, at);
        std::string_view const escape = text.substr(at, text.substr(at).starts_with("\\\\") ? 2 : 6);
        std::uint16_t point = '\\';
        char const* const end = escape.data() + escape.size();
        if (escape != "\\\\"
            && (escape.size() < 6 || escape[1] != 'u' || std::from_chars(&escape[2], end, point, 16).ptr != end)) {
            fail(error_kind::value, R"(unistr takes only \\, and \u with four hexadecimal digits)");
        }
        out += character(point);
        text.remove_prefix(at + escape.size());
    }
    return out.append(text);
}

}  // namespace relalg::detail::scalar
