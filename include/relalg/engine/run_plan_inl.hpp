#pragma once

#include <relalg/engine/engine.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/engine/run_plan.hpp>
#include <relalg/engine/statistics.hpp>
#include <relalg/plan/check_order.hpp>
#include <relalg/plan/copy.hpp>
#include <relalg/plan/rules/optimizer.hpp>
#include <relalg/value/function_ref.hpp>

namespace relalg::detail {

/// Lets a deadline or a request to stop end the rewriting too.
class cancelling_watcher final : public rule_watcher {
public:
    cancelling_watcher(query_limits const& limits, rule_watcher* next) : limits_(limits), next_(next) {}

    bool apply(rule applied, logical_plan& plan, node*& at) override {
        // Reading the clock takes longer than most rules do.
        constexpr std::size_t rules_for_each_check = 16;
        if (++applied_ % rules_for_each_check == 0) {
            limits_.check_cancelled();
        }
        return next_ != nullptr ? next_->apply(applied, plan, at) : applied(plan, at);
    }

private:
    query_limits const& limits_;
    rule_watcher* next_;
    std::size_t applied_ = 0;
};

inline void push_down_to_databases(logical_plan& plan, run_context const& context) {
    if (!context.externals.empty()) {
        context.externals.begin()->second->push_down(plan, context);
    }
}

RELALG_API void optimize(logical_plan& plan, run_context const& context, rule_watcher* watcher) {
    order_checker(plan).run();
    cancelling_watcher cancelling(context, watcher);
    optimize_by_rules(plan, fold_constants, &cancelling);
    // A watcher is shown the algebra, of which a statement or an index would hide some.
    if (watcher == nullptr) {
        push_down_to_databases(plan, context);
    }
    statistics_collector(plan, context, watcher == nullptr).collect(*plan.root);
    optimize_by_cost(plan, &cancelling);
}

inline row_store execute(logical_plan const& plan, run_context const& context, node const& input,
                         row_shape const& shape) {
    execution run(plan, context, open_operator);
    stopwatch::lap const timed(run.main.watch, run.workers.account_of(input));
    return std::move(run.collect(input, input, shape)->rows);
}

RELALG_API row_store execute(logical_plan const& plan, run_context const& context) {
    return execute(plan, context, *plan.root, row_shape(plan.result));
}

RELALG_API row_store execute(logical_plan const& plan, run_context const& context, node const& input,
                             expr_list const& exprs) {
    return execute(plan, context, input, row_shape({}, exprs));
}

/// Optimizes the plan and calls `run`. After a `delegation_failure` it starts again, if `prepare_retry()` allows.
inline void optimize_and_run(
    logical_plan& plan, run_context const& context, function_ref<void(run_context const&)> run,
    function_ref<bool()> prepare_retry = [] { return true; }) {
    logical_plan written;
    if (!context.externals.empty()) {
        copy_plan(plan, written);
    }
    try {
        optimize(plan, context);
        return run(context);
    } catch (delegation_failure const&) {
        if (context.externals.empty() || !prepare_retry()) {
            throw;
        }
    }
    copy_plan(written, plan);
    run_context cautious = context;
    cautious.delegates_computing = false;
    optimize(plan, cautious);
    run(cautious);
}

RELALG_API row_store run_plan(logical_plan& plan, run_context const& context) {
    row_store result;
    optimize_and_run(plan, context, [&](run_context const& within) { result = execute(plan, within); });
    return result;
}

RELALG_API void stream_plan(logical_plan& plan, run_context const& context, batch_consumer const& take,
                            std::function<void()> const& forget_rows) {
    bool has_given_rows = false;
    auto const stream = [&](run_context const& within) {
        execution run(plan, within, open_operator);
        run.run(*plan.root, plan.result, [&](selection rows) {
            has_given_rows = true;
            return take(run.main.views_of(plan.result), rows);
        });
    };
    optimize_and_run(plan, context, stream, [&] {
        if (forget_rows) {
            forget_rows();
        }
        return forget_rows || !has_given_rows;
    });
}

RELALG_API batch_source open_plan(logical_plan& plan, run_context const& context) {
    batch_source rest;
    std::shared_ptr<row_store const> stored;
    column_views first;
    std::size_t first_size = 0;
    optimize_and_run(plan, context, [&](run_context const& within) {
        node const& root = *plan.root;
        if (root.statement.empty() || root.columns.size() != plan.result.size()) {
            rest = nullptr;
            stored = std::make_shared<row_store const>(execute(plan, within));
            first = stored->views();
            first_size = stored->size();
        } else {
            open_transactions own;
            rest = within.externals.at(root.table)->run(root, plan, within, own);
            first_size = rest(first);
        }
    });
    return [rest = std::move(rest), stored, first, first_size](column_views& views) mutable {
        views = std::move(first);
        return first_size > 0 || !rest ? std::exchange(first_size, 0) : rest(views);
    };
}

}  // namespace relalg::detail
