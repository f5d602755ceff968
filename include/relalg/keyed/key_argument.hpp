#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/reflection.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

// What `find` and its kin take for a key: one value, or a tuple with one for each of its attributes.
namespace relalg::detail {

template <class Given, class Stored>
concept compares_as_key =
    equatable<Stored, std::decay_t<Given const>> && hash_compatible<Stored, std::decay_t<Given const>>;

/// Text of any type is looked up as it is, with no copy.
template <class Stored, class Given>
    requires compares_as_key<Given, Stored> || std::convertible_to<Given const&, present_t<Stored>>
auto key_cell(Given const& given) {
    if constexpr (!compares_as_key<Given, Stored>) {
        return present_t<Stored>(given);
    } else if constexpr (std::is_array_v<Given>) {
        return detail::as_text_view(given);
    } else {
        return detail::borrow(given);
    }
}

template <nullable Stored>
std::optional<present_t<Stored>> key_cell(std::nullopt_t /*null*/) {
    return std::nullopt;
}

template <class Only, class Given>
auto key_record(heading<Only> /*key*/, Given const& given)
    -> cells<decltype(detail::key_cell<typename Only::type>(given))> {
    return detail::make_cells(detail::key_cell<typename Only::type>(given));
}

template <class... Attrs, template <class...> class Tuple, class... Parts>
    requires(sizeof...(Attrs) > 1 && sizeof...(Parts) == sizeof...(Attrs) && tuple_like<Tuple<Parts...>>)
auto key_record(heading<Attrs...> /*key*/, Tuple<Parts...> const& given)
    -> cells<decltype(detail::key_cell<typename Attrs::type>(std::declval<Parts const&>()))...> {
    return std::apply(
        [](auto const&... parts) { return detail::make_cells(detail::key_cell<typename Attrs::type>(parts)...); },
        given);
}

template <class Given, class KeyHeading>
concept key_for = requires(Given const& given) { detail::key_record(KeyHeading{}, given); };

template <class KeyHeading>
struct key_type_of;

template <class Only>
struct key_type_of<heading<Only>> : std::type_identity<typename Only::type> {};

template <class... Attrs>
struct key_type_of<heading<Attrs...>> : std::type_identity<std::tuple<typename Attrs::type...>> {};

}  // namespace relalg::detail
