#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

// The steps that every front end builds a plan with. A front end resolves the names, and hands over columns.
namespace relalg::detail {

/// A subtree, and some of its columns.
struct input_columns {
    node* root = nullptr;
    column_list columns;
};

/// One row with no columns: the input of a SELECT without FROM.
constexpr node* add_empty_row(logical_plan& plan) {
    node* const values = plan.add_node(node_kind::values);
    values->rows = 1;
    return values;
}

/// A reader of a shared subtree's `sources`, with new columns.
constexpr node* read_shared(logical_plan& plan, std::size_t subtree, column_list const& sources) {
    node* const reader = plan.add_node(node_kind::shared);
    reader->subtree = subtree;
    reader->positions = sources.ids();
    for (column_id const source : sources) {
        reader->columns.push_back(plan.add_column(plan.columns[source]));
    }
    return reader;
}

/// A projection that passes on `columns`. More can be defined in it.
constexpr node* add_projection(logical_plan& plan, node* input, column_list const& columns,
                               project_style style = project_style::select) {
    node* const project = plan.add_node(node_kind::project, input);
    project->style = style;
    for (column_id const column : columns) {
        plan.pass(*project, column);
    }
    return project;
}

/// Two columns that a natural join equates, and the name of the one that they become.
struct common_column {
    column_id left = 0;
    column_id right = 0;
    std::string_view name;
};

/// Makes `join` a natural join. Returns its new root, with one column for each of `common`, which is read from a side
/// that is never padded. A full join has no such side, and gets a projection that computes the column. That projection
/// passes on the two halves only with `keeps_halves`.
constexpr input_columns make_natural(logical_plan& plan, typed_builder types, node& join,
                                     list<common_column> const& common, bool keeps_halves) {
    join.natural = true;
    input_columns merged{&join, {}};
    column_list on_left;
    column_list on_right;
    for (common_column const& pair : common) {
        join.exprs.push_back(types.compare(comparison::equal, plan.read(pair.left), plan.read(pair.right)));
        on_left.push_back(pair.left);
        on_right.push_back(pair.right);
    }
    if (join.join != join_kind::full || common.empty()) {
        merged.columns.append(join.join == join_kind::right ? on_right : on_left);
        return merged;
    }
    merged.root = add_projection(plan, &join, {}, project_style::merge);
    list<column_id> computed = on_left.ids();
    for (column_id const column : outputs(join)) {
        std::size_t const i = on_left.find(column);
        if (keeps_halves || (i == not_found && !on_right.contains(column))) {
            plan.pass(*merged.root, column);
        }
        if (i != not_found) {
            computed[i] =
                plan.define(*merged.root, types.coalesce(read_all(plan, {column, on_right[i]})), common[i].name);
        }
    }
    merged.columns = column_list(computed);
    return merged;
}

/// Takes out of an as-of join's conjuncts the one inequality between its sides, as its `test`.
constexpr void choose_nearest(typed_builder types, node& join) {
    column_list const left = outputs(*join.left);
    column_list const right = outputs(*join.right);
    auto const spans = [&](expr const& a, expr const& b) {
        return reads_any(a, left) && reads_only(a, left) && reads_any(b, right) && reads_only(b, right);
    };
    std::size_t found = 0;
    for (expr const* const e : std::exchange(join.exprs, {})) {
        if (is_inequality(*e) && (spans(*e->args[0], *e->args[1]) || spans(*e->args[1], *e->args[0]))) {
            join.test = e;
            ++found;
        } else {
            join.exprs.push_back(e);
        }
    }
    if (found != 1) {
        types.fail(error_kind::type, {"an as-of join needs exactly one inequality between its two sides"});
    }
}

/// A column's value, for choosing a type. A text literal also fits a date, so this looks at what defines the column.
constexpr expr const* value_in(logical_plan& plan, node const& root, column_id column) {
    if (root.kind == node_kind::project) {
        expr const* const definition = root.exprs[root.columns.find(column)];
        if (definition->kind == expr_kind::literal) {
            return definition;
        }
    }
    return plan.read(column);
}

/// The columns with the `wanted` types, to which they widen. It adds a projection only if some type differs.
constexpr input_columns with_types(logical_plan& plan, typed_builder types, input_columns const& input,
                                   list<data_type> const& wanted) {
    input_columns result{plan.add_node(node_kind::project, input.root), {}};
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        column_id const column = input.columns[i];
        column_info const old = plan.columns[column];
        if (old.type == wanted[i]) {
            result.columns.push_back(plan.pass(*result.root, column));
        } else {
            expr const* const converted = types.widened(value_in(plan, *input.root, column), wanted[i]);
            result.columns.push_back(plan.define(*result.root, converted, old.name));
            plan.columns[result.columns.back()].qualifier = old.qualifier;
        }
    }
    result.root = result.columns == input.columns ? input.root : result.root;
    return result;
}

/// Gives column `i` of `all` and column `partners[i]` of `other` one type, converting either.
constexpr void unify_types(logical_plan& plan, typed_builder types, input_columns& all, input_columns& other,
                           list<std::size_t> const& partners) {
    list<data_type> own_types;
    list<data_type> other_types;
    for (column_id const column : other.columns) {
        other_types.push_back(plan.columns[column].type);
    }
    for (std::size_t i = 0; i < partners.size(); ++i) {
        own_types.push_back(types.common_type(read_all(plan, {all.columns[i], other.columns[partners[i]]}), "mix"));
        other_types[partners[i]] = own_types.back();
    }
    all = with_types(plan, types, all, own_types);
    other = with_types(plan, types, other, other_types);
}

constexpr column_list columns_at(column_list const& columns, list<std::size_t> const& positions) {
    column_list picked;
    for (std::size_t const position : positions) {
        picked.push_back(columns[position]);
    }
    return picked;
}

/// The type of a recursion's column that was `before`, once its step gives a `common` one. Each round may add places,
/// as `balance * 1.05` does. Then no scale is fixed.
constexpr data_type type_in_recursion(data_type before, data_type common) {
    bool const outgrows = before == data_type::decimal || (is_decimal(before) && scale_of(common) != scale_of(before));
    return is_decimal(common) && outgrows ? data_type::decimal : common;
}

/// Gives `to` a new column like one of its left input's.
constexpr void add_column_like(logical_plan& plan, node& to, column_id model) {
    to.exprs.push_back(plan.read(model));
    to.columns.push_back(plan.add_column(plan.columns[model]));
    plan.columns.back().digits = 0;  // Another input may have longer numbers.
}

/// The columns are matched by position, and have the same types.
constexpr node* add_set_operation(logical_plan& plan, set_kind kind, bool keeps_duplicates, input_columns const& left,
                                  input_columns const& right) {
    node* const operation = plan.add_node(node_kind::set_operation, left.root, right.root);
    operation->set = kind;
    operation->keeps_duplicates = keeps_duplicates;
    for (column_id const column : left.columns) {
        add_column_like(plan, *operation, column);
    }
    operation->exprs.append(read_all(plan, right.columns));
    return operation;
}

/// The rows of two projections.
constexpr node* add_union_all(logical_plan& plan, node* left, node* right) {
    return add_set_operation(plan, set_kind::union_, true, {left, left->columns}, {right, right->columns});
}

/// As above, where left column `i` goes with right column `partners[i]` and either may need converting.
constexpr node* add_set_operation(logical_plan& plan, typed_builder types, set_kind kind, bool keeps_duplicates,
                                  input_columns left, input_columns right, list<std::size_t> const& partners) {
    unify_types(plan, types, left, right, partners);
    return add_set_operation(plan, kind, keeps_duplicates, left, {right.root, columns_at(right.columns, partners)});
}

/// The divisor's column `i` goes with the dividend's column `partners[i]`. The result has the dividend's others.
constexpr node* add_divide(logical_plan& plan, typed_builder types, input_columns dividend, input_columns divisor,
                           list<std::size_t> const& partners) {
    unify_types(plan, types, divisor, dividend, partners);
    column_list const matched = columns_at(dividend.columns, partners);
    node* const divide = plan.add_node(node_kind::divide, dividend.root, divisor.root);
    for (column_id const column : columns_except(dividend.columns, matched)) {
        add_column_like(plan, *divide, column);
    }
    divide->exprs.append(read_all(plan, matched));
    divide->exprs.append(read_all(plan, divisor.columns));
    return divide;
}

}  // namespace relalg::detail
