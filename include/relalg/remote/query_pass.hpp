#pragma once

#include <relalg/engine/run_plan.hpp>
#include <relalg/ops/machinery/guarded_pass.hpp>
#include <relalg/plan/print.hpp>
#include <relalg/table/table_view.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace relalg {
namespace detail::remote {

/// One run of operators on run-time tables, from which batches are pulled.
class query_pass {
public:
    explicit query_pass(table_view const& query) : context_(made_.finish(add_to_plan(made_, query))) {
        if (std::shared_ptr<void>* const shared = transactions_of_running_pass) {
            *shared = *shared ? *shared : std::make_shared<open_transactions>();
            context_.transactions = static_cast<open_transactions*>(shared->get());
        }
    }

    query_pass(query_pass const&) = delete;
    query_pass& operator=(query_pass const&) = delete;

    /// The plan, with the statements that databases will run.
    [[nodiscard]] std::string outline() {
        optimize(made_.plan, context_);
        return plan_printer(made_.plan).outline();
    }

    void for_each_batch(batch_consumer const& take) { stream_plan(made_.plan, context_, take); }

    /// As a `batch_source`.
    std::size_t next(column_views& views) {
        if (!source_) {
            source_ = open_plan(made_.plan, context_);
        }
        return source_(views);
    }

private:
    composer made_;
    run_context context_;
    batch_source source_;
};

}  // namespace detail::remote

/// What EXPLAIN shows for SQL: the plan as it will run, with the statements that go to databases. It reads no rows.
[[nodiscard]] inline std::string explain_split(table_view const& query) {
    return detail::remote::query_pass(query).outline();
}

/// Hands a result to `take` in order, as small tables, and never holds all of it. A failure throws, perhaps after some
/// have been taken.
template <std::invocable<table const&> Take>
void for_each_batch(table_view const& query, Take&& take) {
    detail::remote::query_pass(query).for_each_batch(
        [&](std::span<detail::column_view const> views, detail::selection rows) {
            auto stored = std::make_shared<detail::row_store>(detail::empty_store_for(query.columns()));
            stored->append(views, rows);
            take(detail::table_access::make(query.columns(), std::move(stored)));
            return true;
        });
}

}  // namespace relalg
