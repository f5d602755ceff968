#pragma once

#include <relalg/maintain/group.hpp>
#include <relalg/maintain/join.hpp>
#include <relalg/maintain/linear.hpp>
#include <relalg/maintain/sets.hpp>
#include <relalg/ops/divide.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// Division by counting: the candidates that have as many of the divisor's rows as there are.
template <class Left, class Right, std::size_t... Shared, std::size_t... Own>
class circuit<divide_node<Left, Right, std::index_sequence<Shared...>, std::index_sequence<Own...>>>
    : public unordered_circuit {
    using node_type = divide_node<Left, Right, std::index_sequence<Shared...>, std::index_sequence<Own...>>;
    using tally = attr<"", std::int64_t>;
    static constexpr std::size_t width = heading_t<Left>::width;

    template <class Heading, class Input, class Keys, class Call>
    static auto counted(view<Input> input, Keys keys, Call call) {
        return detail::make_view<group_node<Input, Heading, Keys, Call>>(std::move(input), keys,
                                                                         detail::make_pack(call));
    }

    template <std::size_t... Index>
    static auto by_counting(node_type const& at, std::index_sequence<Index...> /*of the divisor*/) {
        auto const required = distinct_op::make(at.right);
        auto const flag = detail::make_pack(detail::as_operand(true));
        using flagged =
            extend_node<node_for<decltype(required)>, heading<attr<"", bool>>, std::remove_const_t<decltype(flag)>>;
        auto const pairs = detail::make_join<join_kind::left>(
            distinct_op::make(at.left), detail::make_view<flagged>(required, flag),
            detail::make_operation<and_op>(detail::make_operation<match_op<expr_kind::same>>(
                attribute_at<Shared>{}, attribute_at<width + Index>{})...));
        auto const met = counted<heading<attr_at<heading_t<Left>, Own>..., tally>>(
            pairs, pack<attribute_at<Own>...>{}, count(attribute_at<width + sizeof...(Index)>{}));
        return detail::make_join<join_kind::semi>(
            met, counted<heading<tally>>(required, pack<>{}, count()),
            detail::make_operation<compare_op<comparison::equal>>(attribute_at<sizeof...(Own)>{},
                                                                  attribute_at<sizeof...(Own) + 1>{}));
    }

    using quotient = decltype(by_counting(std::declval<node_type>(), positions_of<heading_t<Right>>{}));

public:
    using key = std::make_index_sequence<sizeof...(Own)>;

    circuit(node_type const& at, dependent& owner)
        : quotient_(by_counting(at, positions_of<heading_t<Right>>{})), counting_(node_of(quotient_), owner) {}

    void step(auto const& emit) {
        counting_.step([&](auto const& record, weight change, unranked none) {
            emit(detail::keep_at(record, key{}), change, none);
        });
    }

    void settle(bool keeps) noexcept { counting_.settle(keeps); }

private:
    quotient quotient_;
    circuit_of<node_for<quotient>> counting_;
};

}  // namespace relalg::detail
