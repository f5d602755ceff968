#pragma once

#include <relalg/relation/pack.hpp>
#include <relalg/value/fixed_string.hpp>

#include <boost/preprocessor/repetition/repeat.hpp>

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

// The members of an aggregate struct, and their names. Boost.PFR has no names before version 1.84, takes an array for
// as many members as it has elements, and cannot be asked whether a struct is fit.
namespace relalg::detail {

#define RELALG_MOST_MEMBERS 64

inline constexpr std::size_t most_members = RELALG_MOST_MEMBERS;

template <class... Members>
[[gnu::always_inline]] constexpr pack<Members const*...> addresses_of(Members const&... members) {
    return {{{__builtin_addressof(members)}...}};
}

/// What can be said of structs with `Count` members only by writing a list of that length.
template <std::size_t Count>
struct member_list;

#define RELALG_MORE_BRACES(z, index, unused)                                                                           \
    , {}
#define RELALG_MORE_NAMES(z, index, unused) , m##index
#define RELALG_MEMBER_LIST(z, more, unused)                                                                            \
    template <>                                                                                                        \
    struct member_list<1 + (more)> {                                                                                   \
        template <class Struct, class... Values>                                                                       \
        static auto initialize(Values... values)                                                                       \
            -> decltype(Struct{{} BOOST_PP_REPEAT_##z(more, RELALG_MORE_BRACES, ), values...});                        \
                                                                                                                       \
        [[gnu::always_inline]] static constexpr auto addresses(auto const& whole) {                                    \
            auto const& [m BOOST_PP_REPEAT_##z(more, RELALG_MORE_NAMES, )] = whole;                                    \
            return detail::addresses_of(m BOOST_PP_REPEAT_##z(more, RELALG_MORE_NAMES, ));                             \
        }                                                                                                              \
    };

BOOST_PP_REPEAT(RELALG_MOST_MEMBERS, RELALG_MEMBER_LIST, )

#undef RELALG_MEMBER_LIST
#undef RELALG_MORE_NAMES
#undef RELALG_MORE_BRACES
#undef RELALG_MOST_MEMBERS

struct any_value {
    template <class T>
    operator T() const;
};

template <class Struct>
struct any_base_of {
    template <class T>
        requires std::is_base_of_v<T, Struct>
    operator T() const;
};

template <class Struct, std::size_t Count, class... More>
concept takes_braces = requires(More... more) { member_list<Count>::template initialize<Struct>(more...); };

/// Counts with `{}` for each member, which stands for a whole array too. 0 where a member does not take that.
template <class Struct, std::size_t Count = 1>
constexpr std::size_t count_by_braces() {
    if constexpr (!takes_braces<Struct, Count>) {
        return 0;
    } else if constexpr (!takes_braces<Struct, Count, any_value>) {
        return Count;
    } else if constexpr (Count == most_members) {
        return Count + 1;
    } else {
        return count_by_braces<Struct, Count + 1>();
    }
}

/// Counts with a value for each member, which suits one that has no default constructor.
template <class Struct, class... Values>
constexpr std::size_t count_by_values() {
    constexpr bool is_complete =
        requires(Values... values) { Struct{values...}; } && !requires(Values... values, any_value more) {
            Struct{values..., more};
        };
    if constexpr (is_complete || sizeof...(Values) > most_members) {
        return sizeof...(Values);
    } else {
        return count_by_values<Struct, Values..., any_value>();
    }
}

template <class Struct>
constexpr std::size_t count_members() {
    if constexpr (count_by_braces<Struct>() > 0) {
        return count_by_braces<Struct>();
    } else {
        return count_by_values<Struct>();
    }
}

template <class Struct>
inline constexpr std::size_t member_count = count_members<Struct>();

/// Storage for a Struct that is never constructed, so that its members have constant addresses.
template <class Struct>
union specimen_storage {
    constexpr specimen_storage() : none() {}
    constexpr ~specimen_storage() {}  // NOLINT(modernize-use-equals-default): that would be deleted

    char none;
    Struct whole;
};

template <class Struct>
inline specimen_storage<Struct> const specimen{};

template <class Struct>
constexpr auto specimen_addresses() {
    return member_list<member_count<Struct>>::addresses(specimen<Struct>.whole);
}

template <class Struct, std::size_t Index>
using declared_member = std::remove_cvref_t<decltype(*detail::at<Index>(specimen_addresses<Struct>()))>;

/// clang takes the address of a member as a template argument only within a class.
template <class Member>
struct member_address {
    Member const* of;
};

template <auto Address>
constexpr char const* signature_with() {
    return __PRETTY_FUNCTION__;
}

/// `price`, of a signature that ends in `{&specimen.whole.price}]`, or `{(& specimen<order>.whole.order::price)}]`.
constexpr std::string_view last_name_in(std::string_view signature) {
    signature = signature.substr(0, signature.find_last_not_of(")}]") + 1);
    return signature.substr(signature.find_last_of(".:") + 1);
}

template <class Struct, std::size_t Index>
constexpr auto name_of_member() {
    constexpr auto address = detail::at<Index>(specimen_addresses<Struct>());
    using member = declared_member<Struct, Index>;
    constexpr std::string_view name = last_name_in(signature_with<member_address<member>{address}>());
    return fixed_string<name.size() + 1>(name.data(), name.size());
}

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };

/// A first member such as a `std::any` takes what converts to a base, but also what converts to nothing.
template <class T>
concept has_base_class =
    requires(any_base_of<T> base) { T{base}; } && !requires(any_base_of<void> nothing) { T{nothing}; };

/// A bit-field, a reference or a packed member has no constant address.
template <class T>
concept plain_struct = std::is_class_v<T> && std::is_aggregate_v<T> && !tuple_like<T> && !has_base_class<T>
                       && (member_count<T> > 0) && (member_count<T> <= most_members)
                       && requires { typename std::bool_constant<(void(specimen_addresses<T>()), true)>; };

}  // namespace relalg::detail
