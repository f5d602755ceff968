#pragma once

#include <relalg/engine/run_plan.hpp>
#include <relalg/lang/rbql/call_loop.hpp>
#include <relalg/lang/rbql/options.hpp>
#include <relalg/lang/rbql/query_binder.hpp>
#include <relalg/lang/rbql/record_source.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail::rbql {

/// What a query runs with. No file is opened before the query is known to be sound.
struct surroundings {
    rbql_options const& options;
    std::span<batch_function const> functions;
    std::function<open_file()> open_input;
    std::function<open_file(std::string const& name_or_path)> open_joined;
};

/// A record of the result. It is valid only while it is being handed out.
struct result_record {
    std::vector<object> fields;
    std::vector<std::size_t> widths;  ///< How many of the fields each item of the query gave.
};

/// One run of a query. What it is given must outlive it.
class query_run {
public:
    /// `source` is the text that the query was parsed from.
    query_run(query const& written, source_view source, surroundings const& around)
        : options_(around.options), functions_(around.functions.begin(), around.functions.end()) {
        bind(written, source, around.functions);
        open_file input = around.open_input();
        delimiter_ = delimiter_of(input, options_, '\t');
        if (written.join) {
            open_file joined = around.open_joined(written.join->file);
            char const delimiter = delimiter_of(joined, options_, delimiter_);
            joined_.emplace(std::move(joined), delimiter, bound_.variables[1], options_);
        }
        input_.emplace(std::move(input), delimiter_, bound_.variables[0], options_);
        for (call_site const& site : bound_.functions.sites) {
            functions_.push_back(call_loop(site, joined_ ? joined_->name() : "").function());
        }
        widths_.resize(bound_.items.size());
    }

    /// The input's.
    [[nodiscard]] char delimiter() const { return delimiter_; }

    [[nodiscard]] rbql_options const& options() const { return options_; }

    /// Call this once.
    void for_each(std::function<void(result_record const&)> const& take) {
        run_context context;
        context.streams[0] = [this](column_views& views) { return input_->read(records_wanted(), views); };
        if (joined_) {
            context.streams[1] = [this](column_views& views) { return joined_->read(batch_size, views); };
        }
        context.functions = functions_;
        context.cancel = options_.cancel;
        context.stop_token = options_.stop_token;
        if (options_.time_limit.count() > 0) {
            context.deadline = std::chrono::steady_clock::now() + options_.time_limit;
        }
        context.memory_limit = options_.memory_limit;
        result_record record;
        stream_plan(bound_.plan, context, [&](std::span<column_view const> columns, selection rows) {
            for (row_id const row : rows) {
                assemble(columns, row, record);
                take(record);
            }
            records_given_ += rows.size();
            return true;
        });
    }

    /// A star has as many columns as the most fields that it has given so far.
    [[nodiscard]] std::vector<std::string> column_names() const {
        std::vector<std::string> names;
        for (std::size_t i = 0; i < widths_.size(); ++i) {
            bound_query::item const& item = bound_.items[i];
            if (!item.fields_of) {
                names.emplace_back(item.name);
            }
            for (std::size_t field = 1; item.fields_of && field <= widths_[i]; ++field) {
                names.push_back((item.fields_of == side::a ? "a" : "b") + to_text(field));
            }
        }
        return names;
    }

private:
    void bind(query const& written, source_view source, std::span<batch_function const> registered) {
        for (batch_function const& function : registered) {
            bound_.functions.registered.push_back({function.name, function.parameters, function.result});
        }
        diagnostics faults(source);
        query_binder(written, bound_, faults).bind_query();
        if (options_.on_warning) {
            std::ranges::for_each(bound_.warnings, options_.on_warning);
        }
    }

    /// Under a limit, no record is read that may not be needed. So none past the last can fail, or be waited for.
    [[nodiscard]] std::size_t records_wanted() const {
        return bound_.enough_records ? *bound_.enough_records - records_given_ : batch_size;
    }

    void assemble(std::span<column_view const> columns, row_id row, result_record& record) {
        record.fields.clear();
        record.widths.clear();
        for (std::size_t i = 0; i < columns.size(); ++i) {
            bound_query::item const& item = bound_.items[i];
            std::size_t const start = record.fields.size();
            if (!item.fields_of) {
                record.fields.push_back(object_at(columns[i], item.types.is_packed(), row));
            } else if (columns[i].is_null(row)) {
                record.fields.resize(start + joined_->widest());  // A left join found no match.
            } else {
                python::for_each_field(columns[i].at<std::string_view>(row),
                                       [&](object const& field) { record.fields.push_back(field); });
            }
            record.widths.push_back(record.fields.size() - start);
            widths_[i] = std::max(widths_[i], record.widths.back());
        }
    }

    rbql_options const& options_;
    bound_query bound_;
    std::vector<batch_function> functions_;
    char delimiter_ = '\t';
    std::optional<record_source> input_;
    std::optional<record_source> joined_;
    std::size_t records_given_ = 0;
    std::vector<std::size_t> widths_;  ///< For each item, the most fields that it has given to one record.
};

}  // namespace relalg::detail::rbql
