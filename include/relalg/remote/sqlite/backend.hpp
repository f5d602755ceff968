#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/link_pool.hpp>
#include <relalg/remote/sqlite/catalog.hpp>
#include <relalg/remote/sqlite/link.hpp>
#include <relalg/remote/sqlite/reader.hpp>
#include <relalg/remote/sqlite/save.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote::sqlite {

using pool = link_pool<link, address>;

class transaction final : public remote::transaction {
public:
    transaction(pool& links, task_limits const& limits) : file_(links, limits) { file_->execute("BEGIN"); }
    transaction(transaction const&) = delete;
    transaction& operator=(transaction const&) = delete;
    ~transaction() override { file_->end_transaction(); }

    [[nodiscard]] link& file() const { return *file_; }
    [[nodiscard]] bool is_open() const override { return !file_->is_reusable(); }
    void work_within(task_limits const& limits) override { file_->work_within(limits); }

    std::vector<column_facts> declared_columns(table_name const& of) override {
        return sqlite::declared_columns(*file_, of);
    }

    std::unique_ptr<row_reader> run(std::string const& statement, company /*kept*/) override {
        return std::make_unique<reader>(*file_, statement);
    }

private:
    pool::lease file_;
};

class backend final : public remote::backend {
public:
    backend(address file, connection_options chosen)
        : remote::backend(relalg::dialect::sqlite, std::move(chosen)), links_(std::move(file)) {
        is_utf8_ = pool::lease(links_, task_limits(options))->first_row("PRAGMA encoding").at(0) == "UTF-8";
    }

    [[nodiscard]] bool has_utf8_text() const override { return is_utf8_; }
    [[nodiscard]] std::string const& label() const override { return links_.address().label; }

    std::vector<table_name> tables(task_limits const& limits) override {
        return list_tables(*pool::lease(links_, limits));
    }

    std::vector<column_facts> columns(table_name const& of, task_limits const& limits) override {
        transaction reading(links_, limits);
        std::vector<column_facts> found = reading.declared_columns(of);
        find_types(reading.file(), of, found);
        return found;
    }

    /// SQLite has no types for booleans and dates, so many files keep them in columns of integers and text.
    [[nodiscard]] bool can_read_as(column_facts const& column, data_type declared) const override {
        return column.is_untyped || widens_to(column.type, declared)
               || (column.type == data_type::integer && declared == data_type::boolean)
               || (column.type == data_type::text && is_temporal(declared))
               || (column.type == data_type::real && is_decimal(declared));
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
            dialects::fragment const stored{quoted(table, language) + "."
                                            + dialects::quoted_name(column.name, language)};
            std::string const form = checked(table, column);
            dialects::fragment const value =
                dialects::filled({form}, {stored}, column.type, dialects::grammar_of(language));
            checks.push_back("SELECT count(" + value.text + ") FROM " + quoted(table, language));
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

    std::unique_ptr<remote::transaction> begin(task_limits const& limits) override {
        return std::make_unique<transaction>(links_, limits);
    }

    void create(std::string_view name, table const& rows, task_limits const& limits) override {
        saver(links_.address(), limits).create(name, rows);
    }

    void replace_rows(table_name const& of, table const& rows, task_limits const& limits) override {
        saver(links_.address(), limits).replace_rows(of, rows);
    }

private:
    pool links_;
    bool is_utf8_ = true;
};

}  // namespace relalg::detail::remote::sqlite
