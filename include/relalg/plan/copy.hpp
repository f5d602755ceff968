#pragma once

#include <relalg/plan/analysis.hpp>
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

/// Copies a subtree within its plan, with new ids for the columns that it defines.
class subtree_cloner {
public:
    constexpr explicit subtree_cloner(logical_plan& plan) : plan_(plan) {}

    constexpr node* clone(node const& from) {
        node& copy = *plan_.add_node(from.kind) = from;
        copy.left = from.left != nullptr ? clone(*from.left) : nullptr;
        copy.right = from.right != nullptr ? clone(*from.right) : nullptr;
        for_each_expr(copy, [&](expr const*& e) { e = translated(e); });
        copy.columns = renamed(from.columns);
        copy.partition = renamed(from.partition);
        return &copy;
    }

    /// An expression over the original, as one over the copy.
    constexpr expr const* translated(expr const* e) { return substituted(plan_, e, old_, new_); }

private:
    constexpr column_list renamed(column_list const& columns) {
        column_list result;
        for (column_id const column : columns) {
            if (!old_.contains(column)) {
                old_.push_back(column);
                new_.push_back(plan_.read(plan_.add_column(plan_.columns[column])));
            }
            result.push_back(new_[old_.find(column)]->index);
        }
        return result;
    }

    logical_plan& plan_;
    column_list old_;
    expr_list new_;
};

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
