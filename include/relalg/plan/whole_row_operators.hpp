#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

// How the nodes of set operations and of division are laid out. Columns that go together have one type already.
namespace relalg::detail {

/// A subtree, and some of its columns.
struct input_columns {
    node* root = nullptr;
    column_list columns;
};

/// Gives `to` a new column like one of its left input's.
constexpr void add_column_like(plan& whole, node& to, column_id model) {
    to.exprs.push_back(whole.read(model));
    to.columns.push_back(whole.add_column(whole.columns[model]));
}

/// The columns are matched by position.
constexpr node* add_set_operation(plan& whole, set_kind kind, bool keeps_duplicates, input_columns const& left,
                                  input_columns const& right) {
    node* const operation = whole.add_node(node_kind::set_operation, left.root, right.root);
    operation->set = kind;
    operation->keeps_duplicates = keeps_duplicates;
    for (column_id const column : left.columns) {
        add_column_like(whole, *operation, column);
    }
    operation->exprs.append(read_all(whole, right.columns));
    return operation;
}

/// The rows of two projections.
constexpr node* add_union_all(plan& whole, node* left, node* right) {
    return add_set_operation(whole, set_kind::union_, true, {left, left->columns}, {right, right->columns});
}

/// `shared` are the dividend's columns that go with the divisor's. The result has a column for each of its others.
constexpr node* add_divide(plan& whole, input_columns const& dividend, column_list const& shared,
                           input_columns const& divisor) {
    node* const divide = whole.add_node(node_kind::divide, dividend.root, divisor.root);
    for (column_id const column : columns_except(dividend.columns, shared)) {
        add_column_like(whole, *divide, column);
    }
    divide->exprs.append(read_all(whole, shared));
    divide->exprs.append(read_all(whole, divisor.columns));
    return divide;
}

}  // namespace relalg::detail
