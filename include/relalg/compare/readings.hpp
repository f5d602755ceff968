#pragma once

#include <relalg/compare/schema_model.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

// Other ways in which a query could fairly be run. A difference that all of them show does not rest on any.
namespace relalg::detail::compare {

enum class reading : std::uint8_t {
    as_written,
    ties_ascending,   ///< Rows whose order is left open come by their values.
    ties_descending,  ///< They come the other way round.
    nulls_reversed,   ///< NULL sorts at the other end.
    lenient,          ///< As in SQLite, LIKE ignores case and a scalar subquery gives its first row.
};

/// The sort in whose order a node's rows come, or null.
inline node const* sort_of(node const& at) {
    return traits_of(at.kind).keeps_order ? sort_of(*at.left) : at.kind == node_kind::sort ? &at : nullptr;
}

inline bool is_sorted(node const& at) {
    return sort_of(at) != nullptr;
}

/// Whether a node gives `rownum()`.
inline bool numbers_shared_rows(node const& at) {
    return at.kind == node_kind::shared && at.positions.contains(not_found);
}

/// Whether a node's rows, and not only their order, can depend on the order of an input.
inline bool picks_by_order(node const& at) {
    auto const is_sensitive = [](expr const* call) { return depends_on_order(*call); };
    return at.kind == node_kind::limit || at.kind == node_kind::window || at.kind == node_kind::top
           || numbers_shared_rows(at) || (at.kind == node_kind::join && is_asof(at.join))
           || (at.kind == node_kind::group && std::ranges::any_of(as_group(at).aggregates(), is_sensitive));
}

/// Whether all that depends on an order among these nodes is windows that number rows, by which no row is dropped.
inline bool only_numbers_by_order(std::span<node const* const> nodes) {
    auto const numbers_rows = [](expr const* call) {
        return call->kind == expr_kind::window_call && !picks_a_row(static_cast<window_function>(call->index));
    };
    return std::ranges::all_of(nodes, [&](node const* at) {
        if (at->kind == node_kind::window) {
            return std::ranges::all_of(as_window(*at).calls(), numbers_rows);
        }
        bool const keeps_rows = at->kind == node_kind::project || at->kind == node_kind::sort;
        return keeps_rows
               || (!picks_by_order(*at) && !has_node_of(node_kind::window, *at) && at->kind != node_kind::shared);
    });
}

/// The input on whose order a node that `picks_by_order` depends.
inline node*& ordered_input(logical_plan& plan, node& at) {
    return at.kind == node_kind::shared ? plan.shared[at.subtree] : at.kind == node_kind::join ? at.right : at.left;
}

inline void break_ties(logical_plan& plan, bool descending) {
    auto const add_keys = [&](node& sort) {
        for (column_id const column : outputs(sort)) {
            if (plan.columns[column].type != data_type::null) {
                sort.exprs.push_back(plan.read(column));
                sort.orders.push_back(sort_order::with_default_nulls(descending));
            }
        }
    };
    std::vector<node**> unsorted{&plan.root};
    for_each_node_of(plan, [&](node& at) {
        if (at.kind == node_kind::sort) {
            add_keys(at);
        } else if (picks_by_order(at)) {
            unsorted.push_back(&ordered_input(plan, at));
        }
    });
    for (node** const input : unsorted) {
        if (!is_sorted(**input)) {
            node& sort = *plan.add_node(node_kind::sort, *input);
            add_keys(sort);
            *input = sort.exprs.empty() ? *input : &sort;
        }
    }
}

inline void reverse_nulls(logical_plan& plan) {
    for_each_node_of(plan, [](node& at) {
        for (sort_order& order : at.orders) {
            order.nulls_first = !order.nulls_first;
        }
    });
}

inline expr const* with_like_ignoring_case(logical_plan& plan, expr const* e) {
    e = with_each_arg(plan, e, [&](expr const* arg) { return with_like_ignoring_case(plan, arg); });
    if (operator_of(*e) != scalar_op::like) {
        return e;
    }
    diagnostics faults;
    return typed_builder(plan, faults, {}).call("ilike", e->args);
}

inline void make_lenient(logical_plan& plan) {
    for_each_node_of(plan, [&](node& at) {
        for_each_expr(at, [&](expr const*& e) { e = with_like_ignoring_case(plan, e); });
        if (at.kind == node_kind::join && at.join == join_kind::single && at.exprs.empty()) {
            at.right = plan.add_node(node_kind::limit, at.right);
            at.right->exprs = {plan.integer(1), plan.integer(0)};
        }
    });
}

/// The plan is bound, and not yet optimized.
inline void read_as(reading way, logical_plan& plan) {
    if (way == reading::lenient) {
        make_lenient(plan);
    } else if (way == reading::nulls_reversed) {
        reverse_nulls(plan);
    } else if (way != reading::as_written) {
        break_ties(plan, way == reading::ties_descending);
    }
}

}  // namespace relalg::detail::compare
