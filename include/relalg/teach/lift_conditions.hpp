#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/names.hpp>

#include <algorithm>
#include <utility>

// The optimizer may leave a condition in the middle of what is drawn as one operator. These rules lift it above that
// operator.
namespace relalg::detail::teach {

/// Whether a δ over the node is a part of it, to someone who thinks in sets.
inline bool is_one_with_distinct(node const& at) {
    return at.kind == node_kind::scan || at.kind == node_kind::values
           || (at.kind == node_kind::project && at.style == project_style::select);
}

inline void lift_over_merge(node*& at) {
    if (at->style != project_style::merge || at->left->kind != node_kind::restrict) {
        return;
    }
    if (std::ranges::all_of(at->left->exprs, [&](expr const* e) { return reads_only(*e, at->columns); })) {
        node* const merge = std::exchange(at, at->left);
        merge->left = std::exchange(at->left, merge);
    }
}

inline void lift_over_distinct(node*& at) {
    if (at->kind != node_kind::distinct) {
        return;
    }
    lift_over_merge(at->left);
    if (at->left->kind != node_kind::restrict) {
        return;
    }
    node** below = &at->left;
    while ((*below)->kind == node_kind::restrict) {
        below = &(*below)->left;
    }
    if (is_one_with_distinct(**below) || (*below)->join == join_kind::full || (*below)->style == project_style::merge) {
        node* const distinct = std::exchange(at, at->left);
        distinct->left = std::exchange(*below, distinct);
    }
}

/// A natural join's own conditions equate columns of one name.
inline void lift_out_of_natural_join(logical_plan& plan, node*& at) {
    if (!at->natural || at->join != join_kind::inner) {
        return;
    }
    auto const is_own = [&](expr const& e) {
        return is_equality(e) && e.args[0]->kind == expr_kind::column && e.args[1]->kind == expr_kind::column
               && bare_name(plan.columns[e.args[0]->index].name) == bare_name(plan.columns[e.args[1]->index].name);
    };
    expr_list others;
    expr_list own;
    for (expr const* const conjunct : at->exprs) {
        (others.empty() && is_own(*conjunct) ? own : others).push_back(conjunct);
    }
    if (!own.empty()) {
        at->exprs = std::move(own);
        at = plan.add_restrict(at, std::move(others));
    }
}

}  // namespace relalg::detail::teach
