#pragma once

#include <cstddef>
#include <string_view>

namespace relalg {

/// A string literal as a template argument. Compilers print it in quotes, which is how errors come to name things.
template <std::size_t N>
struct fixed_string {
    char chars[N]{};

    constexpr fixed_string(char const (&literal)[N]) : fixed_string(literal, N - 1) {}

    constexpr fixed_string(char const* text, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) {
            chars[i] = text[i];
        }
    }

    [[nodiscard]] constexpr std::string_view view() const { return {chars, N - 1}; }
};

namespace detail {

template <fixed_string Head, fixed_string Tail>
constexpr auto joined_strings() {
    fixed_string<sizeof(Head.chars) + sizeof(Tail.chars) - 1> result(Head.chars, Head.view().size());
    for (std::size_t i = 0; i < Tail.view().size(); ++i) {
        result.chars[Head.view().size() + i] = Tail.chars[i];
    }
    return result;
}

template <fixed_string Text, std::size_t Start>
constexpr auto string_from() {
    return fixed_string<sizeof(Text.chars) - Start>(Text.chars + Start, Text.view().size() - Start);
}

}  // namespace detail
}  // namespace relalg
