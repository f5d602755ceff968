#pragma once

#include <relalg/expression/expression.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <utility>

namespace relalg {
namespace detail {

template <class Input, class Condition>
struct restrict_node : filter_stage<restrict_node<Input, Condition>, Input> {
    static constexpr bool is_set = Input::is_set;
    view<Input> input;
    Condition condition;

    [[nodiscard]] auto start() const {
        return [this](record_t<Input> const& record) { return detail::holds<scope_of<Input>>(condition, record); };
    }

    node* describe(describer auto& into) const {
        node* const described = into.add_node(node_kind::restrict, detail::describe_view(into, input));
        described->exprs.push_back(condition.describe(into, heading_t<Input>{}));
        return described;
    }
};

struct restrict_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, class Condition>
    static auto make(view<Input> input, Condition&& condition) {
        using outcome = decltype(check_condition<expression_t<Condition>, scope_of<Input>>());
        if constexpr (mistaken<outcome>) {
            return outcome{};
        } else {
            return detail::make_view<restrict_node<Input, expression_t<Condition>>>(
                std::move(input), detail::as_expression(std::forward<Condition>(condition)));
        }
    }
};

}  // namespace detail

/// σ: the rows for which a condition is true. `restrict(r, "pay"_c > 70)`, or `restrict(r, lambda)`.
inline constexpr detail::eager_operator<detail::restrict_op> restrict {};

namespace views {
inline constexpr detail::lazy_operator<detail::restrict_op> restrict {};
}

}  // namespace relalg
