#pragma once

#include <relalg/engine/storage/row_set.hpp>
#include <relalg/output/text_table.hpp>
#include <relalg/table/namesakes.hpp>
#include <relalg/table/numbers_as.hpp>
#include <relalg/table/results.hpp>
#include <relalg/value/format.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

RELALG_API std::optional<std::string> text_at_row(column_view const& column, row_id row) {
    if (column.is_null(row)) {
        return std::nullopt;
    }
    return with_native(column.type, [&]<class T>(T) { return detail::to_text(column.at<T>(row)); });
}

RELALG_API void print_table(std::ostream& out, table const& rows, std::size_t most_rows) {
    text_table text;
    for (table_column const& column : rows.columns()) {
        text.add_column(column.name, column.type);
    }
    column_views const columns = data_of(rows).rows->views();
    text.print(out, rows.size(), most_rows, [&](std::size_t row, std::size_t position) {
        return text_at_row(columns[position], static_cast<row_id>(row));
    });
}

/// The columns of `other` in the order of those of `own`, unless the two headings differ.
inline std::optional<column_views> aligned_columns(table_data const& own, table_data const& other) {
    column_views aligned;
    for (std::size_t const partner : find_each_partner(own.names, other.names)) {
        if (!is_position(partner)) {
            return std::nullopt;
        }
        aligned.push_back((*other.rows)[partner].view());
    }
    return aligned.size() == other.names.size() ? std::optional(std::move(aligned)) : std::nullopt;
}

}  // namespace detail

RELALG_API bool operator==(table const& a, table const& b) {
    detail::row_store const& rows = *detail::data_of(a).rows;
    auto others = detail::aligned_columns(detail::data_of(a), detail::data_of(b));
    if (a.size() != b.size() || !others) {
        return false;
    }
    detail::arena scratch;
    detail::selection const all = detail::first_rows(a.size(), scratch);
    for (std::size_t i = 0; i < rows.width(); ++i) {
        detail::column_view& other = (*others)[i];
        if (other.type != rows[i].type() && !(detail::is_numeric(other.type) && detail::is_numeric(rows[i].type()))) {
            // Columns of unlike types can be the same only by holding nothing but NULL.
            if (!detail::rows_with_values(other, all, scratch).empty()) {
                return false;
            }
            other = detail::all_null(rows[i].type());
        }
        std::size_t const values = detail::rows_with_values(other, all, scratch).size();
        other = detail::numbers_as(rows[i].type(), other, all, scratch);
        if (detail::rows_with_values(other, all, scratch).size() != values) {
            return false;
        }
    }
    detail::row_set known(rows.types());
    std::vector<std::size_t> unmatched(a.size());
    detail::entry_id const* const in_a = known.insert(rows.views(), all, scratch).ids;
    detail::entry_id const* const in_b = known.find(*others, all, scratch);
    for (detail::row_id const row : all) {
        ++unmatched[in_a[row]];
    }
    return std::all_of(all.begin(), all.end(),
                       [&](detail::row_id row) { return in_b[row] != detail::no_entry && unmatched[in_b[row]]-- > 0; });
}

}  // namespace relalg
