#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/postgresql/link.hpp>
#include <relalg/remote/postgresql/values.hpp>

#include <libpq-fe.h>

#include <string>
#include <utility>
#include <vector>

// The tables of a PostgreSQL database, and their columns.

namespace relalg::detail::remote::postgresql {

/// An expression for a table's number in the server's catalog.
inline std::string oid_of(table_name const& table) {
    return dialects::text_literal(quoted(table, dialect::postgresql), dialect::postgresql) + "::regclass";
}

/// A table that is not on the search path is called `schema.name`.
inline std::vector<table_name> list_tables(link& session) {
    result const rows = session.execute(R"(
        SELECT NOT pg_table_is_visible(c.oid), n.nspname, c.relname
        FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
              AND has_schema_privilege(n.oid, 'USAGE')
        ORDER BY 1, CASE WHEN NOT pg_table_is_visible(c.oid) THEN n.nspname END, 3)");
    std::vector<table_name> found;
    for (int row = 0; row < PQntuples(rows.get()); ++row) {
        table_name table{{}, std::string(text_at(rows, row, 1)), std::string(text_at(rows, row, 2))};
        table.shown = text_at(rows, row, 0) == "t" ? table.qualified() : table.name;
        found.push_back(std::move(table));
    }
    return found;
}

/// A result's description gives the type that underlies a domain. Call it in a transaction, which then keeps others
/// from changing the table's columns.
inline std::vector<column_facts> declared_columns(link& session, table_name const& of) {
    session.send("SELECT * FROM " + quoted(of, dialect::postgresql) + R"( LIMIT 0;
        SELECT format_type(a.atttypid, a.atttypmod), NOT c.collisdeterministic, a.attgenerated <> ''
        FROM pg_attribute AS a LEFT JOIN pg_collation AS c ON c.oid = a.attcollation
        WHERE a.attnum > 0 AND NOT a.attisdropped AND a.attrelid = )"
                 + oid_of(of) + " ORDER BY a.attnum");
    result const none = session.next();
    result const details = session.finish();
    if (PQntuples(details.get()) != PQnfields(none.get())) {
        fail(error_kind::database, "the table \"", of.shown, "\" was changed as the query began; try again");
    }
    std::vector<column_facts> found;
    for (int i = 0; i < PQnfields(none.get()); ++i) {
        column_facts column = column_of(PQfname(none.get(), i), std::string(text_at(details, i, 0)),
                                        PQftype(none.get(), i), PQfmod(none.get(), i));
        column.may_have_collation = text_at(details, i, 1) == "t";
        column.is_generated = text_at(details, i, 2) == "t";
        if (column.may_have_collation) {
            column.conversion = "(" + (column.conversion.empty() ? "#1" : column.conversion) + R"( COLLATE "C"))";
        }
        found.push_back(std::move(column));
    }
    return found;
}

}  // namespace relalg::detail::remote::postgresql
