#pragma once

#include <relalg/engine/external_table.hpp>
#include <relalg/engine/limits.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/remote/batch_builder.hpp>
#include <relalg/remote/split.hpp>
#include <relalg/table/table.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::remote {

/// A statement's rows, in batches that are bounded in rows and in bytes.
class batch_reader {
public:
    batch_reader(std::shared_ptr<backend> host, std::string const& statement, std::vector<result_column> heading,
                 environment const& world)
        : host_(std::move(host)), limits_(host_->options, &world), memory_limit_(world.memory_limit),
          rows_(host_->run(statement, limits_)), batch_(std::move(heading)) {}

    /// As a `batch_source`.
    std::size_t next(column_views& views) {
        constexpr std::size_t usual_bytes = std::size_t{1} << 20U;
        std::size_t const enough_bytes =
            memory_limit_ != 0 ? std::min(usual_bytes, memory_limit_ / 2 + 1) : usual_bytes;
        limits_.check();
        batch_.start();
        while (rows_ && batch_.size() < batch_size && batch_.text_bytes() < enough_bytes) {
            if (!rows_->read(batch_)) {
                rows_.reset();
            }
        }
        if (memory_limit_ != 0 && batch_.text_bytes() > memory_limit_) {
            fail_for_memory();
        }
        views = batch_.views();
        return batch_.size();
    }

private:
    std::shared_ptr<backend> host_;
    task_limits limits_;
    std::size_t memory_limit_;
    std::unique_ptr<row_reader> rows_;
    batch_builder batch_;
};

/// A table or a view of a connection. Its heading is found when it is first needed, so that one that is broken or slow
/// to describe harms no other.
class live_table final : public hosted_table {
public:
    live_table(std::shared_ptr<backend> in, table_name called) : hosted_table(std::move(in), std::move(called)) {}

    /// Just the `declared` columns. Throws where the table lacks one, or has it in a type that does not fit.
    live_table(std::shared_ptr<backend> in, table_name called, std::vector<table_column> const& declared)
        : live_table(std::move(in), std::move(called)) {
        std::vector<column_facts> const all = host->columns(name, task_limits(host->options));
        std::vector<column_facts> chosen;
        chosen.reserve(declared.size());
        for (table_column const& wanted : declared) {
            chosen.push_back(as_declared(all, wanted));
        }
        heading_ = heading{std::move(chosen), declared};
    }

    [[nodiscard]] std::vector<column_facts> const& facts() const override { return described({}).facts; }

    [[nodiscard]] std::string const& label() const override { return host->label(); }

    [[nodiscard]] std::vector<table_column> const& columns(environment const& world) const override {
        return described(world).columns;
    }

    void delegate(plan& whole, environment const& world) const override { plan_splitter(whole, world).run(); }

    [[nodiscard]] batch_source run(node const& scan, plan const& whole, environment const& world) const override {
        std::vector<result_column> wanted;
        for (std::size_t i = 0; i < scan.columns.size(); ++i) {
            column_info const& column = whole.columns[scan.columns[i]];
            wanted.push_back({{std::string(column.name), column.type}, scan.positions[i]});
        }
        auto const reader = std::make_shared<batch_reader>(host, std::string(scan.statement), std::move(wanted), world);
        return [reader](column_views& views) { return reader->next(views); };
    }

private:
    struct heading {
        std::vector<column_facts> facts;
        std::vector<table_column> columns;
    };

    heading const& described(environment const& world) const {
        std::lock_guard const locked(mutex_);
        if (!heading_) {
            std::vector<column_facts> const found = host->columns(name, task_limits(host->options, &world));
            heading_ = heading{found, {found.begin(), found.end()}};
        }
        return *heading_;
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
        column.is_verbatim &= column.type == wanted.type;
        column.type = wanted.type;
        return column;
    }

    mutable std::mutex mutex_;
    mutable std::optional<heading> heading_;
};

}  // namespace relalg::detail::remote
