#pragma once

#include <relalg/database/database.hpp>
#include <relalg/engine/run_plan.hpp>
#include <relalg/query/bound_plan.hpp>
#include <relalg/table/composer.hpp>
#include <relalg/table/table_view.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

class query_plan;

namespace detail {

inline std::shared_ptr<bound_plan const> const& bound_form(query_plan const& of);

}  // namespace detail

/// A query as it was written, with its tables and limits as they were when `plan_of` made it. Copies share it.
class query_plan {
public:
    explicit query_plan(std::shared_ptr<detail::bound_plan const> bound) : bound_(std::move(bound)) {}

    [[nodiscard]] std::vector<table_column> columns() const {
        std::vector<table_column> heading;
        for (std::size_t i = 0; i < bound_->result_names.size(); ++i) {
            heading.push_back({bound_->result_names[i], bound_->plan.result_heading[i].type});
        }
        return heading;
    }

    [[nodiscard]] table run() const {
        detail::logical_plan optimized;
        detail::copy_plan(bound_->plan, optimized);
        std::vector<std::string_view> const names(bound_->result_names.begin(), bound_->result_names.end());
        return detail::make_table(names, detail::run_plan(optimized, bound_->started()));
    }

private:
    friend std::shared_ptr<detail::bound_plan const> const& detail::bound_form(query_plan const& of);

    std::shared_ptr<detail::bound_plan const> bound_;
};

namespace detail {

inline std::shared_ptr<bound_plan const> const& bound_form(query_plan const& of) {
    return of.bound_;
}

struct composed_view {
    table_view written;
    composer made{};
};

}  // namespace detail

/// Throws what running the statement would throw before it read a row. The statement must be a query.
RELALG_API query_plan plan_of(database const& tables, statement const& query, parameters const& given = {});

/// The plan of one query in SQL.
inline query_plan plan_of(database const& tables, std::string_view query, parameters const& given = {}) {
    return plan_of(tables, detail::parse_one(std::string(query)), given);
}

inline query_plan plan_of(table_view const& query) {
    std::shared_ptr<detail::composed_view> const composed(new detail::composed_view{query});
    detail::composer& made = composed->made;
    detail::composed_rows const rows = detail::add_to_plan(made, composed->written);
    detail::plan_setting setting{made.finish(rows), {}, {rows.names.begin(), rows.names.end()}};
    return query_plan(std::make_shared<detail::bound_plan>(detail::with_tables_of(made.plan, std::move(setting)),
                                                           made.plan, composed));
}

}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/query/query_plan_inl.hpp>
#endif
