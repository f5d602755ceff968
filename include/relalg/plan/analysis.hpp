#pragma once

#include <relalg/plan/literal.hpp>
#include <relalg/plan/node_views.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/decimal_encoding.hpp>
#include <relalg/value/scalar/function_table.hpp>
#include <relalg/value/scalar/operator_table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Questions about plans that binders and rules share.
namespace relalg::detail {

constexpr void append_reads(expr const& e, column_list& out) {
    if (e.kind == expr_kind::column) {
        out.add_once(e.index);
    }
    for (expr const* const arg : e.args) {
        append_reads(*arg, out);
    }
}

constexpr bool reads_only(expr const& e, column_list const& columns) {
    if (e.kind == expr_kind::column) {
        return columns.contains(e.index);
    }
    bool only = true;
    for (expr const* const arg : e.args) {
        only = only && reads_only(*arg, columns);
    }
    return only;
}

constexpr bool reads_any(expr const& e, column_list const& columns) {
    bool any = e.kind == expr_kind::column && columns.contains(e.index);
    for (expr const* const arg : e.args) {
        any = any || reads_any(*arg, columns);
    }
    return any;
}

constexpr bool is_constant(expr const& e) {
    bool constant = e.kind != expr_kind::column && e.kind != expr_kind::user_call && e.kind != expr_kind::aggregate
                    && e.kind != expr_kind::window_call;
    for (expr const* const arg : e.args) {
        constant = constant && is_constant(*arg);
    }
    return constant;
}

/// `none` unless `e` is a call of a built-in function that is written as a sign or a keyword.
constexpr scalar_op operator_of(expr const& e) {
    return e.kind == expr_kind::call ? find_operator(e.text, e.args.size()).op : scalar_op::none;
}

/// Whether `e` calls a C++ function of the whole row, which has no name.
constexpr bool is_lambda(expr const& e) {
    return e.kind == expr_kind::opaque || (e.kind == expr_kind::user_call && e.text == lambda_name);
}

/// False for a user's aggregate.
constexpr bool is_aggregate_of(aggregate_class kind, expr const& e) {
    return e.kind == expr_kind::aggregate && e.index < aggregates::size && aggregate_signatures[e.index].kind == kind;
}

constexpr bool is_call_of(window_function function, expr const& e) {
    return e.kind == expr_kind::window_call && e.index == static_cast<std::size_t>(function);
}

/// Whether an aggregate's result can depend on the order of its rows.
constexpr bool depends_on_order(expr const& call) {
    return call.kind == expr_kind::aggregate
           && (call.index >= aggregates::size || depends_on_order(aggregate_signatures[call.index].kind));
}

/// Whether `e` converts a `from` to a `to`. A cast is the function that has the name of its result's type.
constexpr bool is_cast(expr const& e, data_type from, data_type to) {
    return e.kind == expr_kind::call && e.text == type_name(to) && e.args.size() == 1
           && kind_of(e.args[0]->type) == from;
}

/// Whether evaluating `e` can raise an error. If so it must stay behind its guards, as `1 / n` must in `n <> 0 AND 1 /
/// n > 0`.
constexpr bool may_fail(expr const& e) {
    bool fails = e.kind == expr_kind::user_call || (e.kind == expr_kind::call && e.index == not_found);
    fails =
        fails
        || (is_aggregate_of(aggregate_class::sum, e) && is_exact_number(e.type) && !is_narrow_decimal(e.args[0]->type));
    if (is_call_of(window_function::ntile, e) || is_call_of(window_function::nth_value, e)) {
        fails = e.args.back()->integer <= 0;
    }
    if (e.kind == expr_kind::call && !fails) {
        failure const when = function_signatures[e.index].fails;
        // Dividing the lowest integer by −1 overflows, so only a positive divisor is safe.
        bool const safe_divisor = when == failure::by_divisor && e.args[1]->integer > 0;
        bool const safe_length = when == failure::by_length && e.args[2]->integer > 0;
        bool const has_room = (when == failure::past_18_digits || when == failure::past_38_digits) && e.digits > 0;
        fails = when != failure::never && !safe_divisor && !safe_length && !has_room;
    }
    for (expr const* const arg : e.args) {
        fails = fails || may_fail(*arg);
    }
    return fails;
}

constexpr bool calls_user_code(expr const& e) {
    bool calls = e.kind == expr_kind::user_call || (e.kind == expr_kind::aggregate && e.index >= aggregates::size);
    for (expr const* const arg : e.args) {
        calls = calls || calls_user_code(*arg);
    }
    return calls;
}

/// What is left of `budget` once each part of `e` has taken 1, a shared part as often as it occurs. It stops at 0.
constexpr std::size_t left_after(expr const& e, std::size_t budget) {
    budget -= budget > 0 ? 1 : 0;
    for (std::size_t i = 0; i < e.args.size() && budget > 0; ++i) {
        budget = left_after(*e.args[i], budget);
    }
    return budget;
}

constexpr bool has_more_parts_than(expr const& e, std::size_t most) {
    return left_after(e, most + 1) == 0;
}

/// Whether a rule may put definitions in place of columns. Doing so at level after level could double `e` each time.
constexpr bool is_worth_substituting(expr const& e) {
    return !has_more_parts_than(e, 2000);
}

constexpr bool same_expr(expr const& a, expr const& b) {
    bool same = a.kind == b.kind && a.type == b.type && a.index == b.index && a.integer == b.integer
                && a.distinct == b.distinct && a.args.size() == b.args.size() && a.text == b.text;
    if (same && (a.kind == expr_kind::aggregate || a.kind == expr_kind::window_call)) {
        same = frame_of(a) == frame_of(b)
               && std::equal(a.orders.begin(), a.orders.end(), b.orders.begin(), b.orders.end());
    }
    for (std::size_t i = 0; same && i < a.args.size(); ++i) {
        same = a.args[i] == b.args[i] || same_expr(*a.args[i], *b.args[i]);
    }
    return same;
}

constexpr bool is_equality(expr const& e) {
    return e.kind == expr_kind::compare && e.index == static_cast<std::size_t>(comparison::equal);
}

constexpr bool is_inequality(expr const& e) {
    return e.kind == expr_kind::compare && !is_equality(e)
           && e.index != static_cast<std::size_t>(comparison::not_equal);
}

constexpr bool has_conjuncts(node const& at) {
    return traits_of(at.kind).has_conjuncts;
}

constexpr void append_conjuncts(expr const* condition, expr_list& out) {
    if (condition->kind != expr_kind::conjunction) {
        out.push_back(condition);
        return;
    }
    for (expr const* const arg : condition->args) {
        append_conjuncts(arg, out);
    }
}

/// A copy of `e` with new arguments, or `e` itself where `change` leaves them all.
template <class Change>
constexpr expr const* with_each_arg(logical_plan& plan, expr const* e, Change change) {
    expr* copy = nullptr;
    for (std::size_t i = 0; i < e->args.size(); ++i) {
        expr const* const changed = change(e->args[i]);
        if (changed != e->args[i]) {
            if (copy == nullptr) {
                copy = plan.add_expr(e->kind, e->type);
                *copy = *e;
            }
            copy->args[i] = changed;
        }
    }
    return copy != nullptr ? copy : e;
}

/// `e` with each of `columns` replaced by its definition.
constexpr expr const* substituted(logical_plan& plan, expr const* e, column_list const& columns,
                                  expr_span definitions) {
    if (e->kind == expr_kind::column) {
        std::size_t const found = columns.find(e->index);
        return found == not_found ? e : definitions[found];
    }
    return with_each_arg(plan, e, [&](expr const* arg) { return substituted(plan, arg, columns, definitions); });
}

/// Calls `visit` with a reference to each of the node's own expressions.
template <class Node, class Visit>
constexpr void for_each_expr(Node& at, Visit visit) {
    for (auto& e : at.exprs) {
        visit(e);
    }
    if (at.test != nullptr) {
        visit(at.test);
    }
    if (at.guard != nullptr) {
        visit(at.guard);
    }
}

/// Calls `visit` with each node of a subtree, inputs first.
template <class Node, class Visit>
[[gnu::noinline]] constexpr void for_each_node(Node& at, Visit&& visit) {
    if (at.left != nullptr) {
        for_each_node<Node>(*at.left, visit);
    }
    if (at.right != nullptr) {
        for_each_node<Node>(*at.right, visit);
    }
    visit(at);
}

/// Calls `visit` with each node of a plan, those of shared subtrees among them.
template <class Visit>
void for_each_node_of(logical_plan const& plan, Visit const& visit) {
    for (node* const subtree : plan.shared) {
        for_each_node(*subtree, visit);
    }
    for_each_node(*plan.root, visit);
}

constexpr bool subtree_may_fail(node const& subtree) {
    bool fails = false;
    for_each_node(subtree, [&](node const& at) {
        fails = fails || (at.kind == node_kind::join && counts_matches(at.join));
        for_each_expr(at, [&](expr const* e) { fails = fails || may_fail(*e); });
    });
    return fails;
}

constexpr bool has_node_of(node_kind kind, node const& subtree) {
    bool found = false;
    for_each_node(subtree, [&](node const& at) { found = found || at.kind == kind; });
    return found;
}

/// Whether a subtree is sure to give the same rows in each round of a recursion.
constexpr bool reads_only_tables(node const& subtree) {
    return !has_node_of(node_kind::working_table, subtree) && !has_node_of(node_kind::shared, subtree);
}

/// Those of `columns` that are not among `others`.
constexpr column_list columns_except(column_list const& columns, column_list const& others) {
    column_list rest;
    for (column_id const column : columns) {
        if (!others.contains(column)) {
            rest.push_back(column);
        }
    }
    return rest;
}

/// The columns that a subtree reads and does not define: those of an enclosing query.
constexpr column_list free_columns(node const& subtree) {
    column_list read;
    column_list defined;
    for_each_node(subtree, [&](node const& at) {
        for_each_expr(at, [&](expr const* e) { append_reads(*e, read); });
        defined.append(at.columns);
    });
    return columns_except(read, defined);
}

/// Those of `columns` that are also among `others`.
constexpr column_list common_columns(column_list const& columns, column_list const& others) {
    column_list common;
    for (column_id const column : columns) {
        if (others.contains(column)) {
            common.push_back(column);
        }
    }
    return common;
}

constexpr expr_list read_all(logical_plan& plan, column_list const& columns) {
    expr_list reads;
    for (column_id const column : columns) {
        reads.push_back(plan.read(column));
    }
    return reads;
}

/// Takes the last `count` expressions out of a list.
constexpr expr_list take_last(expr_list& from, std::size_t count) {
    expr_list taken;
    for (expr const* const e : expr_span(from).last(count)) {
        taken.push_back(e);
    }
    from.truncate(from.size() - count);
    return taken;
}

}  // namespace relalg::detail
