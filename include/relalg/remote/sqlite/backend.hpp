#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/link_pool.hpp>
#include <relalg/remote/sql/term.hpp>
#include <relalg/remote/sqlite/catalog.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/remote/sqlite/values.hpp>

#include <sqlite3.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote::sqlite {

using pool = link_pool<link, address>;

/// Runs a script's checks and then its query, all on one state of the file.
class reader final : public row_reader {
public:
    reader(pool& links, task_limits const& limits) : file_(links, limits) {}
    reader(reader const&) = delete;
    reader& operator=(reader const&) = delete;

    ~reader() override {
        query_.reset();
        file_->end_transaction();
    }

    void start(std::string_view script) {
        file_->execute("BEGIN");
        for (query_ = file_->prepare_first(script); !script.empty(); query_ = file_->prepare_first(script)) {
            file_->verify(query_);
        }
    }

    bool read(batch_builder& into) override {
        if (!file_->step(query_)) {
            return false;
        }
        for (std::size_t i = 0; i < into.heading().size(); ++i) {
            result_column const& column = into.heading()[i];
            sqlite3_value* const stored = sqlite3_column_value(query_.get(), static_cast<int>(column.position));
            if (sqlite3_value_type(stored) == SQLITE_NULL) {
                into.set_null(i);
                continue;
            }
            with_native(column.type, [&]<class T>(T) {
                std::optional<T> const value = fitted<T>(stored);
                value ? into.set(i, *value) : fail_on_misfit(column.name, column.type, stored);
            });
        }
        into.end_row();
        return true;
    }

private:
    pool::lease file_;
    prepared query_;
};

class backend final : public remote::backend {
public:
    backend(address file, connection_options chosen)
        : remote::backend(relalg::dialect::sqlite, std::move(chosen)), links_(std::move(file)) {}

    [[nodiscard]] std::string const& label() const override { return links_.address().label; }

    std::vector<table_name> tables(task_limits const& limits) override {
        return list_tables(*pool::lease(links_, limits));
    }

    std::vector<column_facts> columns(table_name const& of, task_limits const& limits) override {
        pool::lease const file(links_, limits);
        std::string const sample = "SELECT * FROM " + quoted(of) + " LIMIT 1000";
        file->prepare(sample);  // This says what is wrong with a table that is gone, or a view that is broken.
        std::vector<column_facts> found = declared_columns(*file, of.name);
        if (std::ranges::any_of(found, &column_facts::is_untyped)) {
            guess_types(*file, sample, found);
        }
        return found;
    }

    /// SQLite has no types for booleans and dates, so many files keep them in columns of integers and text.
    [[nodiscard]] bool can_read_as(column_facts const& column, data_type declared) const override {
        return column.is_untyped || widens_to(column.type, declared)
               || (column.type == data_type::integer && declared == data_type::boolean)
               || (column.type == data_type::text && is_temporal(declared));
    }

    /// A value that does not fit its column must stop the query, though SQLite would compare it or sum it. So each is
    /// checked as it is read, unless it will be checked in the result. That would keep SQLite from using an index, or
    /// making one for a join, so a column that may need one is checked whole beforehand.
    [[nodiscard]] std::string conversion(table_name const& table, column_use const& use,
                                         std::vector<std::string>& checks) const override {
        column_facts const& column = *use.column;
        bool const needs_check = !column.is_enforced && !use.is_returned;
        bool const needs_index = use.is_joined || (use.is_searched && column.is_indexed);
        if (!column.is_verbatim || (needs_check && !needs_index)) {
            return checked(table, column);
        }
        if (needs_check) {
            emit::term const stored{quoted(table) + "." + quoted(column.name)};
            std::string const form = checked(table, column);
            emit::term const value = emit::filled({form}, {stored}, column.type, emit::grammar_of(language));
            checks.push_back("SELECT count(" + value.text + ") FROM " + quoted(table));
        }
        return column.type == data_type::text && column.may_have_collation ? "$1 COLLATE BINARY" : "";
    }

    bool accepts(std::string const& statement, task_limits const& limits) override {
        pool::lease const file(links_, limits);
        for (std::string_view rest = statement; !rest.empty();) {
            if (!file->try_prepare(rest)) {
                return false;
            }
        }
        return true;
    }

    std::unique_ptr<row_reader> run(std::string const& statement, task_limits const& limits) override {
        auto rows = std::make_unique<reader>(links_, limits);
        rows->start(statement);
        return rows;
    }

    void save(std::string_view name, table const& rows, if_exists taken, task_limits const& limits) override {
        link file(links_.address(), limits, access::write);
        file.execute("BEGIN IMMEDIATE");
        if (taken == if_exists::replace) {
            file.execute("DROP TABLE IF EXISTS " + quoted(name));
        }
        file.execute(creation_of(name, rows, declared_type));
        insert(file, name, *data_of(rows).rows);
        limits.check();
        file.execute("COMMIT");
    }

private:
    static std::string_view declared_type(data_type type) { return type == data_type::null ? "text" : type_name(type); }

    /// The form that gives a value in the column's type, or fails. A comparison costs less than a call, and SQLite
    /// sorts numbers before text and text before blobs.
    [[nodiscard]] std::string checked(table_name const& table, column_facts const& column) const {
        std::string call = reader_of(column.type) + "($1, ";
        for (char const c : emit::text_literal(table.shown + "." + column.name, language)) {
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

    void insert(link& file, std::string_view name, row_store const& rows) const {
        std::string marks;
        for (std::size_t i = 0; i < rows.width(); ++i) {
            emit::append_item(marks, ", ", "?");
        }
        prepared const statement = file.prepare("INSERT INTO " + quoted(name) + " VALUES (" + marks + ")");
        column_views const columns = rows.views();
        for (row_id row = 0; row < rows.size(); ++row) {
            for (int number = 1; column_view const& column : columns) {
                parameter const cell{file, statement, number++};
                column.is_null(row) ? cell.null()
                                    : with_native(column.type, [&]<class T>(T) { store(cell, column.at<T>(row)); });
            }
            file.step(statement);
            sqlite3_reset(statement.get());
        }
    }

    pool links_;
};

}  // namespace relalg::detail::remote::sqlite
