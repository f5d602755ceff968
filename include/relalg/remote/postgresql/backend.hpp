#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/link_pool.hpp>
#include <relalg/remote/postgresql/address.hpp>
#include <relalg/remote/postgresql/link.hpp>
#include <relalg/remote/postgresql/values.hpp>

#include <libpq-fe.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote::postgresql {

using pool = link_pool<link, address>;

/// Takes rows as the server sends them. A cursor could share its session, but the server runs none in parallel.
class reader final : public row_reader {
public:
    reader(pool& links, std::string const& query, task_limits const& limits) : session_(links, limits) {
        session_->send_for_rows(query);
    }

    bool read(batch_builder& into) override {
        result const row = session_->next();
        if (PQresultStatus(row.get()) != PGRES_SINGLE_TUPLE) {
            session_->finish();
            return false;
        }
        for (std::size_t i = 0; i < into.heading().size(); ++i) {
            result_column const& column = into.heading()[i];
            auto const position = static_cast<int>(column.position);
            if (PQgetisnull(row.get(), 0, position) != 0) {
                into.set_null(i);
                continue;
            }
            with_native(column.type,
                        [&]<class T>(T) { into.set(i, parsed<T>(text_at(row, 0, position), column.name)); });
        }
        into.end_row();
        return true;
    }

private:
    pool::lease session_;
};

class backend final : public remote::backend {
public:
    backend(address server, connection_options chosen)
        : remote::backend(relalg::dialect::postgresql, std::move(chosen)), links_(std::move(server)),
          label_(pool::lease(links_, task_limits(options))->label()) {}

    [[nodiscard]] std::string const& label() const override { return label_; }

    /// One that is not on the search path is called `schema.name`.
    std::vector<table_name> tables(task_limits const& limits) override {
        result const rows = pool::lease(links_, limits)->execute(R"(
            SELECT CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE n.nspname END, c.relname
            FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
                  AND has_schema_privilege(n.oid, 'USAGE')
            ORDER BY 1, 2)");
        std::vector<table_name> found;
        for (int row = 0; row < PQntuples(rows.get()); ++row) {
            std::string const schema(text_at(rows, row, 0));
            std::string const name(text_at(rows, row, 1));
            found.push_back({emit::joined(schema, schema.empty() ? "" : ".", name), schema, name});
        }
        return found;
    }

    /// A result's description gives the type that underlies a domain.
    std::vector<column_facts> columns(table_name const& of, task_limits const& limits) override {
        result const none = pool::lease(links_, limits)->execute("SELECT * FROM " + quoted(of) + " LIMIT 0");
        std::vector<column_facts> found;
        found.reserve(static_cast<std::size_t>(PQnfields(none.get())));
        for (int i = 0; i < PQnfields(none.get()); ++i) {
            found.push_back(column_of(PQfname(none.get(), i), PQftype(none.get(), i), PQfmod(none.get(), i)));
        }
        return found;
    }

    [[nodiscard]] bool can_read_as(column_facts const& column, data_type declared) const override {
        return widens_to(column.type, declared);
    }

    [[nodiscard]] std::string conversion(table_name const& /*table*/, column_use const& use,
                                         std::vector<std::string>& /*checks*/) const override {
        auto const type = static_cast<std::size_t>(use.column->type);
        return use.column->is_verbatim ? "" : std::string(emit::grammar_of(language).casts[type]);
    }

    bool accepts(std::string const& /*statement*/, task_limits const& /*limits*/) override { return true; }

    std::unique_ptr<row_reader> run(std::string const& statement, task_limits const& limits) override {
        return std::make_unique<reader>(links_, statement, limits);
    }

    void save(std::string_view name, table const& rows, if_exists taken, task_limits const& limits) override {
        check_length(name);
        for (table_column const& column : rows.columns()) {
            check_length(column.name);
        }
        pool::lease const session(links_, limits);
        session->execute("BEGIN READ WRITE");
        if (taken == if_exists::replace) {
            // A bare name could also find a table further along the search path than the new one will be.
            result const schema = session->execute("SELECT coalesce(current_schema(), 'public')");
            session->execute("DROP TABLE IF EXISTS " + quoted(text_at(schema, 0, 0)) + "." + quoted(name));
        }
        session->execute(creation_of(name, rows, declared_type));
        session->send("COPY " + quoted(name) + " FROM STDIN");
        session->next();
        copy(*data_of(rows).rows, *session, limits);
        session->execute("ANALYZE " + quoted(name));  // Until then the server plans for a size that it guesses.
        session->execute("COMMIT");
    }

private:
    /// The server would cut a longer name short.
    static void check_length(std::string_view name) {
        constexpr std::size_t most_bytes = 63;
        if (name.size() > most_bytes) {
            fail(error_kind::limit, "the name \"", name, "\" is longer than the 63 bytes that PostgreSQL keeps");
        }
    }

    static void copy(row_store const& rows, link& session, task_limits const& limits) {
        constexpr std::size_t block_bytes = std::size_t{1} << 16U;
        column_views const columns = rows.views();
        std::string lines;
        for (row_id row = 0; row < rows.size(); ++row) {
            for (column_view const& column : columns) {
                append_field(lines, column, row);
                lines += &column == &columns.back() ? '\n' : '\t';
            }
            if (lines.size() >= block_bytes || row + 1 == rows.size()) {
                limits.check();
                session.put(std::exchange(lines, {}));
            }
        }
        session.end_copy();
    }

    pool links_;
    std::string label_;
};

}  // namespace relalg::detail::remote::postgresql
