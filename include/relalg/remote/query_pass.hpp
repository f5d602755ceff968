#pragma once

#include <relalg/engine/engine.hpp>
#include <relalg/engine/optimize.hpp>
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
        optimize(made_.whole, world_);
    }

    query_pass(query_pass const&) = delete;
    query_pass& operator=(query_pass const&) = delete;

    /// The plan, with the statements that databases will run.
    [[nodiscard]] std::string outline() const { return plan_printer(made_.whole).outline(); }

    template <std::predicate<std::span<column_view const>, selection> Take>
    void for_each_batch(Take const& take) {
        engine(made_.whole, world_).for_each_batch(take);
    }

    /// The engine only pushes, so a result that is not wholly a database's comes as one batch.
    std::size_t next(column_views& views) {
        node const& root = *made_.whole.root;
        if (!root.statement.empty() && root.columns.size() == made_.whole.result.size()) {
            if (!stream_) {
                stream_ = world_.externals.at(root.index)->run(root, made_.whole, world_);
            }
            return stream_(views);
        }
        if (stored_) {
            return 0;
        }
        views = stored_.emplace(engine(made_.whole, world_).result()).views();
        return stored_->size();
    }

private:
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
