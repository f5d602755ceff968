#pragma once

#include <relalg/engine/storage/arena.hpp>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/stored_column.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

using column_views = std::vector<column_view>;

/// Call it before storing rows. A join or a constant can put one long text at every row of a batch, which takes no
/// memory until it is copied. Stored text is as large as it looks, or else stays coded.
inline void check_room_to_copy(std::span<column_view const> columns, selection rows, arena const& scratch) {
    std::size_t bytes = 0;
    for (column_view const& column : columns) {
        if (is_held_as_text(column.type) && column.coded_by == nullptr && column.packed == nullptr) {
            for (row_id const row : rows) {
                bytes += column.is_null(row) ? 0 : column.data<std::string_view>()[row & column.mask].size();
            }
        }
    }
    scratch.check_room_for(bytes);
}

/// Rows in columns: a table's contents, or what an operator holds.
class row_store {
public:
    row_store() = default;

    explicit row_store(std::span<data_type const> types) {
        columns_.reserve(types.size());
        for (data_type const type : types) {
            columns_.emplace_back(type);
        }
    }

    /// Each column has `size` rows.
    row_store(std::vector<stored_column> columns, std::size_t size)
        : columns_(std::move(columns)), size_(entry_at(size)) {}

    /// The columns have the same size, and there is at least one.
    explicit row_store(std::vector<stored_column> columns)
        : columns_(std::move(columns)), size_(entry_at(columns_.front().size())) {}

    [[nodiscard]] std::vector<stored_column> columns() && { return std::move(columns_); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t width() const { return columns_.size(); }
    [[nodiscard]] stored_column const& operator[](std::size_t position) const { return columns_[position]; }

    [[nodiscard]] list<data_type> types() const {
        list<data_type> all;
        for (stored_column const& column : columns_) {
            all.push_back(column.type());
        }
        return all;
    }

    [[nodiscard]] column_views views(std::size_t first = 0) const {
        column_views all;
        all.reserve(width());
        for (stored_column const& column : columns_) {
            all.push_back(column.view(first));
        }
        return all;
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (stored_column const& column : columns_) {
            total += column.bytes();
        }
        return total;
    }

    /// `rows` may be in any order.
    void append(std::span<column_view const> from, std::span<row_id const> rows) {
        entry_at(size_ + rows.size());
        for (std::size_t i = 0; i < width(); ++i) {
            columns_[i].append(from[i], rows);
        }
        size_ += rows.size();
    }

    void append(row_store const& later) {
        entry_at(size_ + later.size());
        for (std::size_t i = 0; i < width(); ++i) {
            columns_[i].append(later[i]);
        }
        size_ += later.size();
    }

    void prepare_for_scans() { std::ranges::for_each(columns_, &stored_column::prepare_for_scans); }
    void code_text(std::size_t position) { columns_[position].code_text(); }

    void append_all_or_none(row_store const& later) {
        std::vector<stored_column::checkpoint> before;
        before.reserve(width());
        for (stored_column const& column : columns_) {
            before.push_back(column.now());
        }
        try {
            append(later);
            prepare_for_scans();
        } catch (...) {
            for (std::size_t i = 0; i < width(); ++i) {
                columns_[i].go_back_to(before[i]);
            }
            throw;
        }
    }

    /// Gives the `rows` the values that `from` has at `positions`, all or none.
    void overwrite(std::span<row_id const> rows, std::span<std::size_t const> positions, row_store const& from) {
        std::vector<buffer<raw_cell>> cells;
        cells.reserve(positions.size());
        for (std::size_t const position : positions) {
            cells.push_back(columns_[position].encode(from[position]));
        }
        for (std::size_t i = 0; i < positions.size(); ++i) {
            for (std::size_t n = 0; n < rows.size(); ++n) {
                columns_[positions[i]].overwrite(rows[n], cells[i][n]);
            }
        }
    }

    /// Calls `take(views, rows, first)` for each batch, and takes back the scratch memory that it used.
    template <std::invocable<std::span<column_view const>, selection, std::size_t> Take>
    void for_each_batch(arena& scratch, Take const& take) const {
        for (std::size_t first = 0; first < size_; first += batch_size) {
            arena::frame const frame(scratch);
            take(views(first), first_rows(std::min(batch_size, size_ - first), scratch), first);
        }
    }

    /// To add a row by values: one `append_value` for each column, then `end_row`.
    template <class T>
    void append_value(std::size_t position, T const& value) {
        columns_[position].append_value(value);
    }

    void end_row() { size_ = entry_at(size_ + 1); }

    /// A store of just these rows, in this order.
    [[nodiscard]] row_store picked(std::span<row_id const> rows) const {
        row_store result(types());
        result.append(views(), rows);
        return result;
    }

private:
    std::vector<stored_column> columns_;
    std::size_t size_ = 0;
};

/// Rows that become a table's.
inline std::shared_ptr<row_store> table_store(row_store rows) {
    rows.prepare_for_scans();
    return std::make_shared<row_store>(std::move(rows));
}

}  // namespace relalg::detail
