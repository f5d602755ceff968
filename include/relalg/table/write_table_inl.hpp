#pragma once

#include <relalg/table/write_table.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace relalg::detail {

inline bool has_blank_row(std::span<column_view const> columns, std::size_t rows) {
    for (row_id row = 0; row < rows; ++row) {
        auto const is_blank = [row](column_view const& column) {
            return column.is_null(row) || (column.type == data_type::text && column.at<std::string_view>(row).empty());
        };
        if (std::all_of(columns.begin(), columns.end(), is_blank)) {
            return true;
        }
    }
    return false;
}

RELALG_API void write_row(row_writer& writer, std::span<column_view const> columns, row_id row) {
    for (column_view const& column : columns) {
        if (column.is_null(row)) {
            writer.add_cell(data_type::null, {});
        } else {
            with_native(column.type, [&]<class T>(T) { writer.add_value(column.at<T>(row)); });
        }
    }
    writer.end_record();
}

RELALG_API void write_table(row_writer& writer, table const& rows, std::size_t most_rows) {
    column_views const columns = data_of(rows).rows->views();
    bool const may_be_blank = has_blank_row(columns, std::min(rows.size(), most_rows));
    std::vector<output_column> heading;
    for (table_column const& column : rows.columns()) {
        heading.push_back({column.name, column.type, may_be_blank});
    }
    writer.begin(heading);
    for (row_id row = 0; row < std::min(rows.size(), most_rows); ++row) {
        write_row(writer, columns, row);
    }
}

}  // namespace relalg::detail
