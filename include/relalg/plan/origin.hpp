#pragma once

#include <relalg/plan/tree.hpp>

#include <cstddef>

namespace relalg::detail {

/// A column of a scan, or of a reader of a shared subtree.
struct column_origin {
    node const* source = nullptr;  ///< Null where there is none.
    std::size_t item = 0;
};

/// Where a subtree's column is read, if dropping the rows that have some value there would drop just the rows that
/// have it in the result.
constexpr column_origin origin_of(node const& at, column_id column) {
    std::size_t const item = at.columns.find(column);
    switch (at.kind) {
    case node_kind::scan:
    case node_kind::shared: return {item != not_found ? &at : nullptr, item};
    case node_kind::restrict:
    case node_kind::distinct:
    case node_kind::sort: return origin_of(*at.left, column);
    case node_kind::project:
    case node_kind::group:
        if (item != not_found && at.exprs[item]->kind == expr_kind::column) {
            return origin_of(*at.left, at.exprs[item]->index);
        }
        return {};
    case node_kind::join:
        if (!pads_left(at.join) && at.join != join_kind::strict) {
            column_origin const on_left = origin_of(*at.left, column);
            return on_left.source == nullptr && at.join == join_kind::inner ? origin_of(*at.right, column) : on_left;
        }
        return {};
    case node_kind::working_table:
    case node_kind::values:
    case node_kind::set_operation:
    case node_kind::divide:
    case node_kind::limit:
    case node_kind::window:
    case node_kind::top:
    case node_kind::recursion: break;
    }
    return {};
}

}  // namespace relalg::detail
