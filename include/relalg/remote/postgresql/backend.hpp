#pragma once

#include <relalg/remote/backend.hpp>
#include <relalg/remote/link_pool.hpp>
#include <relalg/remote/postgresql/address.hpp>
#include <relalg/remote/postgresql/catalog.hpp>
#include <relalg/remote/postgresql/link.hpp>
#include <relalg/remote/postgresql/reader.hpp>
#include <relalg/remote/postgresql/save.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote::postgresql {

using pool = link_pool<link, address>;

/// It rolls back whatever it has not committed.
class transaction final : public remote::transaction {
public:
    static constexpr std::string_view reading = "ISOLATION LEVEL REPEATABLE READ, READ ONLY";
    static constexpr std::string_view writing = "ISOLATION LEVEL READ COMMITTED, READ WRITE";

    transaction(pool& links, task_limits const& limits, std::string_view mode = reading) : session_(links, limits) {
        session_->begin(mode);
    }

    transaction(transaction const&) = delete;
    transaction& operator=(transaction const&) = delete;
    ~transaction() override { session_->roll_back(); }

    [[nodiscard]] link& session() const { return *session_; }
    [[nodiscard]] bool is_open() const override { return session_->is_in_sound_transaction(); }
    void work_within(task_limits const& limits) override { session_->work_within(limits); }

    std::vector<column_facts> declared_columns(table_name const& of) override {
        return postgresql::declared_columns(*session_, of);
    }

    std::unique_ptr<row_reader> run(std::string const& statement, company kept) override {
        if (kept == company::alone) {
            return std::make_unique<stream_reader>(*session_, statement);
        }
        return std::make_unique<cursor_reader>(*session_, "relalg_" + std::to_string(++cursors_), statement);
    }

private:
    pool::lease session_;
    std::size_t cursors_ = 0;
};

class backend final : public remote::backend {
public:
    backend(address server, connection_options chosen)
        : remote::backend(relalg::dialect::postgresql, std::move(chosen)), links_(std::move(server)) {
        pool::lease const session(links_, task_limits(options));
        label_ = session->label();
        is_utf8_ = session->has_utf8_text();
    }

    [[nodiscard]] bool has_utf8_text() const override { return is_utf8_; }
    [[nodiscard]] std::string const& label() const override { return label_; }

    std::vector<table_name> tables(task_limits const& limits) override {
        return list_tables(transaction(links_, limits).session());
    }

    std::vector<column_facts> columns(table_name const& of, task_limits const& limits) override {
        return transaction(links_, limits).declared_columns(of);
    }

    [[nodiscard]] bool can_read_as(column_facts const& column, data_type declared) const override {
        bool const is_whole = precision_of(column.type) > 0 && scale_of(column.type) == 0;
        return widens_to(column.type, declared) || (is_whole && declared == data_type::integer);
    }

    [[nodiscard]] std::string conversion(table_name const& /*table*/, column_use const& use,
                                         std::vector<std::string>& /*checks*/) const override {
        column_facts const& column = *use.column;
        bool const is_declared_wider = !column.is_verbatim && column.conversion.empty();
        auto const type = static_cast<std::size_t>(kind_of(column.type));
        return is_declared_wider ? std::string(dialects::grammar_of(language).casts[type]) : column.conversion;
    }

    bool accepts(std::string const& /*statement*/, task_limits const& /*limits*/) override { return true; }

    std::unique_ptr<remote::transaction> begin(task_limits const& limits) override {
        return std::make_unique<transaction>(links_, limits);
    }

    void create(std::string_view name, table const& rows, task_limits const& limits) override {
        saver(transaction(links_, limits, transaction::writing).session(), limits).create(name, rows);
    }

    void replace_rows(table_name const& of, table const& rows, task_limits const& limits) override {
        saver(transaction(links_, limits, transaction::writing).session(), limits).replace_rows(of, rows);
    }

private:
    pool links_;
    std::string label_;
    bool is_utf8_ = true;
};

}  // namespace relalg::detail::remote::postgresql
