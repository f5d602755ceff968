#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/value/format.hpp>

#include <cstdint>
#include <string_view>

// The one rule that needs the engine: it asks it for values, so that no function has a second definition.
namespace relalg::detail {

/// A row of a column as a literal.
inline expr const* literal_of(plan& whole, column_view const& column, row_id row) {
    if (column.is_null(row)) {
        return whole.add_expr(expr_kind::null, column.type);
    }
    expr* const literal = whole.add_expr(expr_kind::literal, column.type);
    switch (column.type) {
    case data_type::text: literal->text = whole.keep({column.at<std::string_view>(row)}); break;
    case data_type::real: literal->text = whole.keep({to_text(column.at<double>(row))}); break;
    default: literal->integer = column.at<std::int64_t>(row);
    }
    return literal;
}

inline bool is_constant(expr const& e) {
    return e.kind != expr_kind::column && e.kind != expr_kind::user_call && e.kind != expr_kind::aggregate
           && std::all_of(e.args.begin(), e.args.end(), [](expr const* arg) { return is_constant(*arg); });
}

/// Evaluates a constant while a query is planned. It throws rather than make a long text or a long search, so that
/// planning takes time and memory in proportion to the statement. The run does that work, within the query's limits.
class small_constant {
public:
    small_constant() { once_.scratch.refuse_long_work(); }

    column_view value_of(expr const& e) { return once_.evaluate(e, first_rows(1, once_.scratch)); }

private:
    evaluator once_{0, {}};
};

/// A part that fails stays as it is: it may be in a branch that no row reaches.
inline expr const* folded(plan& whole, expr const* e) {
    if (e->args.empty() || !is_constant(*e)) {
        return with_each_arg(whole, e, [&](expr const* arg) { return folded(whole, arg); });
    }
    try {
        small_constant once;
        return literal_of(whole, once.value_of(*e), 0);
    } catch (error const&) {
        return e;
    }
}

/// Computes what no row affects, and drops conditions that are always true.
inline bool fold_constants(plan& whole, node*& at) {
    if (at->kind == node_kind::values) {
        return false;
    }
    for_each_expr(*at, [&](expr const*& e) { e = folded(whole, e); });
    for (std::size_t i = at->exprs.size(); has_conjuncts(*at) && i-- > 0;) {
        if (at->exprs[i]->kind == expr_kind::literal && at->exprs[i]->integer != 0) {
            at->exprs.erase(i);
        }
    }
    return false;
}

}  // namespace relalg::detail
