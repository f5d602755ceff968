#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/value/format.hpp>

#include <cstdint>
#include <string_view>

namespace relalg::detail {

/// A row of a column as a literal.
inline expr const* literal_of(logical_plan& plan, column_view const& column, row_id row) {
    if (column.is_null(row)) {
        return plan.add_expr(expr_kind::null, column.type);
    }
    expr* const literal = plan.add_expr(expr_kind::literal, column.type);
    switch (physical_type_of(column.type)) {
    case physical_type::text: literal->text = plan.keep({column.at<std::string_view>(row)}); break;
    case physical_type::real: literal->text = plan.keep({to_text(column.at<double>(row))}); break;
    case physical_type::integer: literal->integer = column.at<std::int64_t>(row);
    }
    return literal;
}

RELALG_API expr const* folded(logical_plan& plan, expr const* e) {
    if (e->args.empty() || !is_constant(*e)) {
        return with_each_arg(plan, e, [&](expr const* arg) { return folded(plan, arg); });
    }
    try {
        column_views no_columns;
        arena scratch;
        scratch.refuse_long_work();
        return literal_of(plan, expr_evaluator(no_columns, scratch).evaluate(*e, first_rows(1, scratch)), 0);
    } catch (error const&) {
        return e;
    }
}

RELALG_API bool fold_constants(logical_plan& plan, node*& at) {
    if (at->kind == node_kind::values) {
        return false;
    }
    for_each_expr(*at, [&](expr const*& e) { e = folded(plan, e); });
    for (std::size_t i = at->exprs.size(); has_conjuncts(*at) && i-- > 0;) {
        if (at->exprs[i]->kind == expr_kind::literal && at->exprs[i]->integer != 0) {
            at->exprs.erase(i);
        }
    }
    return false;
}

}  // namespace relalg::detail
