#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <utility>

// Any dependent join becomes a plain one, by the method of Neumann and Kemper's "Unnesting Arbitrary Queries". The
// domain is the set of values that the subquery's outer columns take. The subquery is rewritten to answer for the whole
// domain at once, carrying a copy of those columns, and is then joined back on them.
namespace relalg::detail {

constexpr expr_list all_same(logical_plan& plan, column_list const& a, column_list const& b) {
    expr_list conjuncts;
    for (std::size_t i = 0; i < a.size(); ++i) {
        conjuncts.push_back(plan.add_expr(expr_kind::same, data_type::boolean, {plan.read(a[i]), plan.read(b[i])}));
    }
    return conjuncts;
}

class domain_pusher {
public:
    /// `domain` is a shared subtree, whose columns `values` stand for `outer`.
    constexpr domain_pusher(logical_plan& plan, column_list outer, std::size_t domain, column_list values, bool guarded)
        : plan_(plan), outer_(std::move(outer)), domain_(domain), values_(std::move(values)), guarded_(guarded) {}

    /// Rewrites a subtree to answer for the whole domain. Returns its columns that say for which value a row is.
    constexpr column_list push(node*& at) {
        if (!is_correlated(*at)) {
            return multiply(at);
        }
        switch (at->kind) {
        case node_kind::values: return push_into_values(at);
        case node_kind::join: return push_into_join(at);
        case node_kind::set_operation: return push_into_set_operation(*at);
        case node_kind::recursion: return push_into_recursion(*at);
        case node_kind::group: return group_by_domain(at, push_below(*at));
        case node_kind::project: return push_into_project(*at);
        case node_kind::limit: return push_into_limit(*at);
        case node_kind::window:
        case node_kind::top: return push_into_window(*at);
        case node_kind::restrict:
        case node_kind::distinct:
        case node_kind::sort: return push_below(*at);
        case node_kind::scan:  // The sources have no expressions, and no language has both division and subqueries.
        case node_kind::shared:
        case node_kind::working_table:
        case node_kind::divide: break;
        }
        fail(error_kind::unsupported, "this operator cannot read an enclosing query's columns");
    }

private:
    [[nodiscard]] constexpr bool is_correlated(node const& subtree) const {
        return !common_columns(free_columns(subtree), outer_).empty();
    }

    constexpr node* read_domain() { return read_shared(plan_, domain_, values_); }

    /// With the domain on the left, an empty one means that the right side never runs.
    constexpr column_list multiply(node*& at) {
        at = plan_.add_join(join_kind::inner, read_domain(), at);
        at->settled = guarded_;
        at->right_guards = true;
        return at->left->columns;
    }

    constexpr void redirect(node& at, column_list const& copies) {
        expr_list const reads = read_all(plan_, copies);
        for_each_expr(at, [&](expr const*& e) { e = substituted(plan_, e, outer_, reads); });
    }

    /// Rewrites the input of an operator, which then reads the domain's columns from there.
    constexpr column_list push_below(node& at) {
        column_list copies = push(at.left);
        redirect(at, copies);
        return copies;
    }

    constexpr column_list push_into_project(node& project) {
        column_list copies = push_below(project);
        for (column_id const copy : copies) {
            plan_.pass(project, copy);
        }
        return copies;
    }

    constexpr column_list push_into_limit(node& limit) {
        column_list copies = push_below(limit);
        limit.partition.append(copies);
        return copies;
    }

    constexpr column_list push_into_window(node& window) {
        column_list copies = push_below(window);
        for (column_id const copy : copies) {
            window.exprs.insert(window.columns.size(), plan_.read(copy));
        }
        return copies;
    }

    constexpr column_list push_into_values(node*& at) {
        node const& values = *at;
        at = as_projections(values, 0, values.rows);
        at->columns = values.columns;
        return push(at);
    }

    /// A union of one projection for each of these rows. Halving keeps it shallow.
    constexpr node* as_projections(node const& values, std::size_t first, std::size_t count) {
        if (count > 1) {
            node* const earlier = as_projections(values, first, count / 2);
            return add_union_all(plan_, earlier, as_projections(values, first + count / 2, count - count / 2));
        }
        node* const project = plan_.add_node(node_kind::project, add_empty_row(plan_));
        for (std::size_t i = 0; i < values.columns.size(); ++i) {
            plan_.define(*project, as_values(values).row(first)[i], plan_.columns[values.columns[i]].name);
        }
        return project;
    }

    /// Each row carries its value of the domain, and a round reads only the rows of its own value.
    constexpr column_list push_into_recursion(node& recursion) {
        for_each_node(*recursion.right, [&](node& at) {
            if (at.kind != node_kind::working_table || at.recursion != recursion.recursion) {
                return;
            }
            column_list carried;
            for (column_id const column : outer_) {
                at.positions.push_back(at.positions.size());
                carried.push_back(plan_.add_column(plan_.columns[column]));
            }
            at.columns.append(carried);
            node* const table = plan_.add_node(node_kind::working_table);
            *table = at;
            at = *plan_.add_node(node_kind::restrict, table);
            at.exprs = all_same(plan_, outer_, carried);
        });
        return push_into_set_operation(recursion);
    }

    /// A group with no keys has a row even for a value of the domain that has no input, in which a count is 0.
    constexpr column_list group_by_domain(node*& at, column_list const& copies) {
        node& group = *at;
        expr_list const exprs = std::exchange(group.exprs, read_all(plan_, copies));
        column_list const columns = std::exchange(group.columns, copies);
        bool const had_keys = std::exchange(group.key_count, group.key_count + copies.size()) > 0;
        if (had_keys) {
            group.exprs.append(exprs);
            group.columns.append(columns);
            return copies;
        }
        node* const domain = read_domain();
        at = plan_.add_node(node_kind::project,
                            plan_.add_join(join_kind::left, domain, &group, all_same(plan_, domain->columns, copies)));
        for (std::size_t i = 0; i < exprs.size(); ++i) {
            expr const* value = plan_.read(plan_.define(group, exprs[i], plan_.columns[columns[i]].name));
            if (is_aggregate_of(aggregate_class::count, *exprs[i])) {
                value = plan_.add_expr(expr_kind::coalesce, value->type, {value, plan_.integer(0)});
            }
            at->exprs.push_back(value);
            at->columns.push_back(columns[i]);
        }
        for (column_id const column : domain->columns) {
            plan_.pass(*at, column);
        }
        return domain->columns;
    }

    constexpr column_list push_into_set_operation(node& at) {
        column_list const left = push(at.left);
        column_list const right = push(at.right);
        expr_list reads;
        for (std::size_t side = 0; side < 2; ++side) {
            reads.append(read_all(plan_, columns_in(as_set_operation(at).reads(side))));
            reads.append(read_all(plan_, side == 0 ? left : right));
        }
        at.exprs = std::move(reads);
        column_list copies;
        for (column_id const column : left) {
            copies.push_back(plan_.add_column(plan_.columns[column]));
        }
        at.columns.append(copies);
        return copies;
    }

    /// A correlated right side comes to depend on the left one instead, and is unnested in its turn.
    constexpr column_list push_into_join(node*& at) {
        if (at->join == join_kind::full) {
            return push_into_full_join(at);
        }
        bool const only_right = at->join == join_kind::inner && !at->dependent && !is_correlated(*at->left);
        if (at->join == join_kind::right || only_right) {
            std::swap(at->left, at->right);
            at->join = only_right ? join_kind::inner : join_kind::left;
        }
        // The domain must stay on the left, where it keeps a right side that may fail from running.
        at->settled = at->settled || (guarded_ && subtree_may_fail(*at->right));
        column_list copies = push_below(*at);
        if (is_correlated(*at->right)) {
            for_each_node(*at->right, [&](node& inner) { redirect(inner, copies); });
            at->dependent = true;
        }
        return copies;
    }

    constexpr column_list push_into_full_join(node*& at) {
        column_list const left = push(at->left);
        column_list const right = push(at->right);
        redirect(*at, left);
        expr_list conjuncts = all_same(plan_, left, right);
        conjuncts.append(at->exprs);
        at->exprs = std::move(conjuncts);

        at = add_projection(plan_, at, outputs(*at));
        column_list copies;
        for (std::size_t i = 0; i < left.size(); ++i) {
            column_info const column = plan_.columns[left[i]];
            expr_list const halves{plan_.read(left[i]), plan_.read(right[i])};
            copies.push_back(plan_.define(*at, plan_.add_expr(expr_kind::coalesce, column.type, halves), column.name));
        }
        return copies;
    }

    logical_plan& plan_;
    column_list outer_;
    std::size_t domain_;
    column_list values_;
    bool guarded_;
};

constexpr bool unnest(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::join || !at->dependent) {
        return false;
    }
    node& join = *at;
    expr const* const guard = std::exchange(join.guard, nullptr);
    column_list const left_columns = outputs(*join.left);
    column_list const outer = common_columns(free_columns(*join.right), left_columns);

    // The left side is needed twice: for the join, and for the domain.
    std::size_t const left = plan.shared.size();
    plan.shared.push_back(std::exchange(join.left, plan.add_node(node_kind::shared)));
    join.left->subtree = left;
    join.left->columns = left_columns;
    join.left->positions = left_columns.ids();

    node* const rows = read_shared(plan, left, left_columns);
    expr_list guards;
    expr_list conjuncts;
    if (guard != nullptr) {
        conjuncts.push_back(guard);
        guards.push_back(substituted(plan, guard, left_columns, read_all(plan, rows->columns)));
    }
    node* const values = plan.add_node(node_kind::project, plan.add_restrict(rows, std::move(guards)));
    for (column_id const column : outer) {
        plan.pass(*values, rows->columns[left_columns.find(column)]);
    }
    plan.shared.push_back(plan.add_node(node_kind::distinct, values));

    column_list const copies = domain_pusher(plan, outer, left + 1, values->columns, guard != nullptr).push(join.right);
    conjuncts.append(all_same(plan, outer, copies));
    conjuncts.append(join.exprs);
    join.exprs = std::move(conjuncts);
    join.dependent = false;
    return true;
}

}  // namespace relalg::detail
