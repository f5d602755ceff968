#pragma once

#include <relalg/engine/evaluation/accumulator_column.hpp>
#include <relalg/engine/evaluation/functions.hpp>
#include <relalg/engine/runtime/profile.hpp>
#include <relalg/engine/storage/indexed_rows.hpp>
#include <relalg/engine/storage/limits.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/plan/list.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace relalg::detail {

/// Rows that are read once, a batch at a time. A call sets a view for each column, which lasts until the next call,
/// and returns the number of rows: at most `batch_size`, and 0 at the end.
using batch_source = std::function<std::size_t(column_views&)>;

inline constexpr std::size_t usual_chunk_rows = 8 * batch_size;

inline list<data_type> types_of(expr_span exprs) {
    list<data_type> types;
    for (expr const* const e : exprs) {
        types.push_back(e->type);
    }
    return types;
}

inline list<data_type> types_of(logical_plan const& plan, column_list const& columns) {
    list<data_type> types;
    for (column_id const column : columns) {
        types.push_back(plan.columns[column].type);
    }
    return types;
}

class external_table;
struct open_transactions;

/// What a plan refers to by number, and the limits within which it runs.
struct run_context : query_limits {
    std::vector<std::shared_ptr<row_store const>> tables;
    std::vector<std::shared_ptr<indexed_rows const>> indexed;  ///< For those that have indexes, or deleted rows.
    std::map<std::size_t, batch_source> streams;               ///< Each stands in for the table of its number.
    std::map<std::size_t, std::shared_ptr<external_table const>> externals;  ///< As do these.
    open_transactions* transactions = nullptr;  ///< Those of a larger query, if this plan is a part of one.
    bool delegates_computing = true;            ///< Otherwise other databases only filter, join, group and sort.
    std::span<batch_function const> functions;
    std::span<batch_aggregate const> aggregates;
    std::size_t threads = 1;

    /// The rows that a thread takes at a time. An input of more than one chunk counts as large.
    std::size_t chunk_rows = usual_chunk_rows;

    query_profile* profile = nullptr;  ///< Is filled in, if there is one.

    /// Null unless the node is a scan of such a table.
    [[nodiscard]] indexed_rows const* indexed_rows_of(node const& at) const {
        for (auto const& each : indexed) {
            if (at.kind == node_kind::scan && each->rows == tables[at.table]) {
                return each.get();
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool is_stored(std::size_t table) const {
        return !streams.contains(table) && !externals.contains(table);
    }
};

}  // namespace relalg::detail
