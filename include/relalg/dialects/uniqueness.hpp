#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

// What a plan's shape proves about its duplicates, which spares the SQL a DISTINCT or a check.
namespace relalg::detail::dialects {

inline bool has_all(column_list const& columns, std::span<column_id const> wanted) {
    return std::all_of(wanted.begin(), wanted.end(), [&](column_id column) { return columns.contains(column); });
}

/// The columns of a join's right side that its conditions tie to one value for each left row.
inline column_list fixed_by(node const& join) {
    column_list const right = outputs(*join.right);
    column_list fixed;
    for (expr const* const conjunct : join.exprs) {
        for (std::size_t side = 0; side < 2 && (is_equality(*conjunct) || conjunct->kind == expr_kind::same); ++side) {
            expr const& own = *conjunct->args[side];
            expr const& other = *conjunct->args[1 - side];
            if (own.kind == expr_kind::column && right.contains(own.index) && own.type == other.type
                && !reads_any(other, right)) {
                fixed.push_back(own.index);
            }
        }
    }
    return fixed;
}

/// Whether no two rows of a subtree can agree on all of `key`. With no key, whether it has at most one row.
inline bool is_unique_on(logical_plan const& plan, node const& at, column_list const& key) {
    column_list below;
    switch (at.kind) {
    case node_kind::values: return at.rows <= 1;
    case node_kind::restrict:
    case node_kind::window:
    case node_kind::top:
    case node_kind::sort: return is_unique_on(plan, *at.left, key);
    case node_kind::distinct: return has_all(key, outputs(at)) || is_unique_on(plan, *at.left, key);
    case node_kind::set_operation:
    case node_kind::recursion:
    case node_kind::divide: return !at.keeps_duplicates && has_all(key, at.columns);
    case node_kind::group: return has_all(key, as_group(at).key_columns());
    case node_kind::limit:
        return (as_limit(at).count().kind == expr_kind::literal && as_limit(at).count().integer <= 1
                && has_all(key, at.partition))
               || is_unique_on(plan, *at.left, key);
    case node_kind::project:
    case node_kind::shared:
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (key.contains(at.columns[i])
                && (at.kind == node_kind::shared || at.exprs[i]->kind == expr_kind::column)) {
                below.push_back(at.kind == node_kind::shared ? at.positions[i] : at.exprs[i]->index);
            }
        }
        return is_unique_on(plan, at.kind == node_kind::shared ? *plan.shared[at.subtree] : *at.left, below);
    case node_kind::join:
        if (pads_left(at.join) || !is_unique_on(plan, *at.left, key)) {
            return false;
        }
        below = fixed_by(at);
        below.append(key);
        return only_tests(at.join) || counts_matches(at.join) || is_unique_on(plan, *at.right, below);
    case node_kind::scan:
    case node_kind::working_table: break;
    }
    return false;
}

}  // namespace relalg::detail::dialects
