#pragma once

#include <relalg/plan/access_path.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/value/fixed_string.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace relalg {
namespace detail {

enum class index_kind : std::uint8_t { key, unique, hashed, sorted };

/// Stops the compiler, with one error, at a name that the heading lacks.
template <class Found>
struct declared_position : Found {};

template <class Report>
struct declared_position<mistake<Report>> : position<0> {
    static_assert(sizeof(Report) == 0);
};

template <index_kind Kind, fixed_string... Names>
struct declares_index {
    static_assert(sizeof...(Names) > 0 && sizeof...(Names) <= most_index_attributes, "an index has 1 to 16 attributes");

    static constexpr index_kind kind = Kind;

    template <class Heading>
    using positions_in = std::index_sequence<declared_position<lookup<Heading, Names>>::index...>;

    template <class Heading>
    static constexpr std::array<std::size_t, sizeof...(Names)> positions{
        declared_position<lookup<Heading, Names>>::index...};

    template <class Heading>
    static constexpr index_shape shape_in{Kind == index_kind::sorted,
                                          Kind == index_kind::key || Kind == index_kind::unique, positions<Heading>};
};

template <class T>
concept index_declaration = std::same_as<decltype(T::kind), index_kind const>;

}  // namespace detail

/// The attributes that tell a `keyed_relation`'s rows apart. They take no NULL.
template <fixed_string... Names>
struct key : detail::declares_index<detail::index_kind::key, Names...> {};

/// No two rows have the same values here, unless one of those is NULL. It also serves look-ups.
template <fixed_string... Names>
struct unique_on : detail::declares_index<detail::index_kind::unique, Names...> {};

/// A hashed index, for equality on all these attributes.
template <fixed_string... Names>
struct index_on : detail::declares_index<detail::index_kind::hashed, Names...> {};

/// A sorted index, for equality on its first attributes, and a range or an order on the next.
template <fixed_string... Names>
struct sorted_on : detail::declares_index<detail::index_kind::sorted, Names...> {};

}  // namespace relalg
