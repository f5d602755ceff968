#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/node_views.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <cstdint>

namespace relalg::detail {

/// The greatest value of `column` that passes `conjunct`, if that is a comparison of it with a whole number.
struct bound_on_rank {
    std::int64_t most = -1;  ///< Negative where there is none.
    bool is_all = false;     ///< Whether every number from 1 to that passes.

    constexpr bound_on_rank(expr const& conjunct, column_id column) {
        for (std::size_t side = 0; conjunct.kind == expr_kind::compare && side < 2; ++side) {
            expr const& tested = *conjunct.args[side];
            expr const& bound = *conjunct.args[1 - side];
            auto const written = static_cast<comparison>(conjunct.index);
            comparison const op = side == 0 ? written : mirrored(written);
            bool const limits = op == comparison::less || op == comparison::less_equal || op == comparison::equal;
            if (limits && tested.kind == expr_kind::column && tested.index == column && bound.kind == expr_kind::literal
                && bound.type == data_type::integer && bound.integer > 0) {
                most = bound.integer - (op == comparison::less ? 1 : 0);
                is_all = op != comparison::equal || most == 1;
            }
        }
    }
};

/// σ[n <= 3](ω[row_number() → n](r)) is the top 3 of each partition, which need not all be held or sorted.
constexpr bool turn_row_number_into_top(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::restrict || at->left->kind != node_kind::window) {
        return false;
    }
    node& window = *at->left;
    if (window.columns.size() != 1 || !is_call_of(window_function::row_number, *window.exprs[0])) {
        return false;
    }
    for (std::size_t i = 0; i < at->exprs.size(); ++i) {
        if (bound_on_rank const bound(*at->exprs[i], window.columns[0]); bound.most >= 0) {
            window.kind = node_kind::top;
            window.top_rows = static_cast<std::size_t>(bound.most);
            if (bound.is_all) {
                at->exprs.erase(i);
            }
            return true;
        }
    }
    return false;
}

constexpr bool drop_unread_window(logical_plan& /*whole*/, node*& at) {
    bool const drops = at->kind == node_kind::window && at->columns.empty();
    at = drops ? at->left : at;
    return drops;
}

}  // namespace relalg::detail
