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
    explicit query_pass(table_view const& query) : world_(made_.finish(add_to_plan(made_, query))) {
        if (std::shared_ptr<void>* const shared = transactions_of_running_pass) {
            *shared = *shared ? *shared : std::make_shared<open_transactions>();
            world_.transactions = static_cast<open_transactions*>(shared->get());
        }
    }

    query_pass(query_pass const&) = delete;
    query_pass& operator=(query_pass const&) = delete;

    /// The plan, with the statements that databases will run.
    [[nodiscard]] std::string outline() {
        optimize(made_.whole, world_);
        return plan_printer(made_.whole).outline();
    }

    template <std::predicate<std::span<column_view const>, selection> Take>
    void for_each_batch(Take const& take) {
        stream_plan(made_.whole, world_, take);
    }

    /// As a `batch_source`.
    std::size_t next(column_views& views) {
        if (stream_) {
            return stream_(views);
        }
        if (stored_) {
            return 0;
        }
        return with_engine(
            made_.whole, world_, [&](engine& running) { return first_batch(running, views); }, [] { return true; });
    }

private:
    /// The engine only pushes, so a result that is not wholly a database's comes as one batch.
    std::size_t first_batch(engine& running, column_views& views) {
        node const& root = *made_.whole.root;
        if (root.statement.empty() || root.columns.size() != made_.whole.result.size()) {
            views = stored_.emplace(running.result()).views();
            return stored_->size();
        }
        batch_source source = world_.externals.at(root.index)->run(root, made_.whole, world_, running.transactions);
        std::size_t const size = source(views);
        stream_ = std::move(source);
        return size;
    }

    composer made_;
    environment world_;
    batch_source stream_;
    std::optional<row_store> stored_;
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
