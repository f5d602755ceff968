#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// What a search for a position gives where there is none.
inline constexpr std::size_t not_found = static_cast<std::size_t>(-1);

template <std::size_t Index, class T>
struct numbered_type {};

template <class Indices, class... Ts>
struct numbered_types;

template <std::size_t... Index, class... Ts>
struct numbered_types<std::index_sequence<Index...>, Ts...> : numbered_type<Index, Ts>... {};

template <class... Ts>
struct type_list {
    static constexpr std::size_t size = sizeof...(Ts);
    using numbered = numbered_types<std::index_sequence_for<Ts...>, Ts...>;
};

template <std::size_t Index, class T>
std::type_identity<T> type_numbered(numbered_type<Index, T> const*);

/// Found by overload resolution, so that a long list costs no recursion.
template <std::size_t Index, class List>
using type_at = typename decltype(detail::type_numbered<Index>(static_cast<typename List::numbered*>(nullptr)))::type;

}  // namespace relalg::detail
