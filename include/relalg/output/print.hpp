#pragma once

#include <relalg/expression/core.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/output/text_table.hpp>
#include <relalg/plan/print_expr.hpp>
#include <relalg/relation/equality.hpp>
#include <relalg/value/format.hpp>

#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class T>
std::optional<std::string> cell_text(T const& value) {
    return detail::is_null(value) ? std::nullopt : std::optional(detail::to_text(detail::present(value)));
}

template <class Node, std::size_t... Index>
void print_rows(auto& out, view<Node> const& rows, std::index_sequence<Index...> /*attributes*/) {
    text_table table;
    (table.add_column(heading_t<Node>::names[Index], type_of<type_in<heading_t<Node>, Index>>), ...);
    std::vector<std::optional<std::string>> cells;
    detail::for_each_record(rows, [&]([[maybe_unused]] record_t<Node> const& record) {
        (cells.push_back(detail::cell_text(record.template get<Index>())), ...);
    });
    table.print(out, cells);
}

template <class Rows>
concept printed_as_table = stored_relation<Rows> || is_view<Rows>;

template <printed_as_table Rows>
void print_table_of(auto& out, Rows const& rows) {
    detail::print_rows(out, detail::as_view(rows), positions_of<heading_t<node_for<Rows const&>>>{});
}

template <printed_as_table Rows>
std::string printed_text(Rows const& rows) {
    std::string text;
    detail::print_table_of(text, rows);
    return text;
}

template <library_row Row>
std::string printed_text(Row const& printed) {
    std::string text = "(";
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        ((text.append(Index > 0 ? ", " : "")
              .append(heading_of<Row>::names[Index])
              .append(": ")
              .append(detail::cell_text(printed.template get<Index>()).value_or("NULL"))),
         ...);
    }(positions_of<heading_of<Row>>{});
    return text + ')';
}

/// Prints an expression as `explain` does: `pay > 80 AND team = 1`.
template <expression Expression>
std::ostream& operator<<(std::ostream& out, Expression const& printed) {
    description described;
    std::string text;
    expr_printer(described, text).write(*printed.describe(described, unknown_heading{}));
    return out << text;
}

}  // namespace detail

/// A value as a table shows it. Not every standard library can print a date.
template <class T>
    requires(!detail::typed_as<T, data_type::other>)
std::string format_value(T const& shown) {
    return detail::cell_text(shown).value_or("NULL");
}

/// Prints a container or a view as a table.
template <detail::printed_as_table Rows>
std::ostream& operator<<(std::ostream& out, Rows const& rows) {
    detail::print_table_of(out, rows);
    return out;
}

/// Prints a row as `(name: Ada, pay: 90.0)`.
template <detail::library_row Row>
std::ostream& operator<<(std::ostream& out, Row const& printed) {
    return out << detail::printed_text(printed);
}

}  // namespace relalg
