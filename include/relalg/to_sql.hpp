#pragma once

// Any query as SQL for SQLite, PostgreSQL or Spark.

#include <relalg/database.hpp>
#include <relalg/dialects/write_select.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/plan/rules/optimizer.hpp>
#include <relalg/query/named.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/query/typed_plan.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace relalg {
namespace detail::dialects {

/// Whether every dependent join can be written as the subquery that it came from.
inline bool has_only_plain_subqueries(logical_plan const& plan) {
    bool only = true;
    for_each_node_of(plan, [&](node const& at) {
        only = only && (!at.dependent || only_tests(at.join) || at.join == join_kind::single);
    });
    return only;
}

inline table_spelling as_written(bound_plan const& query, node const& scan) {
    scanned_table const& table = query.tables[scan.table];
    table_spelling spelling{table.name, {}};
    for (column_id const column : table.columns) {
        spelling.columns.push_back({std::string(query.plan.columns[column].name)});
    }
    return spelling;
}

}  // namespace detail::dialects

/// One SELECT, with no final `;`, that gives the query's rows on that database. Throws an `error` of the kind
/// `unsupported`, which names the cause, where the dialect cannot say the same thing.
inline std::string to_sql(query_plan const& query, dialect language) {
    detail::bound_plan const& bound = *detail::bound_form(query);
    detail::logical_plan plan;
    detail::copy_plan(bound.plan, plan);
    detail::run_phase(plan, {detail::fold_constants});
    if (!detail::dialects::grammar_of(language).nests_freely || !detail::dialects::has_only_plain_subqueries(plan)) {
        detail::unnest_subqueries(plan);
    }
    auto const spell = [&](detail::node const& scan) { return detail::dialects::as_written(bound, scan); };
    return detail::dialects::write_select(plan, *plan.root, plan.result, {language, spell}, bound.result_names);
}

/// The SQL of operators on run-time tables. `views::named` gives a source its table's name.
inline std::string to_sql(table_view const& query, dialect language) {
    return to_sql(plan_of(query), language);
}

/// The SQL of a typed view. No row is read.
template <detail::typed_operand Rows>
std::string to_sql(Rows&& query, dialect language) {
    return relalg::to_sql(detail::untyped_view(std::forward<Rows>(query), detail::source_rows::left_out), language);
}

/// The values that are `given` become literals.
inline std::string to_sql(database const& tables, statement const& query, dialect language,
                          parameters const& given = {}) {
    return to_sql(plan_of(tables, query, given), language);
}

inline std::string to_sql(database const& tables, std::string_view query, dialect language,
                          parameters const& given = {}) {
    return to_sql(plan_of(tables, query, given), language);
}

}  // namespace relalg
