#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/tree.hpp>

#include <cstddef>

namespace relalg::detail {

constexpr bool only_passes_on(node const& at) {
    bool only = at.kind == node_kind::project && at.style == project_style::select;
    for (std::size_t i = 0; only && i < at.exprs.size(); ++i) {
        only = passes_on(at, i);
    }
    return only;
}

/// A projection that computes nothing matters only as the input of an operator that compares whole rows.
constexpr bool drop_redundant_projection(logical_plan& /*whole*/, node*& at) {
    node_traits const reader = traits_of(at->kind);
    for (node** const input : {&at->left, &at->right}) {
        if (*input != nullptr && only_passes_on(**input) && !reader.compares_rows
            && (reader.selects_columns || outputs(*(*input)->left).size() == (*input)->columns.size())) {
            *input = (*input)->left;
            return true;
        }
    }
    return false;
}

/// A sort under a limit keeps only the rows that the limit can reach.
constexpr bool sort_only_top_rows(logical_plan& /*whole*/, node*& at) {
    if (at->kind != node_kind::limit || !at->partition.empty()) {
        return false;
    }
    node* below = at->left;
    while (below->kind == node_kind::project) {
        below = below->left;
    }
    expr const& count = as_limit(*at).count();
    expr const& offset = as_limit(*at).offset();
    if (below->kind == node_kind::sort && count.kind == expr_kind::literal && offset.kind == expr_kind::literal
        && count.integer >= 0 && offset.integer >= 0) {
        below->top_rows = static_cast<std::size_t>(count.integer) + static_cast<std::size_t>(offset.integer);
    }
    return false;
}

}  // namespace relalg::detail
