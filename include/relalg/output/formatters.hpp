#pragma once

#include <relalg/output/print.hpp>

#include <string>
#include <string_view>
#include <version>

#ifdef __cpp_lib_format
#include <format>
#endif

// Rows, views and containers print with `std::format` and with fmt as they do with `<<`. relalg never includes fmt.
namespace relalg::detail {

template <class T>
concept formatted_as_text = is_library_row<T> || printed_as_table<T>;

/// `Base` formats text, and so parses the width and the alignment.
template <formatted_as_text T, class Base>
struct text_formatter : Base {
    auto format(T const& printed, auto& context) const {
        std::string const text = detail::printed_text(printed);
        return Base::format(std::string_view(text), context);
    }
};

}  // namespace relalg::detail

#ifndef FMT_VERSION
namespace relalg {

/// What fmt looks for, from its version 10 on, where it is included later than relalg.
template <detail::formatted_as_text T>
std::string format_as(T const& printed) {
    return detail::printed_text(printed);
}

}  // namespace relalg
#endif

#ifdef __cpp_lib_format
template <relalg::detail::formatted_as_text T>
struct std::formatter<T, char> : relalg::detail::text_formatter<T, std::formatter<std::string_view>> {};

#ifdef __cpp_lib_format_ranges
template <std::ranges::input_range T>
    requires std::same_as<T, std::remove_cvref_t<T>> && relalg::detail::formatted_as_text<T>
inline constexpr std::range_format std::format_kind<T> = std::range_format::disabled;
#endif
#endif

#ifdef FMT_VERSION
FMT_BEGIN_NAMESPACE

template <relalg::detail::formatted_as_text T>
struct formatter<T, char> : relalg::detail::text_formatter<T, formatter<string_view>> {};

// These keep `<fmt/ranges.h>` from offering a second formatter.

template <class T, class Char>
struct is_range;

template <relalg::detail::formatted_as_text T>
struct is_range<T, char> : std::false_type {};

template <class T>
struct is_tuple_like;

template <relalg::detail::formatted_as_text T>
struct is_tuple_like<T> : std::false_type {};

FMT_END_NAMESPACE
#endif
