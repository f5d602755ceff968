#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/expression/operations.hpp>
#include <relalg/value/decimal.hpp>

#include <type_traits>

// A constant double is exact where it meets a decimal: `"price"_c * 1.19` is a decimal, as it is in SQL. So is
// arithmetic on such constants and integers, as in `"count"_c * 1.1 * "price"_c`.
namespace relalg::detail {

template <class Expression, class Scope>
concept gives_real = typed_as<result_t<Expression, Scope>, data_type::real>;

/// A double only for want of a decimal beside it. Such an expression has `evaluate_exactly`.
template <class Expression, class Scope>
concept may_be_exact = gives_real<Expression, Scope> && Expression::template has_exact_form<Scope>();

template <class Expression, class Scope>
using exact_result_t =
    std::conditional_t<gives_real<Expression, Scope>, nullable_as_any_t<decimal, result_t<Expression, Scope>>,
                       result_t<Expression, Scope>>;

/// Whether Op gives a decimal once its doubles are read exactly.
template <class Op, class Scope, class... Operands>
concept exact_on =
    (gives_real<Operands, Scope> || ...) && ((!gives_real<Operands, Scope> || may_be_exact<Operands, Scope>)&&...)
    && typed_as<typename decltype(Op::template result<exact_result_t<Operands, Scope>...>())::type, data_type::decimal>;

template <class Operand>
struct exact_operand : expression_tag {
    Operand const* inner;

    template <class Scope>
    static constexpr typed<exact_result_t<Operand, Scope>> check() {
        return {Operand::template check<Scope>().needs | footprint{.may_fail = true, .is_costly = true}};
    }

    template <class Scope>
    [[nodiscard]] auto evaluate(auto const& record) const {
        return inner->template evaluate_exactly<Scope>(record);
    }
};

template <class Scope, expression Operand>
constexpr decltype(auto) read_exactly(Operand const& operand) {
    if constexpr (gives_real<Operand, Scope>) {
        return exact_operand<Operand>{{}, &operand};
    } else {
        return operand;
    }
}

}  // namespace relalg::detail
