#pragma once

#include <relalg/engine/storage/row_store.hpp>
#include <relalg/engine/storage/table_index.hpp>
#include <relalg/kernel/buffer.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The rows of a database's table, with their indexes. A deleted row keeps its place and is only marked, until a
/// quarter of the rows are.
struct indexed_rows {
    std::shared_ptr<row_store> rows;  ///< A `table` may share them.
    std::vector<table_index> indexes{};
    buffer<bool> is_deleted{};  ///< It may be shorter than the rows.
    std::size_t deleted_count = 0;

    [[nodiscard]] std::size_t live_count() const { return rows->size() - deleted_count; }
    [[nodiscard]] bool is_live(std::size_t row) const { return row >= is_deleted.size() || !is_deleted[row]; }

    /// Null where there is none.
    [[nodiscard]] table_index const* index_on(position_list const& positions) const {
        auto const found = std::ranges::find(indexes, positions, &table_index::positions);
        return found != indexes.end() ? &*found : nullptr;
    }

    /// Does nothing where there is one already.
    void add_index(position_list const& positions) {
        if (index_on(positions) == nullptr) {
            table_index& added = indexes.emplace_back(*rows, positions);
            for (row_id row = 0; row < is_deleted.size(); ++row) {
                if (is_deleted[row]) {
                    added.erase(row);
                }
            }
        }
    }

    /// Other rows, with indexes on the same columns.
    [[nodiscard]] indexed_rows with(row_store others) const {
        indexed_rows made{table_store(std::move(others))};
        for (table_index const& index : indexes) {
            made.add_index(index.positions());
        }
        return made;
    }

    /// A copy of the live rows, but for `unwanted`, which ascend.
    [[nodiscard]] row_store live_rows(std::span<row_id const> unwanted = {}) const {
        arena scratch;
        auto const stays = [&](row_id row) { return is_live(row) && !std::ranges::binary_search(unwanted, row); };
        return rows->picked(rows_where(first_rows(rows->size(), scratch), scratch, stays));
    }
};

}  // namespace relalg::detail
