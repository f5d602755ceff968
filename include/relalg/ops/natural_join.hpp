#pragma once

#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/relation/alignment.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace relalg::detail {

struct for_joining {
    static constexpr fixed_string operation = "natural join";

    template <class Own, class Other>
    static constexpr bool allows = equatable<Own, Other>;
};

/// A join on the attributes that both sides have. Each of those appears once, in its place on the left.
template <join_kind Kind, class Left, class Right>
class natural_join {
    using left_heading = heading_t<Left>;
    using right_heading = heading_t<Right>;

public:
    static auto make(view<Left> left, view<Right> right) {
        return make(std::move(left), std::move(right), positions_partnered<left_heading, right_heading, true>{});
    }

private:
    template <std::size_t Index>
    using partner = decltype(checked_partner<for_joining, left_heading, Index, right_heading>());

    template <std::size_t Index>
    using right_attribute = attribute_at<left_heading::width + Index>;

    template <std::size_t... Common>
    static auto make(view<Left> left, view<Right> right, std::index_sequence<Common...> /*common*/) {
        if constexpr (sizeof...(Common) == 0 && left_heading::width > 0 && right_heading::width > 0) {
            return mistake<no_shared_name_write_a_condition_or_product>{};
        } else if constexpr (any_mistaken<partner<Common>...>) {
            return first_mistake<partner<Common>...>();
        } else {
            auto const condition = detail::make_operation<and_op>(detail::make_operation<compare_op<comparison::equal>>(
                attribute_at<Common>{}, right_attribute<partner<Common>::index>{})...);
            auto joined = detail::make_join<Kind>(std::move(left), std::move(right), condition, joined_on::names);
            if constexpr (only_tests(Kind) || mistaken<decltype(joined)>) {
                return joined;
            } else {
                return merge(std::move(joined), positions_of<left_heading>{},
                             positions_partnered<right_heading, left_heading, false>{});
            }
        }
    }

    /// A common attribute is read from a side that is there, so padding never makes it NULL.
    template <std::size_t Index>
    static auto merged() {
        if constexpr (!pads_left(Kind) || mistaken<partner<Index>>) {
            return attribute_at<Index>{};
        } else if constexpr (Kind == join_kind::right) {
            return right_attribute<partner<Index>::index>{};
        } else {
            using a = type_in<left_heading, Index>;
            using b = type_in<right_heading, partner<Index>::index>;
            return detail::make_operation<store_as_op<nullable_as_any_t<common_t<a, b>, a, b>>>(
                detail::make_operation<coalesce_op>(attribute_at<Index>{}, right_attribute<partner<Index>::index>{}));
        }
    }

    template <class Joined, std::size_t... FromLeft, std::size_t... FromRight>
    static auto merge(view<Joined> joined, std::index_sequence<FromLeft...> /*left*/,
                      std::index_sequence<FromRight...> /*right*/) {
        using result = heading<
            attr<attr_at<left_heading, FromLeft>::name, result_t<decltype(merged<FromLeft>()), scope_of<Joined>>>...,
            attr_at<heading_t<Joined>, left_heading::width + FromRight>...>;
        return detail::make_projection<result, projection::implied>(std::move(joined), merged<FromLeft>()...,
                                                                    right_attribute<FromRight>{}...);
    }
};

}  // namespace relalg::detail
