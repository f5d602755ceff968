#pragma once

#include <relalg/io/csv_grid.hpp>
#include <relalg/io/csv_options.hpp>
#include <relalg/io/files.hpp>
#include <relalg/table/infer_column.hpp>
#include <relalg/table/local_spellings.hpp>
#include <relalg/table/table.hpp>

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// `name` is what errors call the input.
inline table read_table(std::istream& in, std::string name, csv_options const& options) {
    csv_grid grid(in, std::move(name), options);
    std::vector<spelt_column> cells(grid.header().size());
    std::size_t size = 0;
    for (; grid.next(); ++size) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells[i].add(grid[i]);
        }
    }
    // Spreadsheets leave delimiters at the ends of lines for columns that were once in use.
    while (cells.size() > 1 && grid.header()[cells.size() - 1].empty() && !cells.back().has_text()) {
        cells.pop_back();
    }

    std::vector<std::string> const names = distinct_names(grid.header());
    std::vector<table_column> columns;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        auto const warn = [&](std::string const& remark) {
            grid.warn(": the column " + quoted_for_message(names[i]) + " " + remark);
        };
        if (names[i] != grid.header()[i]) {
            warn(grid.header()[i].empty()
                     ? "has no name in the header"
                     : "is so named because the header repeats " + quoted_for_message(grid.header()[i]));
        }
        data_type type = inferred_type(cells[i]);
        if (type == data_type::text) {
            type = settle_text_column(cells[i], delimiter_in(options), warn);
        }
        columns.push_back({names[i], type});
    }
    auto rows = std::make_shared<row_store>(empty_store_for(columns));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        spelt_column const freed_when_done = std::move(cells[i]);
        append_cells(*rows, i, freed_when_done);
    }
    for (std::size_t row = 0; row < size; ++row) {
        rows->end_row();
    }
    return table_access::make(std::move(columns), std::move(rows));
}

}  // namespace detail

/// Reads CSV into a table. The header names the columns, and each takes the type that keeps all its values.
[[nodiscard]] inline table read_csv(std::istream& in, csv_options const& options = {}) {
    return detail::read_table(in, "CSV input", options);
}

[[nodiscard]] inline table read_csv(std::filesystem::path const& path, csv_options const& options = {}) {
    auto in = detail::open_to_read(path);
    return detail::read_table(in, path.string(), options);
}

}  // namespace relalg
