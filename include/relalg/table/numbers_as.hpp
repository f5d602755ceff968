#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/value/decimal_encoding.hpp>

#include <cstdint>
#include <optional>

namespace relalg::detail {

/// The numbers of `from` as a column of another type holds them, and NULL where it has no equal number. Integers and
/// doubles are compared as they are, so the result may have either type where neither side is a decimal.
inline column_view numbers_as(data_type to, column_view const& from, selection rows, arena& scratch) {
    if (are_held_alike(from.type, to) || !(is_decimal(from.type) || is_decimal(to))) {
        return from;
    }
    column_buffer out(to, extent_of(rows), scratch);
    out.nulls = scratch.take_filled<std::uint8_t>(extent_of(rows), 1);
    for (row_id const row : rows_with_values(from, rows, scratch)) {
        std::optional<decimal> const value =
            from.type == data_type::real ? decimal_of(from.at<double>(row)) : from.at<decimal>(row);
        if (!value || (to == data_type::integer ? !as_integer(*value) : rounded_to(to, *value) != value)) {
            continue;
        }
        out.nulls[row] = 0;
        if (to == data_type::real) {
            out.set(row, static_cast<double>(*value), scratch);
        } else if (to == data_type::integer) {
            out.set(row, as_integer(*value).value_or(0), scratch);
        } else {
            out.set(row, *value, scratch);
        }
    }
    return out.view();
}

}  // namespace relalg::detail
