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
void print_rows(std::ostream& out, view<Node> const& rows, std::index_sequence<Index...> /*attributes*/) {
    text_table table;
    (table.add_column(heading_t<Node>::names[Index], type_of<type_in<heading_t<Node>, Index>>), ...);
    std::vector<std::optional<std::string>> cells;
    detail::for_each_record(rows, [&]([[maybe_unused]] record_t<Node> const& record) {
        (cells.push_back(detail::cell_text(record.template get<Index>())), ...);
    });
    table.print(out, cells);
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

/// Prints a relation, a bag or a view as a table.
template <class Rows>
    requires detail::stored_relation<Rows> || detail::is_view<Rows>
std::ostream& operator<<(std::ostream& out, Rows const& rows) {
    detail::print_rows(out, detail::as_view(rows),
                       detail::positions_of<detail::heading_t<detail::node_for<Rows const&>>>{});
    return out;
}

/// Prints a row as `(name: Ada, pay: 90.0)`.
template <detail::library_row Row>
std::ostream& operator<<(std::ostream& out, Row const& printed) {
    using heading = detail::heading_of<Row>;
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        out << '(';
        ((out << (Index > 0 ? ", " : "") << heading::names[Index] << ": "
              << detail::cell_text(printed.template get<Index>()).value_or("NULL")),
         ...);
    }(detail::positions_of<heading>{});
    return out << ')';
}

}  // namespace relalg
