#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <utility>

// Rules that move conditions towards the scans, one operator at a time. A condition that may fail never overtakes an
// earlier one, which may be its guard.
namespace relalg::detail {

/// Removes and returns the conjuncts that `fits` accepts and that may be tested before the rest. `guarded` says that
/// another condition precedes them all.
template <class Fits>
constexpr expr_list take_movable(expr_list& conjuncts, bool guarded, Fits fits) {
    expr_list taken;
    std::size_t kept = 0;
    for (expr const* const conjunct : conjuncts) {
        bool const overtakes = guarded || kept > 0;
        if (fits(*conjunct) && (!overtakes || !may_fail(*conjunct))) {
            taken.push_back(conjunct);
        } else {
            conjuncts[kept++] = conjunct;
        }
    }
    conjuncts.truncate(kept);
    return taken;
}

/// Restricts `input` by the conjuncts that read only its columns. Returns whether there were any.
constexpr bool push_to(logical_plan& plan, node*& input, expr_list& conjuncts, bool guarded) {
    if (conjuncts.empty()) {
        return false;
    }
    column_list const available = outputs(*input);
    expr_list taken = take_movable(conjuncts, guarded, [&](expr const& e) { return reads_only(e, available); });
    bool const any = !taken.empty();
    input = plan.add_restrict(input, std::move(taken));
    return any;
}

/// σ[a AND b](r) is σ[a, b](r), and σ[b](σ[a](r)) is too.
constexpr bool split_conditions(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::restrict) {
        return false;
    }
    if (at->left->kind == node_kind::restrict || at->exprs.empty()) {
        for (expr const* const conjunct : at->exprs) {
            append_conjuncts(conjunct, at->left->exprs);
        }
        at = at->left;
        return true;
    }
    return false;
}

/// σ[c](r × s) is r ⋈[c] s.
constexpr bool turn_product_into_join(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::restrict || at->left->kind != node_kind::join || at->left->join != join_kind::inner) {
        return false;
    }
    at->left->exprs.append(at->exprs);
    at = at->left;
    return true;
}

/// Whether `e` is NULL, or at least not true, whenever all of `columns` are NULL.
constexpr bool is_null_without(expr const& e, column_list const& columns) {
    bool found = e.kind == expr_kind::column && columns.contains(e.index);
    bool const strict = e.kind == expr_kind::compare || e.kind == expr_kind::call;
    for (std::size_t i = 0; i < e.args.size() && (strict || (e.kind == expr_kind::in_list && i == 0)); ++i) {
        found = found || is_null_without(*e.args[i], columns);
    }
    return found;
}

/// A condition that drops all of an outer join's padded rows makes the padding pointless.
constexpr bool simplify_outer_join(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::restrict || at->left->kind != node_kind::join || at->left->join == join_kind::single) {
        return false;
    }
    node& join = *at->left;
    auto const survives = [&](node const& side) {
        column_list const columns = outputs(side);
        bool kept = true;
        for (expr const* const conjunct : at->exprs) {
            kept = kept && !is_null_without(*conjunct, columns);
        }
        return kept;
    };
    if (pads_right(join.join) && !survives(*join.right)) {
        join.join = join.join == join_kind::full ? join_kind::right
                    : is_asof(join.join)         ? join_kind::asof
                                                 : join_kind::inner;
        return true;
    }
    if (pads_left(join.join) && !survives(*join.left)) {
        join.join = join.join == join_kind::full ? join_kind::left : join_kind::inner;
        return true;
    }
    return false;
}

/// A condition on a join's result can go to a side that is never padded.
constexpr bool push_below_join(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::restrict || at->left->kind != node_kind::join) {
        return false;
    }
    node& join = *at->left;
    bool const filters = join.join == join_kind::semi || join.join == join_kind::anti;
    if (join.join == join_kind::right) {
        return push_to(plan, join.right, at->exprs, false);
    }
    // A strict join checks every left row, also those that the condition drops.
    return join.join != join_kind::full && join.join != join_kind::strict
           && push_to(plan, join.left, at->exprs, filters);
}

/// Unnesting stores a subquery's outer rows, after which no condition can reach them. So this rule runs before
/// unnesting.
constexpr bool push_below_subquery(logical_plan& plan, node*& at) {
    return at->kind == node_kind::restrict && at->left->dependent && push_below_join(plan, at);
}

/// A join's own condition can go to a side whose unmatched rows are dropped anyway.
constexpr bool push_join_conditions(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::join) {
        return false;
    }
    join_kind const kind = at->join;
    bool const drops_left = kind == join_kind::inner || kind == join_kind::semi || kind == join_kind::right;
    bool const to_left = drops_left && push_to(plan, at->left, at->exprs, at->right_guards);
    // Both sides are served in one call. Of `r.n <> 0 AND 1 / s.n > 0`, the division must stay once its guard has moved
    // to r, and a later call could not tell that it had one.
    if (!pads_left(kind)) {
        push_to(plan, at->right, at->exprs, to_left);
    }
    return false;
}

/// The conditions, in terms of the `count` expressions that define `columns`, that can go below their definitions.
constexpr expr_list take_defined(logical_plan& plan, expr_list& conjuncts, node const& definer, std::size_t count) {
    column_list plain;
    for (std::size_t i = 0; i < count; ++i) {
        if (is_worth_substituting(*definer.exprs[i]) && !may_fail(*definer.exprs[i])) {
            plain.push_back(definer.columns[i]);
        }
    }
    expr_list taken =
        take_movable(conjuncts, false, [&](expr const& e) { return is_worth_substituting(e) && reads_only(e, plain); });
    for (expr const*& conjunct : taken) {
        conjunct = substituted(plan, conjunct, definer.columns, definer.exprs);
    }
    return taken;
}

/// Restricts the right input by the `conjuncts` that can pass, and returns those in terms of the left input.
constexpr expr_list push_into_set_operation(logical_plan& plan, expr_list& conjuncts, node& operation) {
    // An intersection or a difference drops rows itself, and so may be a guard.
    expr_list on_right = take_movable(conjuncts, operation.set != set_kind::union_, [](expr const&) { return true; });
    expr_list on_left;
    for (expr const*& conjunct : on_right) {
        on_left.push_back(substituted(plan, conjunct, operation.columns, as_set_operation(operation).reads(0)));
        conjunct = substituted(plan, conjunct, operation.columns, as_set_operation(operation).reads(1));
    }
    operation.right = plan.add_restrict(operation.right, std::move(on_right));
    return on_left;
}

/// The conditions that keep or drop whole partitions of a window.
constexpr expr_list take_on_partitions(expr_list& conjuncts, node const& window) {
    column_list keys;
    for (expr const* const key : as_window(window).partition()) {
        if (key->kind == expr_kind::column) {
            keys.push_back(key->index);
        }
    }
    return take_movable(conjuncts, window.kind == node_kind::top,
                        [&](expr const& e) { return reads_only(e, keys) && !calls_user_code(e); });
}

/// Conditions pass a sort or a distinct, a projection, the keys of a group or a partition, and both sides of a set
/// operation.
constexpr bool push_below_unary(logical_plan& plan, node*& at) {
    if (at->kind != node_kind::restrict) {
        return false;
    }
    node& below = *at->left;
    expr_list taken;
    switch (below.kind) {
    case node_kind::sort:
    case node_kind::distinct: taken = std::exchange(at->exprs, {}); break;
    case node_kind::project: taken = take_defined(plan, at->exprs, below, below.exprs.size()); break;
    case node_kind::group:
        // Without keys there is a row even where the input has none, so no condition may pass.
        if (below.key_count > 0) {
            taken = take_defined(plan, at->exprs, below, below.key_count);
        }
        break;
    case node_kind::window:
    case node_kind::top: taken = take_on_partitions(at->exprs, below); break;
    case node_kind::set_operation: taken = push_into_set_operation(plan, at->exprs, below); break;
    case node_kind::scan:
    case node_kind::shared:
    case node_kind::working_table:
    case node_kind::values:
    case node_kind::restrict:
    case node_kind::join:
    case node_kind::divide:
    case node_kind::limit:
    case node_kind::recursion: break;
    }
    bool const any = !taken.empty();
    below.left = plan.add_restrict(below.left, std::move(taken));
    return any;
}

}  // namespace relalg::detail
