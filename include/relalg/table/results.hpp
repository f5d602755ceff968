#pragma once

#include <relalg/ops/machinery/materialize.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/api.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <type_traits>
#include <utility>

// What is done with a finished table: comparing it, printing it, and reading it into a container.
namespace relalg {
namespace detail {

RELALG_API std::optional<std::string> text_at_row(column_view const& column, row_id row);

/// With more than `most_rows` rows, only the first and the last are shown.
RELALG_API void print_table(std::ostream& out, table const& rows, std::size_t most_rows);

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
RELALG_API bool operator==(table const& a, table const& b);

inline std::ostream& operator<<(std::ostream& out, table const& rows) {
    detail::print_table(out, rows, rows.size());
    return out;
}

}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/table/results_inl.hpp>
#endif
