#pragma once

#include <relalg/relation/relation.hpp>

#include <cstddef>
#include <utility>

namespace relalg::test {

template <std::size_t Index>
constexpr auto column_name() {
    constexpr char text[] = {'c', static_cast<char>('0' + Index / 10), static_cast<char>('0' + Index % 10), '\0'};
    return fixed_string(text);
}

template <std::size_t... Index>
relation<attr<column_name<Index>(), int>...> relation_of_columns(std::index_sequence<Index...>);

/// A relation of up to a hundred `int`s, named c00, c01 and so on.
template <std::size_t Width>
using wide_relation = decltype(relation_of_columns(std::make_index_sequence<Width>{}));

}  // namespace relalg::test
