#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail {

/// Moves the conditions that read `outer` columns up out of a subtree, where they are all that does.
class correlation_lifter {
public:
    constexpr explicit correlation_lifter(column_list outer) : outer_(std::move(outer)) {}

    [[nodiscard]] constexpr bool can_lift(node const& from) const {
        if (!is_correlated(from)) {
            return true;
        }
        if (from.kind == node_kind::restrict) {
            return can_lift(*from.left);
        }
        if (from.kind != node_kind::join || pads_left(from.join)) {
            return false;
        }
        if (from.join == join_kind::inner && !from.dependent) {
            return can_lift(*from.left) && can_lift(*from.right);
        }
        // Any other join would then see the rows that a lifted condition was guarding it from.
        bool stays = !is_correlated(*from.right) && from.join != join_kind::single && !subtree_may_fail(*from.right);
        for_each_expr(from, [&](expr const* e) { stays = stays && !reads_any(*e, outer_) && !may_fail(*e); });
        return stays && can_lift(*from.left);
    }

    /// A condition that may fail is lifted together with the earlier conditions, which may guard it.
    constexpr void lift(node& from, expr_list& lifted) const {
        if (!is_correlated(from)) {
            return;
        }
        lift(*from.left, lifted);
        if (from.right != nullptr) {
            lift(*from.right, lifted);
        }
        for (expr const* const conjunct : std::exchange(from.exprs, {})) {
            bool const goes = reads_any(*conjunct, outer_) || (!lifted.empty() && may_fail(*conjunct));
            (goes ? lifted : from.exprs).push_back(conjunct);
        }
    }

private:
    [[nodiscard]] constexpr bool is_correlated(node const& subtree) const {
        bool found = false;
        for_each_node(subtree, [&](node const& at) {
            for_each_expr(at, [&](expr const* e) { found = found || reads_any(*e, outer_); });
        });
        return found;
    }

    column_list outer_;
};

/// A join that only tests for a match needs no projection, order or distinctness on its right.
constexpr bool strip_tested_input(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::join || !at->dependent || !only_tests(at->join)) {
        return false;
    }
    node const& top = *at->right;
    if (top.kind != node_kind::project && top.kind != node_kind::distinct && top.kind != node_kind::sort) {
        return false;
    }
    bool is_small = true;
    for_each_expr(*at, [&](expr const* e) { is_small = is_small && is_worth_substituting(*e); });
    if (!is_small) {
        return false;
    }
    for_each_expr(*at, [&](expr const*& e) { e = substituted(plan, e, top.columns, top.exprs); });
    at->right = top.left;
    return true;
}

/// The common kind of subquery, whose correlation is all in its WHERE, becomes a join on those conditions.
constexpr bool lift_correlation(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::join || !at->dependent || (at->guard != nullptr && subtree_may_fail(*at->right))) {
        return false;
    }
    correlation_lifter const lifter(outputs(*at->left));
    if (!lifter.can_lift(*at->right)) {
        return false;
    }
    expr_list conjuncts;
    if (expr const* const guard = std::exchange(at->guard, nullptr)) {
        conjuncts.push_back(guard);
    }
    lifter.lift(*at->right, conjuncts);
    conjuncts.append(at->exprs);
    at->exprs = std::move(conjuncts);
    at->dependent = false;
    at->right_guards = true;
    return true;
}

}  // namespace relalg::detail
