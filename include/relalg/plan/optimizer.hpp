#pragma once

#include <relalg/plan/rules/disjunctions.hpp>
#include <relalg/plan/rules/lift_correlation.hpp>
#include <relalg/plan/rules/order_joins.hpp>
#include <relalg/plan/rules/prune_columns.hpp>
#include <relalg/plan/rules/push_conditions.hpp>
#include <relalg/plan/rules/tidy.hpp>
#include <relalg/plan/rules/unnest.hpp>
#include <relalg/plan/tree.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>

// The driver. It owns the order of the rules and the walk over the tree.
namespace relalg::detail {

/// Rewrites the subtree at a node. Returns true to have the rules of its phase tried again on what now stands there.
using rule = bool (*)(plan& whole, node*& at);

constexpr void apply_downwards(plan& whole, node*& at, std::initializer_list<rule> rules) {
    for (rule const* next = rules.begin(); next != rules.end();) {
        next = (*next)(whole, at) ? rules.begin() : next + 1;
    }
    if (at->left != nullptr) {
        apply_downwards(whole, at->left, rules);
    }
    if (at->right != nullptr) {
        apply_downwards(whole, at->right, rules);
    }
}

/// Applies rules from the root down, also in shared subtrees, among them any that the rules add.
constexpr void run_phase(plan& whole, std::initializer_list<rule> rules) {
    apply_downwards(whole, whole.root, rules);
    for (std::size_t i = 0; i < whole.shared.size(); ++i) {
        node* root = whole.shared[i];
        apply_downwards(whole, root, rules);
        whole.shared[i] = root;
    }
}

/// Subqueries become joins, and conditions move down.
constexpr void normalize(plan& whole) {
    run_phase(whole, {split_conditions, push_below_subquery, strip_tested_input, lift_correlation, unnest});
    run_phase(whole, {split_conditions, simplify_outer_join, turn_product_into_join, push_below_join, push_below_unary,
                      push_join_conditions});
}

/// For a plan that becomes typed views. Sizes are unknown, and the C++ compiler drops unread columns itself.
constexpr void optimize_for_views(plan& whole) {
    normalize(whole);
    run_phase(whole, {avoid_products, drop_redundant_projection});
}

/// For a plan that the engine runs. Folding comes first, since a folded constant cannot fail and so may move, and again
/// after the rewriting, which can make constants. `measure` notes what the tables hold, for the rules that go by size.
template <std::invocable<plan&> Measure>
constexpr void optimize_for_engine(plan& whole, rule fold_constants, Measure measure) {
    run_phase(whole, {fold_constants, factor_disjunctions, imply_from_disjunctions});
    normalize(whole);
    run_phase(whole, {fold_constants, split_conditions});
    measure(whole);
    run_phase(whole, {order_joins_by_size});
    column_pruner(whole).run();
    run_phase(whole, {drop_redundant_projection, sort_only_top_rows, run_small_side_first});
}

}  // namespace relalg::detail
