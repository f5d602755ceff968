#pragma once

#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/storage/limits.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/batch_builder.hpp>
#include <relalg/remote/split.hpp>
#include <relalg/table/table.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote {

/// A statement's rows, in batches that are bounded in rows and in bytes.
class batch_reader {
public:
    batch_reader(std::shared_ptr<transaction> within, std::string const& statement, company kept,
                 std::vector<result_column> heading, task_limits limits, std::size_t memory_limit)
        : transaction_(std::move(within)), limits_(std::move(limits)), memory_limit_(memory_limit),
          rows_(transaction_->run(statement, kept)), batch_(std::move(heading)) {}

    /// As a `batch_source`.
    std::size_t next(column_views& views) {
        constexpr std::size_t usual_bytes = std::size_t{1} << 20U;
        std::size_t const enough_bytes =
            memory_limit_ != 0 ? std::min(usual_bytes, memory_limit_ / 2 + 1) : usual_bytes;
        limits_.check();
        batch_.start();
        if (rows_) {
            transaction_->work_within(limits_);
        }
        while (rows_ && batch_.size() < batch_size && batch_.text_bytes() < enough_bytes) {
            if (!rows_->read(batch_)) {
                rows_.reset();
                transaction_.reset();
            }
        }
        if (memory_limit_ != 0 && batch_.text_bytes() > memory_limit_) {
            fail_for_memory();
        }
        views = batch_.views();
        return batch_.size();
    }

private:
    std::shared_ptr<transaction> transaction_;
    task_limits limits_;
    std::size_t memory_limit_;
    std::unique_ptr<row_reader> rows_;
    batch_builder batch_;
};

/// A table or a view of a connection.
class live_table final : public hosted_table, public std::enable_shared_from_this<live_table> {
public:
    /// A table whose heading is not read until `current` is called, so that a broken or slow table does not hold up the
    /// others.
    live_table(std::shared_ptr<backend> in, table_name called) : hosted_table(std::move(in), std::move(called)) {}

    /// A table whose heading is read now.
    live_table(std::shared_ptr<backend> in, table_name called, run_context const& context)
        : live_table(std::move(in), std::move(called)) {
        facts_ = host->columns(name, task_limits(host->options, &context));
        columns_.assign(facts_.begin(), facts_.end());
    }

    /// Just the `declared` columns. Throws where the table lacks one, or has it in a type that does not fit.
    live_table(std::shared_ptr<backend> in, table_name called, std::vector<table_column> const& declared)
        : hosted_table(std::move(in), std::move(called)), columns_(declared), is_declared_(true) {
        std::vector<column_facts> const all = host->columns(name, task_limits(host->options));
        for (table_column const& wanted : declared) {
            facts_.push_back(as_declared(all, wanted));
        }
    }

    [[nodiscard]] std::vector<column_facts> const& facts() const override { return facts_; }
    [[nodiscard]] std::string const& label() const override { return host->label(); }
    [[nodiscard]] std::vector<table_column> const& columns() const override { return columns_; }
    [[nodiscard]] std::string_view why_unordered(std::size_t column) const override {
        return facts_[column].why_unordered;
    }

    [[nodiscard]] std::shared_ptr<external_table const> current(run_context const& context) const override {
        return is_declared_ ? shared_from_this() : std::make_shared<live_table const>(host, name, context);
    }

    void push_down(logical_plan& plan, run_context const& context) const override {
        plan_splitter(plan, context).run();
    }

    [[nodiscard]] batch_source run(node const& scan, logical_plan const& plan, run_context const& context,
                                   open_transactions& within) const override {
        std::vector<result_column> wanted;
        for (std::size_t i = 0; i < scan.columns.size(); ++i) {
            column_info const& column = plan.columns[scan.columns[i]];
            wanted.push_back({{std::string(column.name), column.type}, scan.positions[i]});
        }
        task_limits const limits(host->options, &context);
        bool const is_alone = context.transactions == nullptr && statements_in(plan, context) == 1;
        auto const reader = std::make_shared<batch_reader>(
            transaction_in(context.transactions != nullptr ? *context.transactions : within, context, limits),
            std::string(scan.statement), is_alone ? company::alone : company::among_others, std::move(wanted), limits,
            context.memory_limit);
        return [reader](column_views& views) { return reader->next(views); };
    }

private:
    /// How many of the plan's statements go to this table's database.
    [[nodiscard]] std::size_t statements_in(logical_plan const& plan, run_context const& context) const {
        std::size_t count = 0;
        for_each_node_of(plan, [&](node const& at) {
            count += !at.statement.empty() && table_of(at, context).host == host ? 1U : 0U;
        });
        return count;
    }

    /// The query's one transaction on this table's database, in which its tables have the headings that it planned for.
    [[nodiscard]] std::shared_ptr<transaction> transaction_in(open_transactions& all, run_context const& context,
                                                              task_limits const& limits) const {
        std::shared_ptr<void>& kept = all.by_database[host.get()];
        auto open = std::static_pointer_cast<transaction>(kept);
        if (!open || !open->is_open()) {
            kept = open = nullptr;  // A pooler may have only one session to lend.
            kept = open = {host->begin(limits).release(), [keeps_open = host](transaction* ended) { delete ended; }};
        }
        open->work_within(limits);
        for (auto const& [index, table] : context.externals) {
            auto const& read = static_cast<live_table const&>(*table);
            if (read.host == host && open->checked_tables.insert(&read).second) {
                read.check_is_unchanged(open->declared_columns(read.name));
            }
        }
        return open;
    }

    void check_is_unchanged(std::vector<column_facts> const& now) const {
        for (column_facts const& column : facts_) {
            if (std::ranges::none_of(now, [&](column_facts const& other) { return column.still_describes(other); })) {
                fail(error_kind::type, "the column \"", name.shown, ".", column.name,
                     "\" has been changed or dropped since its heading was read; ask the connection for the table "
                     "again");
            }
        }
    }

    [[nodiscard]] column_facts as_declared(std::vector<column_facts> const& all, table_column const& wanted) const {
        std::vector<std::string_view> names;
        names.reserve(all.size());
        for (column_facts const& column : all) {
            names.emplace_back(column.name);
        }
        column_facts column = all[position_of_name(names, wanted.name)];
        if (!host->can_read_as(column, wanted.type)) {
            fail(error_kind::type, "the column \"", name.shown, ".", column.name, "\" is ", type_name(column.type),
                 ", but is declared as ", type_name(wanted.type));
        }
        if (is_decimal(column.type) && is_decimal(wanted.type)) {
            return column;
        }
        if (column.type != wanted.type) {
            column.is_verbatim = false;
            column.conversion.clear();
        }
        column.type = wanted.type;
        column.why_unordered.clear();  // The program has said what it is.
        return column;
    }

    std::vector<column_facts> facts_;
    std::vector<table_column> columns_;
    bool is_declared_ = false;
};

}  // namespace relalg::detail::remote
