#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg::detail {

template <std::size_t Index, class T>
struct slot {
    T value;
};

template <class Indices, class... Ts>
struct slots;

template <std::size_t... Index, class... Ts>
struct slots<std::index_sequence<Index...>, Ts...> : slot<Index, Ts>... {};

/// A tuple that is an aggregate: trivially copyable where its members are, and far cheaper to compile than std::tuple.
template <class... Ts>
struct pack : slots<std::index_sequence_for<Ts...>, Ts...> {
    static constexpr std::size_t size = sizeof...(Ts);
    using indices = std::index_sequence_for<Ts...>;
};

template <class... Ts>
constexpr pack<std::decay_t<Ts>...> make_pack(Ts&&... values) {
    return {{{std::forward<Ts>(values)}...}};
}

template <std::size_t Index, class T>
constexpr T const& at(slot<Index, T> const& from) noexcept {
    return from.value;
}

template <std::size_t Index, class T>
constexpr T& at(slot<Index, T>& from) noexcept {
    return from.value;
}

/// Calls `function` with the members.
template <class Function, std::size_t... Index, class... Ts>
constexpr decltype(auto) unpack(slots<std::index_sequence<Index...>, Ts...> const& from, Function&& function) {
    return std::forward<Function>(function)(static_cast<slot<Index, Ts> const&>(from).value...);
}

template <class... As, class... Bs>
constexpr pack<As..., Bs...> operator+(pack<As...> const& a, pack<Bs...> const& b) {
    return detail::unpack(a, [&](As const&... as) {
        return detail::unpack(b, [&](Bs const&... bs) { return detail::make_pack(as..., bs...); });
    });
}

}  // namespace relalg::detail
