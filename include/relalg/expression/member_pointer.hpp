#pragma once

#include <relalg/expression/attribute.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/relation/reflection.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// The positions of a plain struct's members of one type.
template <class Struct, class Member, std::size_t Next = 0, std::size_t... Found>
constexpr auto members_of_type() {
    if constexpr (Next == member_count<Struct>) {
        return std::index_sequence<Found...>{};
    } else if constexpr (std::is_same_v<declared_member<Struct, Next>, Member>) {
        return members_of_type<Struct, Member, Next + 1, Found..., Next>();
    } else {
        return members_of_type<Struct, Member, Next + 1, Found...>();
    }
}

/// `&order::price`, which stands for `"price"_c`. Its type does not say which member it is, so the compiler checks all
/// those of that type that the row has, and the program picks one.
template <class Struct, class Member>
class member_attribute : public expression_members<member_attribute<Struct, Member>> {
    using candidates = decltype(members_of_type<Struct, Member>());

    template <std::size_t Index>
    using candidate = attribute<attr_at<heading_of<Struct>, Index>::name>;

public:
    static constexpr fixed_string subject = "";

    explicit member_attribute(Member const Struct::*pointer) : index_(index_of(pointer, candidates{})) {}

    template <class Scope>
    static constexpr auto check() {
        return check_each<Scope>(candidates{});
    }

    template <class Scope>
    [[nodiscard]] auto evaluate(auto const& record) const {
        return evaluate_one<result_t<member_attribute, Scope>, Scope>(record, candidates{});
    }

    expr const* describe(describer auto& into, auto input) const {
        return into.add_attribute(name(), find_name(input.names, name()));
    }

private:
    [[nodiscard]] std::string_view name() const { return heading_of<Struct>::names[index_]; }

    template <std::size_t... Index>
    static std::size_t index_of(Member const Struct::*pointer, std::index_sequence<Index...> /*candidates*/) {
        Member const* const address = __builtin_addressof(specimen<Struct>.whole.*pointer);
        return ((detail::at<Index>(specimen_addresses<Struct>()) == address ? Index : 0) + ...);
    }

    template <class Scope, std::size_t First, std::size_t... Rest>
    static constexpr auto check_each(std::index_sequence<First, Rest...> /*candidates*/) {
        auto const own = candidate<First>::template check<Scope>();
        if constexpr (sizeof...(Rest) == 0) {
            return own;
        } else {
            return either(own, check_each<Scope>(std::index_sequence<Rest...>{}));
        }
    }

    /// A candidate that the row lacks is an error only if it is the one.
    template <class A, class B>
    static constexpr auto either(A a, B b) {
        if constexpr (mistaken<A> && mistaken<B>) {
            return a;
        } else if constexpr (mistaken<A>) {
            return either(b, a);
        } else if constexpr (mistaken<B>) {
            return A{a.needs | footprint{.may_fail = true}};
        } else {
            using own = typename A::type;
            using other = typename B::type;
            return typed<nullable_as_any_t<common_t<own, other>, own, other>>{a.needs | b.needs};
        }
    }

    template <class Result, class Scope, std::size_t First, std::size_t... Rest>
    Result evaluate_one(auto const& record, std::index_sequence<First, Rest...> /*candidates*/) const {
        if constexpr (!mistaken<checked<candidate<First>, Scope>>) {
            if (index_ == First) {
                return detail::as_declared<Result>(candidate<First>{}.template evaluate<Scope>(record));
            }
        }
        if constexpr (sizeof...(Rest) > 0) {
            return evaluate_one<Result, Scope>(record, std::index_sequence<Rest...>{});
        } else {
            fail(error_kind::name, "a member pointer stands for \"", name(), "\", which these rows lack or have twice");
        }
    }

    std::size_t index_;
};

}  // namespace relalg::detail
