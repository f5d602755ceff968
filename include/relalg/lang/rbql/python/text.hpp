#pragma once

#include <relalg/lang/rbql/python/objects.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/scalar/search.hpp>
#include <relalg/value/scalar/text.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Python's functions of text, where they differ from SQL's. Positions count code points from 0, or from the end if
// they are negative.
namespace relalg::detail::python {

constexpr std::string_view strip(std::string_view text) {
    return scalar::trim_of(text, " \t\n\v\f\r\x1C\x1D\x1E\x1F\u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005"
                                 "\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000");
}

inline std::string upper(std::string_view text) {
    return scalar::replace(scalar::upper(text), "ß", "SS");
}

inline std::string repeat_reversed(std::int64_t times, std::string_view text) {
    return scalar::repeat(text, times);
}

constexpr bool occurs_in(std::string_view part, std::string_view text) {
    return scalar::find_text(text, part) != std::string_view::npos;
}

inline std::string_view character_at(std::string_view text, std::int64_t index) {
    std::int64_t const size = scalar::length(text);
    if (index < -size || index >= size) {
        fail(error_kind::value, "the index ", str(index), " is out of range for ", shown(text));
    }
    return scalar::substring(text, index < 0 ? index : index + 1, 1);
}

/// The position that `bound` means in text of `size` code points, kept between `lowest` and `lowest + size`.
inline std::int64_t slice_bound(object bound, std::int64_t size, std::int64_t lowest, std::int64_t if_none) {
    if (is_none(bound)) {
        return if_none;
    }
    if (!serves_as(kind_of(bound), data_type::integer)) {
        fail(error_kind::type, "a position must be an int, not ", shown(bound));
    }
    auto const position = as<std::int64_t>(bound);
    return std::clamp(position < 0 ? position + size : position, lowest, lowest + size);
}

inline std::string_view slice(std::string_view text, object start, object stop) {
    std::int64_t const size = scalar::length(text);
    std::int64_t const first = slice_bound(start, size, 0, 0);
    return scalar::substring(text, first + 1, std::max<std::int64_t>(slice_bound(stop, size, 0, size) - first, 0));
}

inline std::string slice_in_steps(std::string_view text, object start, object stop, std::int64_t step) {
    if (step == 0) {
        fail(error_kind::value, "the step of a slice cannot be 0");
    }
    std::int64_t const size = scalar::length(text);
    std::string run;
    if (step > 0) {
        run = slice(text, start, stop);
    } else {
        run = scalar::reverse(
            slice(text, slice_bound(stop, size, -1, -1) + 1, slice_bound(start, size, -1, size - 1) + 1));
    }
    std::string picked;
    std::int64_t position = 0;
    for (std::size_t at = 0; at < run.size(); at = next_code_point(run, at)) {
        if (position++ % step == 0) {
            picked.append(run, at, next_code_point(run, at) - at);
        }
    }
    return picked;
}

/// −1 where `part` does not occur.
constexpr std::int64_t find(std::string_view text, std::string_view part) {
    return scalar::position_of(text, part) - 1;
}

inline std::int64_t find_between(std::string_view text, std::string_view part, std::int64_t start, std::int64_t stop) {
    std::int64_t const size = scalar::length(text);
    std::int64_t const first = start > size ? start : slice_bound(start, size, 0, 0);
    std::int64_t const found = first > slice_bound(stop, size, 0, size) ? -1 : find(slice(text, start, stop), part);
    return found < 0 ? -1 : first + found;
}

inline std::int64_t find_from(std::string_view text, std::string_view part, std::int64_t start) {
    return find_between(text, part, start, scalar::length(text));
}

/// `Test` is that of a start or an end.
template <auto Test>
bool has_end_between(std::string_view text, std::string_view end, std::int64_t start, std::int64_t stop) {
    return find_between(text, end, start, stop) >= 0 && Test(slice(text, start, stop), end);
}

template <auto Test>
bool has_end_from(std::string_view text, std::string_view end, std::int64_t start) {
    return has_end_between<Test>(text, end, start, scalar::length(text));
}

inline std::size_t size_with_some_replaced(std::string_view text, std::string_view from, std::string_view to,
                                           std::int64_t most) {
    return scalar::size_after_replacing(text, from, to, static_cast<std::size_t>(most));
}

/// Replaces the first `most` occurrences, or all if that is negative. Empty text occurs around every character.
inline std::string replace_some(std::string_view text, std::string_view from, std::string_view to, std::int64_t most) {
    std::string result;
    for (std::size_t at = scalar::find_text(text, from); most != 0 && at != std::string_view::npos;
         most -= most > 0 ? 1 : 0) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
        at = scalar::find_text(text, from, from.empty() ? next_code_point(text, 0) : 0);
    }
    return result.append(text);
}

inline std::string replace(std::string_view text, std::string_view from, std::string_view to) {
    return replace_some(text, from, to, -1);
}

constexpr bool is_utf8(std::string_view text) {
    while (!text.empty() && valid_code_point_size(text) > 0) {
        text.remove_prefix(valid_code_point_size(text));
    }
    return text.empty();
}

/// Text from outside a file or a query, which must be UTF-8 to be packed. None passes.
inline object checked_text(object text) {
    if (!is_none(text) && !is_utf8(as<std::string_view>(text))) {
        fail(error_kind::value, "a function gave text that is not UTF-8");
    }
    return text;
}

}  // namespace relalg::detail::python

namespace relalg::detail::scalar {

template <>
inline constexpr auto result_size<python::repeat_reversed> =
    [](std::int64_t times, std::string_view text) { return repeated_size(text, times); };

template <>
inline constexpr auto result_size<python::replace_some> = python::size_with_some_replaced;

template <>
inline constexpr auto result_size<python::replace> =
    [](std::string_view text, std::string_view from, std::string_view to) {
        return python::size_with_some_replaced(text, from, to, -1);
    };

}  // namespace relalg::detail::scalar
