#pragma once

#include <relalg/plan/tree.hpp>

namespace relalg::detail {

inline node* copy_subtree(node const* from, logical_plan& into) {
    if (from == nullptr) {
        return nullptr;
    }
    node* const copy = into.add_node(from->kind);
    *copy = *from;
    copy->left = copy_subtree(from->left, into);
    copy->right = copy_subtree(from->right, into);
    return copy;
}

/// Gives a plan nodes of its own, which rules may change. Expressions and text stay those of `from`.
inline void copy_plan(logical_plan const& from, logical_plan& into) {
    into.root = copy_subtree(from.root, into);
    into.shared = {};
    for (node const* const subtree : from.shared) {
        into.shared.push_back(copy_subtree(subtree, into));
    }
    into.result = from.result;
    into.result_heading = from.result_heading;
    into.columns = from.columns;
}

}  // namespace relalg::detail
