#pragma once

#include <relalg/output.hpp>
#include <relalg/output/row_writer.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/api.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

// Writing a table, or a query over tables.
namespace relalg::detail {

/// One row of a batch or of a table.
RELALG_API void write_row(row_writer& writer, std::span<column_view const> columns, row_id row);

/// The heading and the first `most_rows` rows. It is for the caller to finish.
RELALG_API void write_table(row_writer& writer, table const& rows,
                            std::size_t most_rows = std::numeric_limits<std::size_t>::max());

template <>
struct at_run_time<write_rows_fn> {
    template <run_time_operand Operand>
    static void apply(row_writer& writer, Operand const& operand) {
        detail::write_table(writer, materialize(operand));
    }
};

}  // namespace relalg::detail

#ifndef RELALG_COMPILED
#include <relalg/table/write_table_inl.hpp>
#endif
