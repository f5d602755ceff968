#pragma once

#include <relalg/plan/builder.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/rules/unnest.hpp>

#include <utility>

namespace relalg::detail {

/// On large inputs, a set operation becomes operators that threads share: r ∪ s is δ(r ∪_all s), r ∩ s is δ(r ⋉ s),
/// and r − s is δ(r ▷ s), where NULLs match.
constexpr bool split_large_set_operation(logical_plan& plan, node*& at) {
    constexpr double fewest_rows = 50'000;
    if (at->kind != node_kind::set_operation || at->keeps_duplicates || has_unknown_size(*at)
        || row_estimator(plan, true).rows_of(*at) < fewest_rows) {
        return false;
    }
    node* rows = at;
    at->keeps_duplicates = true;
    if (at->set != set_kind::union_) {
        expr_span const left = as_set_operation(*at).reads(0);
        expr_list same = all_same(plan, columns_in(left), columns_in(as_set_operation(*at).reads(1)));
        join_kind const kind = at->set == set_kind::intersect ? join_kind::semi : join_kind::anti;
        rows = plan.add_node(node_kind::project, plan.add_join(kind, at->left, at->right, std::move(same)));
        rows->exprs = read_all(plan, columns_in(left));
        rows->columns = at->columns;
    }
    at = plan.add_node(node_kind::distinct, rows);
    return false;
}

}  // namespace relalg::detail
