#pragma once

#include "io/json_text.hpp"
#include "server/reply_budget.hpp"

#include <relalg/compare/counterexample.hpp>
#include <relalg/database/database.hpp>
#include <relalg/table/write_table.hpp>
#include <relalg/teach.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// How the API spells what the library gives.
namespace shell {

inline std::string_view name_of(relalg::error_kind kind) {
    using enum relalg::error_kind;
    switch (kind) {
    case syntax: return "syntax";
    case name: return "name";
    case type: return "type";
    case unsupported: return "unsupported";
    case overflow: return "overflow";
    case division_by_zero: return "division_by_zero";
    case value: return "value";
    case cardinality: return "cardinality";
    case constraint: return "constraint";
    case file: return "file";
    case limit: return "limit";
    case database: return "database";
    case cancelled: break;
    }
    return "cancelled";
}

inline std::string_view name_of(relalg::difference_kind kind) {
    using enum relalg::difference_kind;
    switch (kind) {
    case rows: return "rows";
    case order: return "order";
    case columns: return "columns";
    case error: break;
    }
    return "error";
}

inline json_text json_of(relalg::error const& failure) {
    json_text described = json_text::object().with("error", failure.what()).with("kind", name_of(failure.kind()));
    if (failure.line() == 0) {
        return described;
    }
    return std::move(described).with("line", failure.line()).with("column", failure.column());
}

/// What `write_json` gives of the first `most_rows`, with the columns' types and the number of rows in all.
inline json_text json_of(relalg::table const& rows, std::size_t most_rows, std::size_t row_count,
                         reply_budget& budget) {
    std::string written = budget.spend_on([&](std::ostream& out) {
        relalg::detail::json_writer writer(out, "the reply");
        relalg::detail::write_table(writer, rows, most_rows);
        writer.finish();
    });
    written.pop_back();  // The line's end.
    auto const type_of = [](relalg::table_column const& column) { return relalg::detail::type_name(column.type); };
    return json_text::verbatim(std::move(written))
        .with("types", json_text::array(rows.columns(), type_of))
        .with("row_count", row_count);
}

inline json_text json_of(relalg::table const& rows, reply_budget& budget) {
    return json_of(rows, rows.size(), rows.size(), budget);
}

inline json_text json_of(std::vector<relalg::step> const& steps, reply_budget& budget) {
    return json_text::array(steps, [&](relalg::step const& each) {
        json_text described = json_of(each.first_rows, each.first_rows.size(), each.row_count, budget)
                                  .with("label", each.label)
                                  .with("inputs", json_text::array(each.inputs));
        return each.error.empty() ? std::move(described) : std::move(described).with("error", each.error);
    });
}

inline json_text json_of(relalg::rewrite const& made, reply_budget& budget) {
    return json_text::object()
        .with("law", made.law)
        .with("formula", made.formula)
        .with("rows_before", made.rows_before)
        .with("rows_after", made.rows_after)
        .with("steps", json_of(made.steps, budget));
}

inline json_text json_of(relalg::query_outcome const& outcome, std::size_t most_rows, reply_budget& budget) {
    auto const* const rows = std::get_if<relalg::table>(&outcome);
    return rows != nullptr ? json_of(*rows, most_rows, rows->size(), budget)
                           : json_of(std::get<relalg::error>(outcome));
}

inline json_text json_of(relalg::compare_result const& result, std::size_t most_rows, reply_budget& budget) {
    auto const& found = result.counterexample;
    json_text verdict =
        json_text::object().with("differ", found.has_value()).with("databases_tried", result.databases_tried);
    if (!found) {
        return verdict;
    }
    auto const describe = [&](relalg::named_table const& each) {
        return json_of(each.rows, budget).with("name", each.name);
    };
    return std::move(verdict)
        .with("difference", name_of(found->kind))
        .with("tables", json_text::array(found->tables, describe))
        .with("a", json_of(found->first, most_rows, budget))
        .with("b", json_of(found->second, most_rows, budget));
}

inline json_text json_of_name(std::string_view name) {
    return json_text::object().with("name", name).with("quoted", relalg::detail::quoted_name(name));
}

/// A view that reads a dropped table has an error, and no columns.
inline json_text json_of_schema(relalg::database const& tables, std::string_view name) {
    auto const describe = [](relalg::table_column const& column) {
        return json_of_name(column.name).with("type", relalg::detail::type_name(column.type));
    };
    std::string definition;
    try {
        definition = tables.schema(name);
        return json_of_name(name)
            .with("definition", definition)
            .with("columns", json_text::array(tables.columns(name), describe));
    } catch (relalg::error const& failure) {
        return json_of_name(name)
            .with("definition", definition)
            .with("columns", json_text::verbatim("[]"))
            .with("error", failure.what());
    }
}

}  // namespace shell
