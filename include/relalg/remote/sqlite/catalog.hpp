#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/value/utf8.hpp>

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

// The tables of a SQLite file, and the types that their columns are given.
namespace relalg::detail::remote::sqlite {

inline std::string text_at(prepared const& row, int column) {
    return std::string(text_of(sqlite3_column_value(row.get(), column)));
}

inline std::vector<table_name> list_tables(link& file) {
    prepared const row = file.prepare(
        R"(SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\')"
        " ORDER BY name");
    std::vector<table_name> found;
    while (file.step(row)) {
        found.push_back({text_at(row, 0), {}, text_at(row, 0)});
    }
    return found;
}

struct type_rule {
    std::string_view part;  ///< Of a declared type.
    data_type type;
    bool is_affinity;  ///< SQLite itself converts what is stored in such a column to this type, where it can.
};

/// The first that matches holds. Those that are affinities are in the order in which SQLite tries them.
inline constexpr std::array<type_rule, 15> type_rules{{{"INT", data_type::integer, true},
                                                       {"CHAR", data_type::text, true},
                                                       {"CLOB", data_type::text, true},
                                                       {"TEXT", data_type::text, true},
                                                       {"BLOB", data_type::text, false},
                                                       {"REAL", data_type::real, true},
                                                       {"FLOA", data_type::real, true},
                                                       {"DOUB", data_type::real, true},
                                                       {"BOOL", data_type::boolean, false},
                                                       {"DATETIME", data_type::timestamp, false},
                                                       {"TIMESTAMP", data_type::timestamp, false},
                                                       {"DATE", data_type::date, false},
                                                       {"TIME", data_type::time, false},
                                                       {"NUMERIC", data_type::real, false},
                                                       {"DECIMAL", data_type::real, false}}};

inline type_rule const* rule_for(std::string_view declared) {
    std::string const capitals = text_in(letter_case::upper, declared);
    for (type_rule const& rule : type_rules) {
        if (capitals.find(rule.part) != std::string::npos) {
            return &rule;
        }
    }
    return nullptr;
}

/// The untyped columns have no type yet.
inline std::vector<column_facts> declared_columns(link& file, std::string_view table) {
    // A primary key that has no index is the row's own number.
    prepared const row = file.prepare(R"(
        SELECT c.name, c.type, t.type = 'table',
               (t.strict AND c.hidden = 0)
                   OR (c.pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')),
               EXISTS (SELECT 1 FROM pragma_index_list(?1) AS i, pragma_index_info(i.name) AS k WHERE k.cid = c.cid)
        FROM pragma_table_list(?1) AS t, pragma_table_xinfo(?1) AS c
        WHERE c.hidden <> 1 ORDER BY c.cid)");
    store(parameter{file, row, 1}, table);
    std::vector<column_facts> columns;
    while (file.step(row)) {
        auto const holds = [&](int column) { return sqlite3_column_int(row.get(), column) != 0; };
        type_rule const* const rule = rule_for(text_at(row, 1));
        column_facts& column = columns.emplace_back();
        column.name = text_at(row, 0);
        column.type = rule != nullptr ? rule->type : data_type::null;
        column.is_untyped = rule == nullptr;
        // A view may give integers in a column that is declared to have doubles.
        column.is_verbatim = rule != nullptr && rule->is_affinity && (holds(2) || rule->type != data_type::real);
        column.is_enforced = holds(3) && rule != nullptr;
        column.is_indexed = holds(4);
        column.may_have_collation = !file.compares_bytes(std::string(table), column.name);
    }
    return columns;
}

/// Gives each untyped column the narrowest of integer, double and text that holds its first values. `sample` is a
/// query for some rows of all the columns.
inline void guess_types(link& file, std::string_view sample, std::vector<column_facts>& columns) {
    prepared const row = file.prepare(sample);
    while (file.step(row)) {
        for (int position = 0; column_facts & column : columns) {
            int const stored = sqlite3_column_type(row.get(), position++);
            if (column.is_untyped && stored != SQLITE_NULL) {
                data_type const seen = stored == SQLITE_INTEGER ? data_type::integer
                                       : stored == SQLITE_FLOAT ? data_type::real
                                                                : data_type::text;
                column.type = compatible(column.type, seen) ? wider(column.type, seen) : data_type::text;
            }
        }
    }
    for (column_facts& column : columns) {
        column.type = column.type == data_type::null ? data_type::text : column.type;
        column.is_verbatim |= column.type == data_type::integer;
    }
}

}  // namespace relalg::detail::remote::sqlite
