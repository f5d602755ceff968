#pragma once

#include <relalg/database/planner.hpp>
#include <relalg/query/query_plan.hpp>

namespace relalg {

namespace detail {

/// A statement's plan refers to its text, and to the names in the database.
struct bound_statement {
    database_contents contents;
    statement written;
    parameters given;
    statement_context caller = statement_for(contents, parsed_form(written), given);
    planned_query planned{caller, parsed_form(written)};
};

}  // namespace detail

RELALG_API query_plan plan_of(database const& tables, statement const& query, parameters const& given) {
    detail::parsed_statement const& parsed = detail::parsed_form(query);
    if (parsed.syntax.kind != detail::sql::statement_kind::query) {
        detail::fail(error_kind::unsupported, "only a query has a plan");
    }
    std::shared_ptr<detail::bound_statement> const bound(
        new detail::bound_statement{detail::database_access::contents_of(tables), query, given});
    detail::list<std::string_view> const names = bound->planned.result_names();
    detail::logical_plan const& plan = bound->planned.plan();
    detail::plan_setting setting{
        bound->planned.context(), tables.options().time_limit, {names.begin(), names.end()}, tables.names()};
    return query_plan(
        std::make_shared<detail::bound_plan>(detail::with_tables_of(plan, std::move(setting)), plan, bound));
}

}  // namespace relalg
