#pragma once

#include <relalg/lang/sql/expr_binder.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/expr_finder.hpp>
#include <relalg/plan/grouping_sets.hpp>

#include <cstddef>
#include <utility>

namespace relalg::detail::sql {

/// Binds aggregates, each of which becomes a column of its query's group.
class aggregate_binder : public expr_binder {
public:
    using expr_binder::expr_binder;

protected:
    constexpr ~aggregate_binder() = default;

    constexpr expr const* bind_aggregate(sql_expr const& written, query_scope& inner) {
        query_scope& scope = owner_of(written, inner);
        if (scope.group == nullptr && scope.may_group) {
            scope.must_group = true;
            return stand_in();
        }
        if (scope.group == nullptr) {
            fail(error_kind::syntax, written.place, {"the aggregate ", written.text, " is not allowed here"});
            return stand_in();
        }
        node& group = *scope.group;
        query_scope below{scope.outer, {}, group.left, nullptr, scope.aliases};
        below.take_columns_from(scope);
        expr_list args = bind_parts(written, below);
        scope.take_columns_from(below);
        group.left = below.input;
        bool const is_grouping = equal_ignoring_case(written.text, grouping_name);
        expr const* const call =
            is_grouping ? make_grouping_call(types_at(written.place), group, args) : call_of(written, args);
        if (call->kind != expr_kind::aggregate || (is_grouping && !scope.has_grouping_sets)) {
            return is_grouping ? plan_.integer(0) : call;
        }
        return value_of(written, args, read_aggregate(plan_, call, written.place, group, scope.group_items));
    }

    /// The value of an aggregate whose call has become `column`. Intervals are totalled as their microseconds.
    constexpr expr const* value_of(sql_expr const& written, expr_list const& args, expr const* column) {
        bool const is_interval = !args.empty() && args[0]->type == data_type::interval && is_total(written);
        return is_interval ? types_at(written.place).call("to_microseconds", {column}) : column;
    }

    /// The call that an aggregate is short for, or else a bare NULL.
    constexpr expr const* call_of(sql_expr const& written, expr_list args) {
        typed_builder types = types_at(written.place);
        std::size_t const row = find_written_aggregate(written.text);
        aggregate_class const kind = aggregate_signatures[row].kind;
        expr_list const keys = take_last(args, written.orders.size());
        if (args.size() == 1 && args[0]->type == data_type::null && kind == aggregate_class::extremum) {
            return stand_in();  // Like its operand, it fits any type.
        }
        bool const totals = is_total(written) && args.size() == 1;
        if (totals && args[0]->type == data_type::interval) {
            args[0] = types.call("microseconds", {args[0]});
        } else if (totals && args[0]->type == data_type::boolean) {
            args[0] = types.cast(args[0], data_type::integer);
        } else if (kind == aggregate_class::extremum && !args.empty() && find_aggregate(written.text) == not_found) {
            args[0] = types.condition(args[0]);
        } else if (kind == aggregate_class::concatenation && !args.empty()) {
            fit_concatenation(types, args);
        }
        expr const* const call = make_aggregate(types, row, std::move(args), written.distinct);
        return keys.empty() || !depends_on_order(*call) ? call : plan_.with_order(call, keys, written.orders);
    }

private:
    static constexpr bool is_total(sql_expr const& written) {
        return equal_ignoring_case(written.text, "sum") || equal_ignoring_case(written.text, "avg");
    }

    /// Any value is joined as its text. The separator is a comma unless one is given, and nothing where that is NULL.
    static constexpr void fit_concatenation(typed_builder types, expr_list& args) {
        args[0] = types.cast(args[0], data_type::text);
        if (args.size() == 1) {
            args.push_back(types.literal(data_type::text, ","));
        } else if (!is_text_literal(*args[1])) {
            args[1] = types.coalesce({args[1], types.literal(data_type::text, "")});
        }
    }
};

}  // namespace relalg::detail::sql
