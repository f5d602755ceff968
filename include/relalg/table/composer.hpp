#pragma once

#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/kernel/parallel.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/grouping_sets.hpp>
#include <relalg/plan/typing.hpp>
#include <relalg/table/composed_rows.hpp>
#include <relalg/table/formula.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/names.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The plan that operators on run-time tables are making, with all that it refers to.
class composer {
public:
    logical_plan plan;
    std::vector<std::shared_ptr<row_store const>> tables;
    std::vector<batch_function> functions;
    std::vector<batch_aggregate> user_aggregates;

    /// A recursion whose step is being added.
    struct open_recursion {
        std::size_t number;
        list<data_type> types;
    };

    std::map<std::uintptr_t, open_recursion> open_recursions;  ///< By the token that their working tables have.
    std::size_t recursions = 0;

    typed_builder types() { return {plan, faults_, {}}; }

    composed_rows scan(table const& source) {
        table_data const& data = data_of(source);
        composed_rows rows = add_scan(data.columns, data.rows);
        for (std::size_t i = 0; i < rows.columns.size(); ++i) {
            plan.columns[rows.columns[i]] = info_of(data.columns[i], i, *data.rows, data.origin);
        }
        return rows;
    }

    composed_rows scan(std::shared_ptr<external_table const> const& source, std::string_view name) {
        externals_.emplace(tables.size(), source);
        composed_rows rows = add_scan(source->columns(), nullptr);
        for (std::size_t i = 0; i < rows.columns.size(); ++i) {
            plan.columns[rows.columns[i]].why_unordered = source->why_unordered(i);
        }
        rows.root->name = name;
        return rows;
    }

    /// Makes `rows` the plan's result. Returns what it needs in order to run, which refers to this composer.
    run_context finish(composed_rows const& rows) {
        plan.root = rows.root;
        plan.result = rows.ids();
        for (std::size_t i = 0; i < rows.names.size(); ++i) {
            plan.result_heading.push_back({{}, rows.names[i], plan.columns[rows.columns[i]].type});
        }
        run_context context;
        context.tables = tables;
        context.externals = externals_;
        context.functions = functions;
        context.aggregates = user_aggregates;
        context.threads = thread_count(0);
        return context;
    }

    expr const* bind(formula const& written, composed_rows const& input) {
        expr_list args;
        for (expr const* const arg : written->args) {
            args.push_back(bind({written.owner, arg}, input));
        }
        switch (written->kind) {
        case expr_kind::column:
            return plan.read(input.columns[written->index != not_found ? written->index
                                                                       : position_of_name(input.names, written->text)]);
        case expr_kind::call: return types().call(written->text, std::move(args));
        case expr_kind::compare:
            return types().comparing(written->kind, std::move(args), static_cast<comparison>(written->index));
        case expr_kind::same:
        case expr_kind::may_equal:
        case expr_kind::in_list: return types().comparing(written->kind, std::move(args), comparison::equal);
        case expr_kind::is_null: return types().is_null(args[0]);
        case expr_kind::conjunction:
        case expr_kind::disjunction: return types().connect(written->kind, std::move(args));
        case expr_kind::case_when: return types().case_when(std::move(args));
        case expr_kind::coalesce: return types().coalesce(std::move(args));
        case expr_kind::aggregate: return bind_aggregate(written, std::move(args));
        case expr_kind::window_call:
            return plan.with_frame(
                make_window_call(types(), static_cast<window_function>(written->index), std::move(args)),
                frame_of(*written.root));
        case expr_kind::opaque: return bind_lambda(written, input);
        case expr_kind::null:
        case expr_kind::literal:
        case expr_kind::parameter:
        case expr_kind::user_call: break;
        }
        return written.root;
    }

    expr_list bind_condition(formula const& written, composed_rows const& input) {
        expr_list conjuncts;
        append_conjuncts(types().condition(bind(written, input)), conjuncts);
        return conjuncts;
    }

private:
    composed_rows add_scan(std::vector<table_column> const& columns, std::shared_ptr<row_store const> stored) {
        composed_rows rows{plan.add_node(node_kind::scan)};
        rows.root->table = tables.size();
        tables.push_back(std::move(stored));
        for (table_column const& column : columns) {
            rows.root->positions.push_back(rows.columns.size());
            rows.add(plan.add_column({{}, column.name, column.type}), column.name);
        }
        rows.root->columns = rows.ids();
        return rows;
    }

    expr const* bind_aggregate(formula const& written, expr_list args) {
        if (written->text == grouping_name) {
            return describe_named(plan, expr_kind::aggregate, grouping_name, std::move(args));
        }
        expr_list const keys = take_last(args, written->orders.size());
        expr const* const call = plan.with_order(bind_method(written, std::move(args)), keys, written->orders);
        return plan.with_frame(call, frame_of(*written.root));
    }

    expr const* bind_method(formula const& written, expr_list args) {
        if (written->index == not_found) {
            if (find_aggregate(written->text) == not_found) {
                fail(error_kind::unsupported, "a run-time table has no lists, so ", written->text, " needs typed rows");
            }
            return make_aggregate(types(), find_aggregate(written->text), std::move(args), written->distinct);
        }
        runnable_description::fold const& fold = written.owner->folds[written->index];
        expr* const call = plan.add_expr(expr_kind::aggregate, written->type, {types().widened(args[0], fold.operand)});
        call->index = aggregates::size + user_aggregates.size();
        call->text = written->text;
        call->distinct = written->distinct;
        user_aggregates.push_back(fold.accumulators);
        return call;
    }

    /// A lambda may read any column, so each batch is copied into a table for it.
    expr const* bind_lambda(formula const& written, composed_rows const& input) {
        expr* const call = plan.add_expr(expr_kind::user_call, written->type, read_all(plan, input.ids()));
        call->index = functions.size();
        call->text = "λ";
        auto loop = [written, names = input.names, types = types_of(call->args)](batch_call const& batch) {
            row_store rows(types);
            rows.append(batch.args, batch.rows);
            written.owner->lambdas[written->index](batch, make_table(names, std::move(rows)));
        };
        functions.push_back({{}, {}, written->type, std::move(loop)});
        return call;
    }

    std::map<std::size_t, std::shared_ptr<external_table const>> externals_;
    diagnostics faults_;
};

}  // namespace relalg::detail
