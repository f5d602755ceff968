#pragma once

#include <cstdint>

// The operators of a plan. A switch over them has no `default`, so the compiler lists each place that a new one needs.
namespace relalg::detail {

/// The comments name the fields of `node` that each kind uses. `node_views.hpp` names the parts of `exprs`.
enum class node_kind : std::uint8_t {
    scan,           ///< The `positions` of `table`, as `columns`. A position of `not_found` gives row numbers, from 0.
    shared,         ///< As a scan, of the columns of `subtree` whose ids are the `positions`.
    working_table,  ///< As a scan, of the rows that the last round of `recursion` added.
    values,         ///< `rows` rows of `exprs`.
    restrict,       ///< `exprs` are conjuncts, tested in order.
    project,        ///< Each of `columns` is one of `exprs`. Duplicates stay.
    distinct,
    join,   ///< `exprs` are conjuncts. A mark join defines `columns[0]`.
    group,  ///< As a project, of `key_count` keys and then the aggregates.
    set_operation,
    divide,
    sort,    ///< By `exprs`, in `orders`. Only `top_rows` are read, unless that is 0.
    limit,   ///< Applies within each `partition`. The count and the offset may read a right input of one row.
    window,  ///< Adds `columns`. `exprs` are their calls, the keys of the partitions, and those of the `orders`.
    top,     ///< As a window, but keeps only the `top_rows` of each partition. Its one call, if any, is `row_number`.
    recursion,  ///< As a union, whose right input runs again and again until it adds nothing.
};

/// What gives a node's own `columns` their values.
enum class defined_by : std::uint8_t {
    nothing,
    position,     ///< One of `positions` each.
    expression,   ///< One of `exprs` each.
    expressions,  ///< One for each row or input, so that those of column `i` are `i`, `i + width` and so on.
};

/// It is aligned so that it is returned in one move.
struct alignas(8) node_traits {
    defined_by columns = defined_by::nothing;
    bool passes_left_columns = false;  ///< The result starts with the columns of the left input.
    bool has_conjuncts = false;
    bool is_prunable = false;      ///< Those of `columns` that nothing reads can be dropped.
    bool compares_rows = false;    ///< Every column of an input counts, also one that no expression reads.
    bool selects_columns = false;  ///< A column of an input that no expression reads is ignored.
    bool keeps_order = false;
};

constexpr node_traits traits_of(node_kind kind) {
    using enum defined_by;
    switch (kind) {
    case node_kind::scan:
    case node_kind::shared: return {.columns = position, .is_prunable = true};
    case node_kind::working_table: return {.columns = position};
    case node_kind::restrict: return {.passes_left_columns = true, .has_conjuncts = true, .keeps_order = true};
    case node_kind::project:
        return {.columns = expression, .is_prunable = true, .selects_columns = true, .keeps_order = true};
    case node_kind::distinct: return {.passes_left_columns = true, .compares_rows = true, .keeps_order = true};
    case node_kind::join: return {.passes_left_columns = true, .has_conjuncts = true};
    case node_kind::group: return {.columns = expression, .is_prunable = true, .selects_columns = true};
    case node_kind::set_operation: return {.columns = expressions, .selects_columns = true};
    case node_kind::divide: return {.columns = expression, .compares_rows = true};
    case node_kind::sort: return {.passes_left_columns = true};
    case node_kind::limit: return {.passes_left_columns = true, .keeps_order = true};
    case node_kind::window:
        return {.columns = expression, .passes_left_columns = true, .is_prunable = true, .keeps_order = true};
    case node_kind::top: return {.columns = expression, .passes_left_columns = true};
    case node_kind::values:
    case node_kind::recursion: break;
    }
    return {.columns = expressions};
}

}  // namespace relalg::detail
