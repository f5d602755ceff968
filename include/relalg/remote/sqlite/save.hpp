#pragma once

#include <relalg/remote/saving.hpp>
#include <relalg/remote/sqlite/catalog.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/remote/sqlite/reader.hpp>

#include <sqlite3.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote::sqlite {

inline std::string declared_type(stored_column const& column) {
    column_view const values = column.view();
    bool are_numbers = true;
    int scale = 0;
    for (row_id row = 0; is_decimal(column.type()) && row < column.size(); ++row) {
        decimal const value = cell_of<decimal>(values, row).value_or(0);
        are_numbers = are_numbers && fits_in_number(value);
        scale = std::max(scale, value.scale());
    }
    if (!are_numbers) {
        return std::string(long_decimal) + std::to_string(scale) + ")";
    }
    // To SQLite, a type whose name has INT in it, as INTERVAL does, is one of integers.
    bool const is_text = column.type() == data_type::null || column.type() == data_type::interval;
    return full_type_name(is_text ? data_type::text : column.type());
}

/// One transaction that writes. Only `create` or `replace_rows` commits it.
class saver {
public:
    saver(address const& at, task_limits const& limits) : file_(at, limits, access::write), limits_(limits) {
        // Deleting the old rows must not cascade to other tables. `broken_references` checks the outcome instead.
        file_.execute("PRAGMA foreign_keys = OFF");
        file_.execute("BEGIN IMMEDIATE");
    }

    void create(std::string_view name, table const& rows) {
        table_name const made{{}, {}, std::string(name)};
        file_.execute(creation_of(made, rows, dialect::sqlite, declared_type));
        insert(quoted(made, dialect::sqlite), std::vector<std::string>(rows.columns().size(), "?"),
               data_of(rows).rows->views(), rows.size());
        commit();
    }

    void replace_rows(table_name const& of, table const& rows) {
        std::vector<column_facts> columns = declared_columns(file_, of);
        find_types(file_, of, columns);
        std::string const target = "main." + quoted(of, dialect::sqlite);
        std::vector<column_facts> const old_columns = columns;
        replacement const added(of, std::move(columns), rows, dialect::sqlite);
        if (file_.first_row("SELECT type FROM pragma_table_list(" + literal(of.name) + ")").at(0) == "view") {
            added.refuse(error_kind::unsupported, "it is a view");
        }
        for (column_facts const& column : old_columns) {
            check_can_write_back(of, column, added);
        }

        file_.execute("CREATE TEMP TABLE relalg_new_rows AS SELECT " + added.staged_names() + " FROM " + target
                      + " LIMIT 0");
        std::vector<std::string> marks;
        for (column_facts const& column : added.columns()) {
            marks.push_back(as_written(column, "?"));
        }
        insert("temp.relalg_new_rows", marks, added.views(), added.size());
        auto const as_read = [&](column_facts const& column) { return checked(of, column); };
        added.check_is_stored_exactly(reader(file_, "SELECT " + added.staged(as_read) + " FROM temp.relalg_new_rows"));

        std::int64_t const broken_before = broken_references(of);
        file_.execute("DELETE FROM " + target);
        file_.execute("INSERT OR ABORT INTO " + target + " (" + added.names() + ") SELECT * FROM temp.relalg_new_rows");
        if (std::cmp_not_equal(number("SELECT count(*) FROM " + target), added.size())) {
            added.refuse(error_kind::constraint, "a trigger adds or drops rows");
        }
        if (broken_references(of) > broken_before) {
            added.refuse(error_kind::constraint, "that would break a foreign key");
        }
        commit();
    }

private:
    static std::string literal(std::string_view text) { return dialects::text_literal(text, dialect::sqlite); }

    static std::string as_written(column_facts const& column, std::string const& value) {
        return column.has_blobs ? dialects::joined(blob_writer, "(", value, ")") : value;
    }

    std::int64_t number(std::string const& query) { return parse_integer(file_.first_row(query).at(0)).value_or(0); }

    /// The result may have come from this table, and reading may have changed a value, as it does a time's offset.
    void check_can_write_back(table_name const& of, column_facts const& column, replacement const& added) {
        if (column.is_verbatim || column.is_generated) {
            return;
        }
        std::string const stored = added.name_of(column);
        std::string const back = as_written(column, added.applied(checked(of, column), stored));
        std::vector<std::string> const lost =
            file_.first_row(dialects::joined("SELECT quote(", stored, ") FROM ", quoted(of, dialect::sqlite), " WHERE ",
                                             stored, " IS NOT ", back, " COLLATE BINARY"));
        if (!lost.empty()) {
            added.refuse_as_inexact(column, lost[0]);
        }
    }

    /// The rows of the table, and of those that refer to it, whose parent is missing.
    std::int64_t broken_references(table_name const& of) {
        return number(
            dialects::joined("SELECT count(*) FROM sqlite_schema AS t, pragma_foreign_key_check(t.name) WHERE "
                             "t.type = 'table' AND EXISTS "
                             "(SELECT 1 FROM pragma_foreign_key_list(t.name) AS k WHERE ",
                             literal(of.name), " COLLATE NOCASE IN (t.name, k.\"table\"))"));
    }

    /// `marks` has the form of each column's parameter.
    void insert(std::string const& target, std::vector<std::string> const& marks, column_views const& columns,
                std::size_t rows) {
        std::string values;
        for (std::string const& mark : marks) {
            dialects::append_item(values, ", ", mark);
        }
        prepared const statement = file_.prepare("INSERT INTO " + target + " VALUES (" + values + ")");
        for (row_id row = 0; row < rows; ++row) {
            for (int number = 1; column_view const& column : columns) {
                parameter const cell{file_, statement, number++};
                column.is_null(row) ? cell.null()
                                    : with_native(column.type, [&]<class T>(T) { store(cell, column.at<T>(row)); });
            }
            file_.step(statement);
            sqlite3_reset(statement.get());
        }
    }

    void commit() {
        limits_.check();
        file_.execute("COMMIT");
    }

    link file_;
    task_limits limits_;
};

}  // namespace relalg::detail::remote::sqlite
