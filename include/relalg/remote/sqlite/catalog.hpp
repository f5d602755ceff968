#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/value/utf8.hpp>

#include <optional>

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

/// Rules from a declared type's name to a type. The first match wins. SQLite's affinity rules are in the order in which
/// SQLite tries them.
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
                                                       {"NUMERIC", data_type::decimal, false},
                                                       {"DECIMAL", data_type::decimal, false}}};

inline type_rule const* rule_for(std::string_view declared) {
    std::string const capitals = text_in(letter_case::upper, declared);
    for (type_rule const& rule : type_rules) {
        if (capitals.find(rule.part) != std::string::npos) {
            return &rule;
        }
    }
    return nullptr;
}

/// How a column is declared whose decimals SQLite's numbers cannot hold. They are stored as text, which the word BLOB
/// keeps SQLite from rounding.
inline constexpr std::string_view long_decimal = "decimal blob(38,";

/// The type of a column that is declared so.
inline std::optional<data_type> type_of_long_decimal(std::string_view declared) {
    std::optional<std::int64_t> const scale =
        take_prefix(declared, long_decimal) && take_suffix(declared, ")") ? parse_integer(declared) : std::nullopt;
    return scale && is_valid_decimal_type(most_digits, *scale) ? std::optional(decimal_type(most_digits, *scale))
                                                               : std::nullopt;
}

/// The untyped columns have no type yet.
inline std::vector<column_facts> declared_columns(link& file, table_name const& table) {
    // This says what is wrong with a table that is gone, or a view that is broken. It also reads a changed schema.
    file.execute("SELECT * FROM " + quoted(table, dialect::sqlite) + " LIMIT 0");
    // A primary key that has no index is the row's own number.
    prepared const row = file.prepare(R"(
        SELECT c.name, c.type, t.type = 'table',
               (t.strict AND c.hidden = 0)
                   OR (c.pk = 1 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')),
               EXISTS (SELECT 1 FROM pragma_index_list(?1) AS i, pragma_index_info(i.name) AS k WHERE k.cid = c.cid),
               c.hidden <> 0
        FROM pragma_table_list(?1) AS t, pragma_table_xinfo(?1) AS c
        WHERE c.hidden <> 1 ORDER BY c.cid)");
    store(parameter{file, row, 1}, std::string_view(table.name));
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
        column.may_have_collation = !file.compares_bytes(table.name, column.name);
        column.is_generated = holds(5);
        column.has_blobs = rule != nullptr && rule->part == "BLOB";
        column.declaration = text_at(row, 1) + (holds(2) ? "" : " in a view");
        if (std::optional<data_type> const exact = type_of_long_decimal(text_at(row, 1))) {
            column.type = *exact;
            column.has_blobs = false;
        }
    }
    return columns;
}

/// Gives each untyped column the narrowest of integer, double and text that holds all its values.
inline void find_types(link& file, table_name const& table, std::vector<column_facts>& columns) {
    std::string classes;
    for (column_facts const& column : columns) {
        if (column.is_untyped) {
            // Only an integer that no double equals differs from its own sum with 0.0.
            std::string const name = dialects::quoted_name(column.name, dialect::sqlite);
            std::string const kind = dialects::joined("iif(typeof(", name, ") = 'integer' AND ", name, " <> ", name,
                                                      " + 0.0, 'integer long', typeof(", name, "))");
            dialects::append_item(classes, ", ", "coalesce(group_concat(DISTINCT " + kind + "), '')");
        }
    }
    if (classes.empty()) {
        return;
    }
    std::vector<std::string> const& all =
        file.remembered_row("SELECT " + classes + " FROM " + quoted(table, dialect::sqlite));
    auto found = all.begin();
    for (column_facts& column : columns) {
        if (!column.is_untyped) {
            continue;
        }
        auto const has = [&kinds = *found++](std::string_view kind) { return kinds.find(kind) != std::string::npos; };
        bool const has_numbers = has("integer") || has("real");
        column.has_blobs = has("blob");
        bool const is_text = has("text") || column.has_blobs || !has_numbers || (has("real") && has("long"));
        column.type = is_text ? data_type::text : has("real") ? data_type::real : data_type::integer;
        column.is_verbatim = column.type == data_type::integer;
        if (is_text && has_numbers) {
            column.why_unordered = "it mixes numbers with other values, and is held as text; CAST it, or write "
                                   + column.name + " || '' to order that text";
        }
    }
}

/// The form that gives a value in the column's type, or fails. A comparison costs less than a call, and SQLite
/// sorts numbers before text and text before blobs.
inline std::string checked(table_name const& table, column_facts const& column) {
    std::string call = reader_of(column.type) + "($1, ";
    for (char const c : dialects::text_literal(table.shown + "." + column.name, dialect::sqlite)) {
        bool const is_mark = std::string_view("$#@{").find(c) != std::string_view::npos;
        call += is_mark ? "' || char(" + std::to_string(int{c}) + ") || '" : std::string(1, c);
    }
    call += ")";
    if (column.type == data_type::text) {
        return column.is_verbatim ? "iif(+$1 >= x'', " + call + ", $1)"
                                  : "iif(+$1 >= x'', '\\x' || lower(hex($1)), " + call + ")";
    }
    return column.type == data_type::real && column.is_verbatim ? "iif(+$1 >= '', " + call + ", $1)" : call;
}

}  // namespace relalg::detail::remote::sqlite
