#pragma once

#include <relalg/engine/storage/row_set.hpp>
#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/output/text_table.hpp>
#include <relalg/table/namesakes.hpp>
#include <relalg/table/numbers_as.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/format.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

// What is done with a finished table: comparing it, printing it, and reading it into a container.
namespace relalg {
namespace detail {

inline std::optional<std::string> text_at_row(column_view const& column, row_id row) {
    if (column.is_null(row)) {
        return std::nullopt;
    }
    return with_native(column.type, [&]<class T>(T) { return detail::to_text(column.at<T>(row)); });
}

/// With more than `most_rows` rows, only the first and the last are shown.
inline void print_table(std::ostream& out, table const& rows, std::size_t most_rows) {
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

template <>
struct at_run_time<materialize_fn> {
    static table apply(table const& rows) { return rows; }

    template <class Query>
    static auto apply(Query const& query) -> decltype(query.run()) {
        return query.run();
    }
};

template <class Container>
struct at_run_time<to_fn<Container>> {
    using element = typename Container::value_type;
    using parts = decltype(parts_of<element>());

    template <run_time_operand Operand>
    static Container apply(Operand const& operand) {
        return fill(materialize(operand), positions_of<parts>{});
    }

private:
    template <std::size_t... Part>
    static Container fill(table const& rows, std::index_sequence<Part...> all) {
        table_data const& data = data_of(rows);
        if (!row_like<element> && parts::width != data.columns.size()) {
            fail(error_kind::type, "the table has ", std::to_string(data.columns.size()),
                 " columns, and the container's elements take ", std::to_string(parts::width));
        }
        std::array<std::size_t, parts::width> const positions{
            (row_like<element> ? position_of_name(data.names, parts::names[Part]) : Part)...};
        (data.check_readable_as<type_in<parts, Part>>(positions[Part]), ...);
        column_views const columns{(*data.rows)[positions[Part]].view()...};

        Container container;
        for (row_id row = 0; row < rows.size(); ++row) {
            auto const read = [&]<std::size_t Index, class T>(position<Index>, std::type_identity<T>) {
                if (!nullable<T> && columns[Index].is_null(row)) {
                    fail(error_kind::value, "the column \"", data.names[positions[Index]],
                         "\" has a NULL; read it into a std::optional");
                }
                return detail::read_as<T>(columns[Index], row);
            };
            detail::add_to(container, detail::assemble<element>(read, all));
        }
        return container;
    }
};

}  // namespace detail

/// Whether both have the same column names and hold the same rows, each as often. The order of neither counts.
inline bool operator==(table const& a, table const& b) {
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

inline std::ostream& operator<<(std::ostream& out, table const& rows) {
    detail::print_table(out, rows, rows.size());
    return out;
}

}  // namespace relalg
