#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/error.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace relalg::detail {

/// Refuses to order values by their text where that is not their order, as for an enum of PostgreSQL. They can be
/// shown, grouped and matched. What a function makes of one is plain text.
class order_checker {
public:
    explicit order_checker(logical_plan const& plan)
        : plan_(plan), origins_(list<column_id>::filled(plan.columns.size(), not_found)) {}

    /// Values flow along shared subtrees and recursions in any order, so it follows them until no column is new.
    void run() {
        for (column_id column = 0; column < origins_.size(); ++column) {
            note(column, plan_.columns[column].why_unordered.empty() ? not_found : column);
        }
        while (std::exchange(has_found_more_, false)) {
            for_each_node_of(plan_, [this](node const& at) { visit(at); });
        }
    }

private:
    void note(column_id column, column_id origin) {
        if (origin != not_found && origins_[column] == not_found) {
            origins_[column] = origin;
            has_found_more_ = true;
        }
    }

    void visit(node const& at) {
        for_each_expr(at, [&](expr const* e) {
            column_id const origin = origin_of(*e);
            refuse_if(at.kind == node_kind::sort, origin);
        });
        for (std::size_t i = 0; (at.kind == node_kind::window || at.kind == node_kind::top) && i < at.orders.size();
             ++i) {
            refuse_if(true, origin_of(*as_window(at).order()[i]));
        }
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            if (at.kind == node_kind::shared && at.positions[i] != not_found) {
                note(at.columns[i], origins_[at.positions[i]]);
            } else if (at.kind == node_kind::working_table) {
                note(at.columns[i], origin_in_recursion(at.recursion, at.positions[i]));
            }
            for_each_definition(at, i, [&](expr const& definition) { note(at.columns[i], origin_of(definition)); });
        }
    }

    [[nodiscard]] column_id origin_in_recursion(std::size_t number, std::size_t position) const {
        column_id origin = not_found;
        for_each_node_of(plan_, [&](node const& at) {
            if (at.kind == node_kind::recursion && at.recursion == number && position < at.columns.size()) {
                origin = origins_[at.columns[position]];
            }
        });
        return origin;
    }

    /// The stored column whose unordered values `e` may give, or `not_found`. Throws where a part of it orders them.
    [[nodiscard]] column_id origin_of(expr const& e) const {
        column_id origin = e.kind == expr_kind::column ? origins_[e.index] : not_found;
        for (expr const* const operand : e.args) {
            origin = std::min(origin, origin_of(*operand));
        }
        auto const op = static_cast<comparison>(e.kind == expr_kind::compare ? e.index : 0);
        if (is_aggregate_of(aggregate_class::arg_extremum, e)) {
            refuse_if(true, origin_of(*e.args[1]));
        }
        for (expr const* const key : expr_span(e.args).last(e.orders.size())) {
            refuse_if(true, origin_of(*key));
        }
        bool const is_extreme =
            is_aggregate_of(aggregate_class::extremum, e) || is_aggregate_of(aggregate_class::quantile, e);
        refuse_if(is_extreme || (op != comparison::equal && op != comparison::not_equal), origin);
        bool const passes_on = e.kind == expr_kind::column || e.kind == expr_kind::case_when
                               || e.kind == expr_kind::coalesce || e.kind == expr_kind::window_call
                               || is_aggregate_of(aggregate_class::arg_extremum, e);
        return passes_on ? origin : not_found;
    }

    void refuse_if(bool orders, column_id origin) const {
        if (orders && origin != not_found) {
            column_info const& column = plan_.columns[origin];
            fail(error_kind::type, "the column \"", column.name,
                 "\" cannot be sorted or compared by order: ", column.why_unordered);
        }
    }

    logical_plan const& plan_;
    list<column_id> origins_;
    bool has_found_more_ = false;
};

}  // namespace relalg::detail
