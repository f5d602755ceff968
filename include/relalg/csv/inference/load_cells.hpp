#pragma once

#include <relalg/csv/grid.hpp>
#include <relalg/csv/inference/spelt_column.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/value/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Reads all the rows of a grid into columns, on several threads.
///
/// Only reading from the start shows whether a line end is inside quotes. So the text is cut into chunks at line ends
/// that may be wrong. A chunk that starts at a record and is read without an error also ends at one, which proves the
/// next cut right. From the first chunk that fails the grid reads on by itself, and throws if the fault is real.
class cell_loader {
public:
    cell_loader(csv_grid& grid, std::vector<spelt_column> columns, std::size_t threads, std::size_t chunk_size)
        : grid_(&grid), columns_(std::move(columns)), threads_(std::min(threads, most_threads)),
          chunk_size_(chunk_size) {}

    [[nodiscard]] std::vector<spelt_column> load() && {
        std::uint64_t end = grid_->reader().offset() + chunk_size_;
        while (read_rows(*grid_, columns_, threads_ == 1 ? no_end : end)) {
            end = read_chunks();
        }
        return std::move(columns_);
    }

private:
    static constexpr std::size_t most_threads = 32;
    static constexpr std::size_t chunks_for_a_thread = 8;
    static constexpr std::uint64_t no_end = std::numeric_limits<std::uint64_t>::max();

    struct chunk {
        std::string_view text;
        std::optional<csv_grid> rows{};  ///< Nothing if it failed.
        std::vector<spelt_column> columns{};
    };

    /// Reads up to the first row that ends at the offset `end` or later. False where the rows ran out before that.
    static bool read_rows(csv_grid& rows, std::vector<spelt_column>& columns, std::uint64_t end) {
        while (rows.next()) {
            for (std::size_t i = 0; i < columns.size(); ++i) {
                columns[i].add(rows[i]);
            }
            if (rows.reader().offset() >= end) {
                return true;
            }
        }
        return false;
    }

    /// Reads one round of chunks, and gives the offset up to which the grid must go on by itself.
    std::uint64_t read_chunks() {
        std::string_view const text = grid_->reader().peek(threads_ * chunks_for_a_thread * chunk_size_);
        std::uint64_t const end = grid_->reader().offset() + text.size();
        std::vector<chunk> chunks = cut(text);
        run_tasks(chunks.size(), threads_, [&](std::size_t task, std::size_t /*thread*/) { read(chunks[task]); });

        auto const failed = std::find_if(chunks.begin(), chunks.end(), [](chunk const& part) { return !part.rows; });
        run_tasks(columns_.size(), threads_, [&](std::size_t column, std::size_t /*thread*/) {
            std::for_each(chunks.begin(), failed,
                          [&](chunk& part) { columns_[column].append(std::move(part.columns[column])); });
        });
        std::for_each(chunks.begin(), failed, [&](chunk const& part) { grid_->skip(*part.rows); });
        has_quoted_line_ends_ = has_quoted_line_ends_ || failed != chunks.end();
        return end;
    }

    void read(chunk& part) const {
        for (spelt_column const& column : columns_) {
            part.columns.emplace_back(column.storage());
        }
        try {
            read_rows(part.rows.emplace(*grid_, part.text), part.columns, no_end);
        } catch (error const&) {
            part.rows.reset();
        }
    }

    /// What follows the last cut is left out.
    [[nodiscard]] std::vector<chunk> cut(std::string_view text) const {
        std::vector<chunk> chunks;
        for (std::size_t size = first_cut(text); size > 0; size = first_cut(text)) {
            chunks.push_back({text.substr(0, size)});
            text.remove_prefix(size);
        }
        return chunks;
    }

    /// Just after the last line end of a chunk, or 0. Once a cut has gone wrong, quotes must be in pairs before it.
    [[nodiscard]] std::size_t first_cut(std::string_view text) const {
        std::string_view const most = text.substr(0, chunk_size_);
        bool is_quoted = has_quoted_line_ends_ && std::count(most.begin(), most.end(), '"') % 2 == 1;
        for (std::size_t size = most.size(); size > 0; --size) {
            char const last = most[size - 1];
            bool const ends_line = last == '\n' || (last == '\r' && size < text.size() && text[size] != '\n');
            if (ends_line && !is_quoted) {
                return size;
            }
            is_quoted = is_quoted != (has_quoted_line_ends_ && last == '"');
        }
        return 0;
    }

    csv_grid* grid_;
    std::vector<spelt_column> columns_;
    std::size_t threads_;
    std::size_t chunk_size_;
    bool has_quoted_line_ends_ = false;
};

}  // namespace relalg::detail
