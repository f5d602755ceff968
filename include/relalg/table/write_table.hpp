#pragma once

#include <relalg/io/csv_writer.hpp>
#include <relalg/io/write_csv.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/table.hpp>

// `write_csv` of a table, or of a query over tables.
namespace relalg::detail {

inline void write_table(csv_writer& writer, table const& rows) {
    if (rows.columns().empty()) {
        fail(error_kind::type, "CSV cannot hold rows with no columns");
    }
    for (table_column const& column : rows.columns()) {
        writer.add_field(column.name);
    }
    writer.end_record();
    column_views const columns = data_of(rows).rows->views();
    for (row_id row = 0; row < rows.size(); ++row) {
        for (column_view const& column : columns) {
            writer.add_field(text_at_row(column, row));
        }
        writer.end_record();
    }
}

template <>
struct at_run_time<write_csv_fn> {
    template <run_time_operand Operand>
    static void apply(csv_writer& writer, Operand const& operand) {
        detail::write_table(writer, materialize(operand));
    }
};

}  // namespace relalg::detail
