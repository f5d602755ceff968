#pragma once

#include <relalg/plan/rules/disjunctions.hpp>
#include <relalg/plan/rules/lift_correlation.hpp>
#include <relalg/plan/rules/order_joins.hpp>
#include <relalg/plan/rules/prune_columns.hpp>
#include <relalg/plan/rules/push_conditions.hpp>
#include <relalg/plan/rules/set_operations.hpp>
#include <relalg/plan/rules/shared_conditions.hpp>
#include <relalg/plan/rules/tidy.hpp>
#include <relalg/plan/rules/unnest.hpp>
#include <relalg/plan/rules/windows.hpp>
#include <relalg/plan/tree.hpp>

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>

// The driver. It owns the order of the rules and the walk over the tree.
namespace relalg::detail {

/// Rewrites the subtree at a node. Returns true to have the rules of its phase tried again on what now stands there.
using rule = bool (*)(logical_plan& plan, node*& at);

/// Applies each rule on the driver's behalf, in order to see what it does.
class rule_watcher {
public:
    virtual bool apply(rule applied, logical_plan& plan, node*& at) = 0;

protected:
    ~rule_watcher() = default;
};

constexpr void apply_downwards(logical_plan& plan, node*& at, std::span<rule const> rules, rule_watcher* watcher) {
    rule const* const first = rules.data();
    for (rule const *next = first, *const end = first + rules.size(); next != end;) {
        bool const again = watcher == nullptr ? (*next)(plan, at) : watcher->apply(*next, plan, at);
        next = again ? first : next + 1;
    }
    if (at->left != nullptr) {
        apply_downwards(plan, at->left, rules, watcher);
    }
    if (at->right != nullptr) {
        apply_downwards(plan, at->right, rules, watcher);
    }
}

/// Applies rules from the root down, also in shared subtrees, among them any that the rules add.
constexpr void run_phase(logical_plan& plan, std::span<rule const> rules, rule_watcher* watcher) {
    apply_downwards(plan, plan.root, rules, watcher);
    for (std::size_t i = 0; i < plan.shared.size(); ++i) {
        node* root = plan.shared[i];
        apply_downwards(plan, root, rules, watcher);
        plan.shared[i] = root;
    }
}

constexpr void run_phase(logical_plan& plan, std::initializer_list<rule> rules, rule_watcher* watcher = nullptr) {
    run_phase(plan, std::span(rules), watcher);
}

constexpr void unnest_subqueries(logical_plan& plan, rule_watcher* watcher = nullptr) {
    run_phase(plan, {split_conditions, push_below_subquery, strip_tested_input, lift_correlation, unnest}, watcher);
}

inline constexpr rule pushing_rules[] = {split_conditions,    simplify_outer_join, turn_product_into_join,
                                         push_below_join,     push_below_unary,    turn_row_number_into_top,
                                         push_join_conditions};

/// Subqueries become joins, and conditions move down.
constexpr void normalize(logical_plan& plan, rule_watcher* watcher = nullptr) {
    unnest_subqueries(plan, watcher);
    run_phase(plan, std::span(pushing_rules), watcher);
}

/// A subtree is nearly always read by later ones, so they go first. Each takes a walk over the whole plan.
inline void push_into_shared_subtrees(logical_plan& plan, rule_watcher* watcher) {
    constexpr std::size_t most_subtrees = 100;
    for (std::size_t i = plan.shared.size() <= most_subtrees ? plan.shared.size() : 0; i-- > 0;) {
        node const* const before = plan.shared[i];
        node*& root = plan.shared[i];
        watcher == nullptr ? restrict_shared_subtree(plan, root) : watcher->apply(restrict_shared_subtree, plan, root);
        if (root != before) {
            apply_downwards(plan, root, pushing_rules, watcher);
        }
    }
}

/// For a plan that becomes typed views. Sizes are unknown, and the C++ compiler drops unread columns itself.
constexpr void optimize_for_views(logical_plan& plan) {
    normalize(plan);
    run_phase(plan, {avoid_products, drop_redundant_projection});
}

/// Whether no condition has anywhere to move, as in a statement by key, which should not pay for trying.
constexpr bool is_filtered_source(node const& at) {
    if (at.kind == node_kind::project) {
        return is_filtered_source(*at.left);
    }
    node const& source = at.kind == node_kind::restrict ? *at.left : at;
    return source.kind == node_kind::scan || source.kind == node_kind::values;
}

/// For the engine, before sizes are known. Folding comes first, since a folded constant cannot fail and so may move,
/// and again after the rewriting, which can make constants.
inline void optimize_by_rules(logical_plan& plan, rule fold_constants, rule_watcher* watcher) {
    run_phase(plan, {fold_constants, factor_disjunctions, imply_from_disjunctions}, watcher);
    if (is_filtered_source(*plan.root)) {
        return run_phase(plan, {split_conditions}, watcher);
    }
    normalize(plan, watcher);
    push_into_shared_subtrees(plan, watcher);
    run_phase(plan, {fold_constants, split_conditions}, watcher);
}

/// For the engine, once the plan has its statistics.
constexpr void optimize_by_cost(logical_plan& plan, rule_watcher* watcher) {
    run_phase(plan, {split_large_set_operation, order_joins_by_size}, watcher);
    run_phase(plan, {prune_columns}, watcher);
    run_phase(plan, {drop_unread_window, drop_redundant_projection, sort_only_top_rows, run_small_side_first}, watcher);
}

}  // namespace relalg::detail
