#pragma once

#include <relalg/remote/postgresql/catalog.hpp>
#include <relalg/remote/postgresql/link.hpp>
#include <relalg/remote/postgresql/reader.hpp>
#include <relalg/remote/saving.hpp>

#include <libpq-fe.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::remote::postgresql {

/// Writes within a transaction, and commits it.
class saver {
public:
    saver(link& session, task_limits limits) : session_(session), limits_(std::move(limits)) {}

    void create(std::string_view name, table const& rows) {
        std::size_t const dot = name.find('.');
        table_name const made{{},
                              std::string(name.substr(0, dot == std::string_view::npos ? 0 : dot)),
                              std::string(name.substr(dot + 1))};
        check_length(made.name);
        for (table_column const& column : rows.columns()) {
            check_length(column.name);
        }
        session_.execute(creation_of(made, rows, dialect::postgresql, declared_type));
        copy(quoted(made, dialect::postgresql), data_of(rows).rows->views(), rows.size());
        commit(made);
    }

    void replace_rows(table_name const& of, table const& rows) {
        std::string const target = quoted(of, dialect::postgresql);
        replacement const added(of, declared_columns(session_, of), rows, dialect::postgresql);
        check_only_its_rows_change(of, added);
        session_.execute("LOCK TABLE " + target + " IN EXCLUSIVE MODE; SET LOCAL extra_float_digits = 3");
        for (column_facts const& column : added.columns()) {
            check_can_write_back(target, column, added);
        }

        session_.execute("CREATE TEMP TABLE relalg_new_rows ON COMMIT DROP AS SELECT " + added.staged_names() + " FROM "
                         + target + " WITH NO DATA");
        session_.execute("ALTER TABLE pg_temp.relalg_new_rows ADD relalg_position bigserial");
        copy("pg_temp.relalg_new_rows (" + added.staged() + ")", added.views(), added.size());
        std::string const in_order = " FROM pg_temp.relalg_new_rows ORDER BY relalg_position";
        auto const as_read = [](column_facts const& column) { return column.conversion; };
        added.check_is_stored_exactly(stream_reader(session_, "SELECT " + added.staged(as_read) + in_order));

        // As one statement, so that a foreign key is checked only once its parent rows are back. The condition makes
        // the deleting come first.
        session_.execute(dialects::joined(
            "WITH gone AS (DELETE FROM ", target, " RETURNING 1) INSERT INTO ", target, " (", added.names(),
            ") OVERRIDING SYSTEM VALUE SELECT ", added.staged(),
            " FROM pg_temp.relalg_new_rows WHERE (SELECT count(*) FROM gone) >= 0 ORDER BY relalg_position"));
        if (first_value("SELECT count(*) FROM " + target) != std::to_string(added.size())) {
            added.refuse(error_kind::constraint, "a trigger adds or drops rows");
        }
        commit(of);
    }

private:
    /// The server would cut a longer name short.
    static void check_length(std::string_view name) {
        constexpr std::size_t most_bytes = 63;
        if (name.size() > most_bytes) {
            fail(error_kind::limit, "the name \"", name, "\" is longer than the 63 bytes that PostgreSQL keeps");
        }
    }

    /// Empty where there is no row, or it is NULL.
    std::string first_value(std::string const& query) {
        result const rows = session_.execute(query);
        return PQntuples(rows.get()) > 0 ? std::string(text_at(rows, 0, 0)) : "";
    }

    void check_only_its_rows_change(table_name const& of, replacement const& added) {
        std::string const obstacle = first_value(R"(
            SELECT CASE
                WHEN relkind NOT IN ('r', 'p') THEN 'it is a view or a foreign table'
                WHEN row_security_active(t.oid) THEN 'row security may hide some of them'
                WHEN relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = t.oid)
                    THEN 'other tables inherit from it'
                ELSE (SELECT 'deleting them would change ' || min(conrelid::regclass::text) || ', by its foreign key'
                      FROM pg_constraint
                      WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')
                            AND (confrelid = t.oid OR confrelid IN (SELECT relid FROM pg_partition_tree(t.oid))))
                END
            FROM pg_class AS t WHERE t.oid = )" + oid_of(of));
        if (!obstacle.empty()) {
            added.refuse(error_kind::constraint, obstacle);
        }
    }

    /// The result may have come from this table, and reading rounds a numeric of more than 38 digits.
    void check_can_write_back(std::string const& target, column_facts const& column, replacement const& added) {
        if ((column.type != data_type::real || column.is_verbatim) && column.type != data_type::decimal) {
            return;
        }
        std::string const stored = added.name_of(column);
        std::string const is_rounded =
            column.type == data_type::real
                ? dialects::joined(stored, " <> ", stored, "::float8::text::", column.declaration)
                : dialects::joined("length(translate(trim_scale(", stored, ")::text, '-.', '')) > 38");
        std::string const lost =
            first_value(dialects::joined("SELECT ", stored, " FROM ", target, " WHERE ", is_rounded, " LIMIT 1"));
        if (!lost.empty()) {
            added.refuse_as_inexact(column, lost);
        }
    }

    void copy(std::string const& target, column_views const& columns, std::size_t rows) {
        constexpr std::size_t block_bytes = std::size_t{1} << 16U;
        session_.send("COPY " + target + " FROM STDIN");
        session_.next();
        std::string lines;
        for (row_id row = 0; row < rows; ++row) {
            for (column_view const& column : columns) {
                append_field(lines, column, row);
                lines += &column == &columns.back() ? '\n' : '\t';
            }
            if (lines.size() >= block_bytes || row + 1 == rows) {
                limits_.check();
                session_.put(std::exchange(lines, {}));
            }
        }
        session_.end_copy();
    }

    void commit(table_name const& changed) {
        // Until it is analyzed, the server plans for a size that it guesses.
        session_.execute("ANALYZE " + quoted(changed, dialect::postgresql));
        session_.execute("COMMIT");
    }

    link& session_;
    task_limits limits_;
};

}  // namespace relalg::detail::remote::postgresql
