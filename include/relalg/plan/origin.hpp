#pragma once

#include <relalg/plan/node_views.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>

namespace relalg::detail {

/// A column of a scan, or of a reader of a shared subtree.
struct column_origin {
    node const* source = nullptr;
    std::size_t item = 0;
};

/// Where a subtree's column is read, if dropping the rows that have some value there would drop just the rows that
/// have it in the result. A union has several such places.
constexpr list<column_origin> origins_of(node const& at, column_id column) {
    std::size_t const item = at.columns.find(column);
    auto const through = [](node const& input, expr const& e) {
        return e.kind == expr_kind::column ? origins_of(input, e.index) : list<column_origin>();
    };
    list<column_origin> found;
    switch (at.kind) {
    case node_kind::scan:
    case node_kind::shared: return item != not_found ? list<column_origin>{{&at, item}} : found;
    case node_kind::restrict:
    case node_kind::distinct:
    case node_kind::sort: return origins_of(*at.left, column);
    case node_kind::project:
    case node_kind::group: return item != not_found ? through(*at.left, *at.exprs[item]) : found;
    case node_kind::join:
        if (!pads_left(at.join) && at.join != join_kind::strict) {
            found = origins_of(*at.left, column);
        }
        return found.empty() && at.join == join_kind::inner ? origins_of(*at.right, column) : found;
    case node_kind::set_operation:
        for (std::size_t side = 0; side < 2 && at.set == set_kind::union_ && item != not_found; ++side) {
            found.append(through(as_set_operation(at).input(side), *as_set_operation(at).reads(side)[item]));
        }
        break;
    case node_kind::working_table:
    case node_kind::values:
    case node_kind::divide:
    case node_kind::limit:
    case node_kind::window:
    case node_kind::top:
    case node_kind::recursion: break;
    }
    return found;
}

}  // namespace relalg::detail
