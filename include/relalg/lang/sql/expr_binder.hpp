#pragma once

#include <relalg/lang/sql/budget.hpp>
#include <relalg/lang/sql/calls.hpp>
#include <relalg/lang/sql/catalog.hpp>
#include <relalg/lang/sql/exact_decimals.hpp>
#include <relalg/lang/sql/row_values.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/expr_finder.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/plan/typing.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Turns parsed expressions into typed expressions. A subquery becomes a dependent join onto the scope's input, and the
/// expression reads that join's column.
class expr_binder {
public:
    constexpr expr_binder(logical_plan& plan, catalog& names, diagnostics& faults)
        : plan_(plan), catalog_(names), faults_(faults) {}

protected:
    constexpr ~expr_binder() = default;

    constexpr virtual bound_query bind_query(query const& written, query_scope* outer) = 0;

    /// A call that reads or makes several rows. Null for a scalar function.
    constexpr virtual expr const* bind_over_rows(sql_expr const& written, query_scope& scope) = 0;

    [[nodiscard]] constexpr typed_builder types_at(std::string_view place) const { return {plan_, faults_, place}; }

    /// Over rows or over groups, as the scope is.
    constexpr expr const* bind_value(sql_expr const& written, query_scope& scope) {
        return over_groups(bind(written, scope), scope, written.place);
    }

    /// Restricts the scope's input. A subquery that is a conjunct becomes a semi or an anti join.
    constexpr void bind_filter(sql_expr const& written, query_scope& scope) {
        if (written.kind == sql_expr_kind::conjunction) {
            for (sql_expr const* const part : written.parts) {
                bind_filter(*part, scope);
            }
            return;
        }
        bool negated = false;
        sql_expr const* inner = &written;
        for (; inner->kind == sql_expr_kind::call && inner->text == "not"; inner = inner->parts[0]) {
            negated = !negated;
        }
        if (inner->kind == sql_expr_kind::exists || inner->kind == sql_expr_kind::any) {
            node& join = join_test(*inner, scope, negated ? join_kind::anti : join_kind::semi);
            if (expr const* const test = std::exchange(join.test, nullptr)) {
                expr_list tests;
                append_conjuncts(test, tests);
                for (expr const* const each : tests) {
                    join.exprs.push_back(negated ? unless_false(each) : each);
                }
            }
            return;
        }
        expr const* const condition = types_at(written.place).condition(bind_value(written, scope));
        if (scope.input->kind != node_kind::restrict) {
            scope.input = plan_.add_node(node_kind::restrict, scope.input);
        }
        append_conjuncts(condition, scope.input->exprs);
    }

    /// Checks that `e` reads a grouped scope's rows only through its keys and aggregates.
    constexpr expr const* over_groups(expr const* e, query_scope& scope, std::string_view place) {
        if (scope.group == nullptr) {
            return e;
        }
        e = read_through(plan_, e, *scope.group, scope.group_items);
        column_list const ungrouped = reads_past(*e, *scope.group);
        for (std::size_t i = 0; !ungrouped.empty() && i < scope.columns.size(); ++i) {
            if (visible_column const& column = scope.columns[i];
                ungrouped.contains(column.id) && !group_by_decided(column.id, scope)) {
                faults_.fail(error_kind::name, place, column.name,
                             {"the column \"", column.name, "\" must be in GROUP BY or inside an aggregate"});
            }
        }
        return e;
    }

    constexpr void fail(error_kind kind, std::string_view place, message_parts message) {
        faults_.fail(kind, place, place, message);
    }

    constexpr expr const* stand_in() { return plan_.add_expr(expr_kind::null, data_type::null); }

    constexpr expr const* bind(sql_expr const& written, query_scope& scope) {
        for (subquery_key const& key : scope.subquery_keys) {
            if (is_written_alike(*key.written, written)) {
                return plan_.read(key.column);
            }
        }
        depth_.take(faults_, written.place);
        expr const* const bound = bind_by_kind(written, scope);
        depth_.give_back();
        return bound;
    }

    constexpr expr_list bind_parts(sql_expr const& written, query_scope& scope) {
        expr_list parts;
        for (sql_expr const* const part : written.parts) {
            parts.push_back(bind(*part, scope));
        }
        return parts;
    }

    /// A scan, and the columns of its primary key.
    struct keyed_scan {
        column_list columns;
        column_list key;
    };

    logical_plan& plan_;
    catalog& catalog_;
    diagnostics& faults_;
    list<keyed_scan> keyed_scans_;
    std::size_t recursions_ = 0;
    budget depth_{1500, "the query is more than 1500 operators deep"};
    budget sources_{100000, "the query has more than 100000 tables and SELECTs, with those of its views and WITH"};
    budget joins_{4000, "the query joins more than 4000 tables, with those of its views and WITH"};
    budget subqueries_{1000, "the query has more than 1000 subqueries"};

private:
    /// Makes `column` one more key of the scope's group, if the group has the whole primary key of its table.
    constexpr bool group_by_decided(column_id column, query_scope& scope) {
        node& group = *scope.group;
        for (keyed_scan const& table : keyed_scans_) {
            if (table.columns.contains(column) && columns_except(table.key, group.columns).empty()) {
                list<column_id> columns = group.columns.ids();
                columns.insert(group.key_count, column);
                group.columns = column_list(std::move(columns));
                group.exprs.insert(group.key_count++, plan_.read(column));
                scope.group_items = {};
                return true;
            }
        }
        return false;
    }

    constexpr expr const* bind_by_kind(sql_expr const& written, query_scope& scope) {
        typed_builder types = types_at(written.place);
        switch (faults_.failed() ? sql_expr_kind::null : written.kind) {
        case sql_expr_kind::null: break;
        case sql_expr_kind::literal: return types.literal(written.type, written.text);
        case sql_expr_kind::column: return bind_column(written, scope);
        case sql_expr_kind::parameter: return bind_parameter(written);
        case sql_expr_kind::call: return bind_call(written, scope);
        case sql_expr_kind::compare:
        case sql_expr_kind::same: return bind_comparison(written, scope);
        case sql_expr_kind::is_null: return types.is_null(bind(*written.parts[0], scope));
        case sql_expr_kind::conjunction: return types.connect(expr_kind::conjunction, bind_guarded(written, scope));
        case sql_expr_kind::disjunction: return types.connect(expr_kind::disjunction, bind_guarded(written, scope));
        case sql_expr_kind::between: return bind_between(written, scope);
        case sql_expr_kind::in_list: return bind_in_list(written, scope);
        case sql_expr_kind::case_when:
        case sql_expr_kind::simple_case: return bind_case(written, scope);
        case sql_expr_kind::cast: return types.cast(bind(*written.parts[0], scope), written.type);
        case sql_expr_kind::try_cast:
            return types.try_cast(repeatable(bind(*written.parts[0], scope), faults_, written.place), written.type);
        case sql_expr_kind::interval:
            return call_binder(plan_, catalog_, faults_, written.place)
                .length_of(bind(*written.parts[0], scope), time_units[find_unit(written.text)]);
        case sql_expr_kind::row:
            fail(error_kind::type, written.place, {"a row value can only be compared, or stand before IN"});
            break;
        case sql_expr_kind::exists:
        case sql_expr_kind::any: {
            node& join = join_test(written, scope, join_kind::mark);
            if (join.test != nullptr && join.test->kind == expr_kind::conjunction) {
                join.exprs.push_back(unless_false(join.test->args.back()));  // It gives the join a key.
            }
            join.columns.push_back(plan_.add_column({{}, "mark", data_type::boolean}));
            return plan_.read(join.columns[0]);
        }
        case sql_expr_kind::scalar_query: return join_subquery(written, scope, join_kind::single, 1)[0];
        }
        return stand_in();
    }

    static constexpr std::size_t width_of(sql_expr const& written) {
        return written.kind == sql_expr_kind::row ? written.parts.size() : 1;
    }

    /// A subquery must give `width` values.
    constexpr expr_list bind_row(sql_expr const& written, query_scope& scope, std::size_t width) {
        if (written.kind == sql_expr_kind::row) {
            return bind_parts(written, scope);
        }
        if (written.kind == sql_expr_kind::scalar_query && width > 1) {
            return join_subquery(written, scope, join_kind::single, width);
        }
        return {bind(written, scope)};
    }

    constexpr expr const* bind_comparison(sql_expr const& written, query_scope& scope) {
        std::size_t const width = std::max(width_of(*written.parts[0]), width_of(*written.parts[1]));
        expr_list const left = bind_row(*written.parts[0], scope, width);
        expr_list const right = bind_row(*written.parts[1], scope, width);
        for (std::size_t i = 0; width > 1 && i < left.size() + right.size(); ++i) {
            repeatable(i < left.size() ? left[i] : right[i - left.size()], faults_, written.place);
        }
        row_comparer rows(types_at(written.place));
        return written.kind == sql_expr_kind::same ? rows.same(left, right) : rows.compare(written.op, left, right);
    }

    constexpr expr const* bind_in_list(sql_expr const& written, query_scope& scope) {
        typed_builder types = types_at(written.place);
        std::size_t const width = width_of(*written.parts[0]);
        if (written.parts.size() == 1) {
            return plan_.integer(0, data_type::boolean);
        }
        if (width == 1) {
            return types.comparing(expr_kind::in_list, bind_parts(written, scope));
        }
        expr_list const tested = bind_row(*written.parts[0], scope, width);
        for (expr const* const part : tested) {
            repeatable(part, faults_, written.place);
        }
        expr_list tests;
        for (std::size_t i = 1; i < written.parts.size(); ++i) {
            tests.push_back(
                row_comparer(types).compare(comparison::equal, tested, bind_row(*written.parts[i], scope, width)));
        }
        return types.connect(expr_kind::disjunction, std::move(tests));
    }

    constexpr expr const* bind_parameter(sql_expr const& written) {
        if (expr const* const value = catalog_.parameter(plan_, written)) {
            return value;
        }
        faults_.fail(error_kind::name, written.place, written.text.empty() ? written.place : written.text,
                     {"no value was given for the parameter ", written.place});
        return stand_in();
    }

    constexpr expr const* bind_column(sql_expr const& written, query_scope& scope) {
        for (query_scope* in = &scope; in != nullptr; in = in->outer) {
            std::size_t const found = in->find(written);
            if (found == ambiguous) {
                faults_.fail(error_kind::name, written.place, written.text,
                             {"the column name \"", written.text, "\" is ambiguous; put its table's name before it"});
                return stand_in();
            }
            if (found != not_found) {
                expr const* const column = plan_.read(in->columns[found].id);
                return in == &scope ? column : over_groups(column, *in, written.place);
            }
            if (expr const* const aliased = in == &scope ? bind_alias(written, scope) : nullptr) {
                return aliased;
            }
        }
        if (written.quoted && catalog_.allows_as_text(written.text, scope.has_table())) {
            expr* const literal = plan_.add_expr(expr_kind::literal, data_type::text);
            literal->text = written.text;
            return literal;
        }
        report_missing(written, scope);
        return stand_in();
    }

    constexpr expr const* bind_alias(sql_expr const& written, query_scope& scope) {
        sql_expr const* const meant = unaliased(written, scope);
        if (meant == &written) {
            return nullptr;
        }
        alias_list const* const aliases = std::exchange(scope.aliases, nullptr);
        expr const* const value = bind(*meant, scope);
        scope.aliases = aliases;
        return value;
    }

    constexpr void report_missing(sql_expr const& written, query_scope const& scope) {
        nearest_name column(written.text);
        nearest_name table(written.qualifier);
        bool has_table = written.qualifier.empty();
        for (query_scope const* in = &scope; in != nullptr; in = in->outer) {
            for (visible_column const& candidate : in->columns) {
                table.consider(candidate.qualifier);
                if (written.qualifier.empty() || equal_ignoring_case(candidate.qualifier, written.qualifier)) {
                    has_table = true;
                    column.consider(candidate.name);
                }
            }
        }
        (has_table ? column : table).report(faults_, written.place, has_table ? "column" : "table", advice_on(written));
    }

    [[nodiscard]] constexpr std::string_view advice_on(sql_expr const& unknown_column) const {
        if (unknown_column.place.starts_with("‘") || unknown_column.place.starts_with("“")) {
            return "these quotes are a word processor's; text takes straight single ones";
        }
        return unknown_column.quoted ? catalog_.advice_on_quotes() : "";
    }

    constexpr expr const* bind_call(sql_expr const& written, query_scope& scope) {
        if (expr const* const special = bind_over_rows(written, scope)) {
            return special;
        }
        if (auto const exact = written.parts.size() == 2 ? exact_value(written) : std::nullopt;
            exact && exact->scale() > 0) {
            return types_at(written.place).literal(data_type::real, plan_.keep({decimal_text(*exact).view()}));
        }
        if (written.distinct || !written.orders.empty()) {
            fail(error_kind::syntax, written.place, {"syntax error: only an aggregate takes DISTINCT or ORDER BY"});
        }
        sql_expr_list const& parts = written.parts;
        call_binder calls(plan_, catalog_, faults_, written.place);
        auto const named = [&](std::string_view name) { return equal_ignoring_case(written.text, name); };
        int const direction = named("+") || named("date_add") ? 1 : named("-") || named("date_sub") ? -1 : 0;
        if (direction != 0 && parts.size() == 2) {
            std::size_t const last = direction > 0 && parts[1]->kind != sql_expr_kind::interval ? 0 : 1;
            if (sql_expr const& span = *parts[last]; span.kind == sql_expr_kind::interval) {
                expr const* const moment = bind(*parts[1 - last], scope);
                return calls.shifted(moment, bind(*span.parts[0], scope), time_units[find_unit(span.text)], direction);
            }
        }
        if (direction < 0 && parts.size() == 1 && parts[0]->type == data_type::integer
            && parts[0]->text == "9223372036854775808") {
            return plan_.integer(std::numeric_limits<std::int64_t>::min());
        }
        if ((named("coalesce") || named("ifnull")) && !parts.empty()) {
            return types_at(written.place).coalesce(bind_guarded(written, scope));
        }
        return calls.bind(written.text, bind_parts(written, scope));
    }

    constexpr expr const* bind_between(sql_expr const& written, query_scope& scope) {
        typed_builder types = types_at(written.place);
        expr_list const parts = bind_parts(written, scope);
        repeatable(parts[0], faults_, written.place);
        return types.between(parts);
    }

    constexpr expr const* unless_false(expr const* condition) {
        if (is_equality(*condition)) {
            return plan_.add_expr(expr_kind::may_equal, data_type::boolean, condition->args);
        }
        return plan_.add_expr(expr_kind::coalesce, data_type::boolean,
                              {condition, plan_.integer(1, data_type::boolean)});
    }

    constexpr expr const* unless_true(expr const* condition) {
        return unless_false(types_at({}).call("not", {condition}));
    }

    /// The parts of AND, OR or COALESCE. Each is evaluated only where the earlier ones have not decided the result.
    constexpr expr_list bind_guarded(sql_expr const& written, query_scope& scope) {
        if (!has_subquery(written)) {
            return bind_parts(written, scope);
        }
        typed_builder types = types_at(written.place);
        std::size_t const outer_guards = scope.guards.size();
        expr_list parts;
        for (sql_expr const* const part : written.parts) {
            parts.push_back(bind(*part, scope));
            if (written.kind == sql_expr_kind::call) {
                scope.guards.push_back(types.is_null(parts.back()));
            } else {
                expr const* const condition = types.condition(parts.back());
                scope.guards.push_back(written.kind == sql_expr_kind::conjunction ? unless_false(condition)
                                                                                  : unless_true(condition));
            }
        }
        scope.guards.truncate(outer_guards);
        return parts;
    }

    constexpr expr const* bind_case(sql_expr const& written, query_scope& scope) {
        typed_builder types = types_at(written.place);
        bool const simple = written.kind == sql_expr_kind::simple_case;
        expr const* const operand =
            simple ? repeatable(bind(*written.parts[0], scope), faults_, written.place) : nullptr;
        std::size_t const outer_guards = scope.guards.size();
        expr_list args;
        for (std::size_t i = simple ? 1 : 0; i + 1 < written.parts.size(); i += 2) {
            expr const* const tested = bind(*written.parts[i], scope);
            expr const* const condition =
                simple ? types.compare(comparison::equal, operand, tested) : types.condition(tested);
            scope.guards.push_back(condition);
            args.append({condition, bind(*written.parts[i + 1], scope)});
            scope.guards.back() = unless_true(condition);
        }
        args.push_back(bind(*written.parts.back(), scope));
        scope.guards.truncate(outer_guards);
        return types.case_when(std::move(args));
    }

    /// Joins the subquery to the scope's input, and returns its `width` columns. EXISTS takes any number.
    constexpr expr_list join_subquery(sql_expr const& written, query_scope& scope, join_kind kind, std::size_t width) {
        subqueries_.take(faults_, written.place);
        bound_query const inner = bind_query(*written.subquery, &scope);
        if (written.kind != sql_expr_kind::exists && inner.columns.size() != width) {
            fail(
                error_kind::type, written.subquery->place,
                {"this subquery must give ", width == 1 ? "exactly one column" : "a column for each value of the row"});
        }
        scope.input = plan_.add_join(kind, scope.input, inner.root);
        scope.input->dependent = true;
        if (!scope.guards.empty()) {
            expr const* const guard = types_at(written.place).connect(expr_kind::conjunction, scope.guards);
            scope.input->guard = over_groups(guard, scope, written.place);
        }
        expr_list values;
        for (std::size_t i = 0; i < width; ++i) {
            values.push_back(i < inner.columns.size() ? plan_.read(inner.columns[i].id) : stand_in());
        }
        return values;
    }

    /// The join for EXISTS or ANY. That for ANY has the comparison as its `test`.
    constexpr node& join_test(sql_expr const& written, query_scope& scope, join_kind kind) {
        expr_list tested;
        if (written.kind == sql_expr_kind::any) {
            tested = bind_row(*written.parts[0], scope, 1);
        }
        for (expr const*& value : tested) {
            value = over_groups(value, scope, written.parts[0]->place);
        }
        expr_list const found = join_subquery(written, scope, kind, tested.size());
        if (!tested.empty()) {
            scope.input->test = row_comparer(types_at(written.place)).compare(written.op, tested, found);
        }
        return *scope.input;
    }
};

}  // namespace relalg::detail::sql
