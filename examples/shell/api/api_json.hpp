#pragma once

#include "api/reply_budget.hpp"
#include "course/assignment.hpp"
#include "io/json.hpp"

#include <relalg/compare/counterexample.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/database/sql_text.hpp>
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

inline std::string_view name_of(relalg::difference_cause cause) {
    using enum relalg::difference_cause;
    switch (cause) {
    case duplicates: return "duplicates";
    case column_order: return "column_order";
    case ties: return "ties";
    case missing_sort: return "missing_sort";
    case other: break;
    }
    return "other";
}

inline json_value json_of(relalg::error const& failure) {
    json_value described{{"error", failure.what()}, {"kind", name_of(failure.kind())}};
    if (failure.line() != 0) {
        described.update({{"line", failure.line()}, {"column", failure.column()}});
    }
    return described;
}

/// The first `most_rows`, as `[[…],[…]]`.
inline json_value json_of_rows(relalg::table const& rows, std::size_t most_rows, reply_budget& budget) {
    return verbatim_json(budget.spend_on([&](std::ostream& out) {
        relalg::detail::json_writer writer(out << "[", "the reply");
        relalg::detail::column_views const columns = relalg::detail::data_of(rows).rows->views();
        for (relalg::detail::row_id row = 0; row < std::min(most_rows, rows.size()); ++row) {
            relalg::detail::write_row(writer, columns, row);
        }
        out << "]";
    }));
}

/// What `write_json` gives of the first `most_rows`, with the columns' types and the number of rows in all.
inline json_value json_of(relalg::table const& rows, std::size_t most_rows, std::size_t row_count,
                          reply_budget& budget) {
    auto const type_of = [](relalg::table_column const& column) { return relalg::detail::type_name(column.type); };
    return {{"columns", json_array(rows.columns(), &relalg::table_column::name)},
            {"rows", json_of_rows(rows, most_rows, budget)},
            {"types", json_array(rows.columns(), type_of)},
            {"row_count", row_count}};
}

inline json_value json_of(std::vector<relalg::step> const& steps, reply_budget& budget) {
    return json_array(steps, [&](relalg::step const& each) {
        json_value described = json_of(each.first_rows, each.first_rows.size(), each.row_count, budget);
        described.update({{"label", each.label}, {"inputs", each.inputs}, {"keeps_duplicates", each.keeps_duplicates}});
        if (!each.error.empty()) {
            described["error"] = each.error;
        }
        return described;
    });
}

inline json_value json_of(relalg::rewrite const& made, reply_budget& budget) {
    return {{"law", made.law},
            {"formula", made.formula},
            {"rows_before", made.rows_before},
            {"rows_after", made.rows_after},
            {"steps", json_of(made.steps, budget)}};
}

inline json_value json_of(relalg::query_outcome const& outcome, std::size_t most_rows, reply_budget& budget) {
    auto const* const rows = std::get_if<relalg::table>(&outcome);
    return rows != nullptr ? json_of(*rows, most_rows, rows->size(), budget)
                           : json_of(std::get<relalg::error>(outcome));
}

inline json_value json_of(relalg::counterexample const& found, std::size_t most_rows, reply_budget& budget) {
    auto const describe = [&](relalg::named_table const& each) {
        json_value described = json_of(each.rows, each.rows.size(), each.rows.size(), budget);
        described["name"] = each.name;
        return described;
    };
    return {{"differ", true},
            {"difference", name_of(found.kind)},
            {"cause", name_of(found.cause)},
            {"tables", json_array(found.tables, describe)},
            {"a", json_of(found.first, most_rows, budget)},
            {"b", json_of(found.second, most_rows, budget)}};
}

/// What a student may see of it.
inline json_value json_of(assignment const& work) {
    auto const describe = [](question const& each) {
        json_value described{
            {"name", each.name}, {"text", each.text}, {"points", each.points}, {"languages", each.languages}};
        if (each.operators) {
            described["operators"] = *each.operators;
        }
        return described;
    };
    return {{"title", work.title}, {"questions", json_array(work.questions, describe)}};
}

inline std::vector<std::size_t> primary_key_of(relalg::database const& tables, std::string_view name) {
    auto const& stored = relalg::detail::database_access::contents_of(tables).tables;
    if (auto const table = stored.find(name); table != stored.end()) {
        for (relalg::detail::unique_key const& key : table->second.keys) {
            if (key.is_primary) {
                return {key.positions.begin(), key.positions.end()};
            }
        }
    }
    return {};
}

inline json_value json_of_name(std::string_view name) {
    return {{"name", name}, {"quoted", relalg::detail::quoted_name(name)}};
}

/// A view that reads a dropped table has an error, and no columns.
inline json_value json_of_schema(relalg::database const& tables, std::string_view name) {
    json_value described = json_of_name(name);
    described.update({{"definition", ""}, {"columns", json_value::array()}});
    try {
        described["definition"] = tables.schema(name);
        described["key"] = primary_key_of(tables, name);
        for (relalg::table_column const& column : tables.columns(name)) {
            described["columns"].emplace_back(json_of_name(column.name))["type"] =
                relalg::detail::type_name(column.type);
        }
    } catch (relalg::error const& failure) {
        described["error"] = failure.what();
    }
    return described;
}

inline json_value json_of_tables(relalg::database const& tables) {
    return json_array(tables.names(), [&](std::string const& name) { return json_of_schema(tables, name); });
}

}  // namespace shell
