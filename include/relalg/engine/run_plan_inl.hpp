#pragma once

#include <relalg/engine/engine.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/engine/run_plan.hpp>
#include <relalg/engine/statistics.hpp>
#include <relalg/plan/check_order.hpp>
#include <relalg/plan/copy.hpp>
#include <relalg/plan/rules/optimizer.hpp>

namespace relalg::detail {

/// Lets a deadline or a request to stop end the rewriting too.
class cancelling_watcher final : public rule_watcher {
public:
    cancelling_watcher(query_limits const& limits, rule_watcher* next) : limits_(limits), next_(next) {}

    bool apply(rule applied, plan& whole, node*& at) override {
        // Reading the clock takes longer than most rules do.
        constexpr std::size_t rules_for_each_check = 16;
        if (++applied_ % rules_for_each_check == 0) {
            limits_.check_cancelled();
        }
        return next_ != nullptr ? next_->apply(applied, whole, at) : applied(whole, at);
    }

private:
    query_limits const& limits_;
    rule_watcher* next_;
    std::size_t applied_ = 0;
};

inline void push_down_to_databases(plan& whole, environment const& world) {
    if (!world.externals.empty()) {
        world.externals.begin()->second->push_down(whole, world);
    }
}

RELALG_API void optimize(plan& whole, environment const& world, rule_watcher* watcher) {
    order_checker(whole).run();
    cancelling_watcher cancelling(world, watcher);
    optimize_by_rules(whole, fold_constants, &cancelling);
    // A watcher is shown the algebra, of which a statement would hide some.
    if (watcher == nullptr) {
        push_down_to_databases(whole, world);
    }
    statistics_collector(whole, world).collect(*whole.root);
    optimize_by_cost(whole, &cancelling);
}

inline row_store execute(plan const& whole, environment const& world, node const& input, row_shape const& shape) {
    execution run(whole, world, open_operator);
    stopwatch::lap const timed(run.main.watch, run.workers.account_of(input));
    return std::move(run.collect(input, input, shape)->rows);
}

RELALG_API row_store execute(plan const& whole, environment const& world) {
    return execute(whole, world, *whole.root, row_shape(whole.result));
}

RELALG_API row_store execute(plan const& whole, environment const& world, node const& input, expr_list const& exprs) {
    return execute(whole, world, input, row_shape({}, exprs));
}

/// Optimizes the plan and calls `run`. After a `delegation_failure` it starts again, if `prepare_retry()` allows.
inline void optimize_and_run(plan& whole, environment const& world, std::function<void(environment const&)> const& run,
                             std::function<bool()> const& prepare_retry = {}) {
    plan written;
    if (!world.externals.empty()) {
        copy_plan(whole, written);
    }
    try {
        optimize(whole, world);
        return run(world);
    } catch (delegation_failure const&) {
        if (world.externals.empty() || (prepare_retry && !prepare_retry())) {
            throw;
        }
    }
    copy_plan(written, whole);
    environment cautious = world;
    cautious.delegates_computing = false;
    optimize(whole, cautious);
    run(cautious);
}

RELALG_API row_store run_plan(plan& whole, environment const& world) {
    row_store result;
    optimize_and_run(whole, world, [&](environment const& within) { result = execute(whole, within); });
    return result;
}

RELALG_API void stream_plan(plan& whole, environment const& world, batch_consumer const& take,
                            std::function<void()> const& forget_rows) {
    bool has_given_rows = false;
    auto const stream = [&](environment const& within) {
        execution run(whole, within, open_operator);
        run.run(*whole.root, whole.result, [&](selection rows) {
            has_given_rows = true;
            return take(run.main.views_of(whole.result), rows);
        });
    };
    optimize_and_run(whole, world, stream, [&] {
        if (forget_rows) {
            forget_rows();
        }
        return forget_rows || !has_given_rows;
    });
}

RELALG_API batch_source open_plan(plan& whole, environment const& world) {
    batch_source rest;
    std::shared_ptr<row_store const> stored;
    column_views first;
    std::size_t first_size = 0;
    optimize_and_run(whole, world, [&](environment const& within) {
        node const& root = *whole.root;
        if (root.statement.empty() || root.columns.size() != whole.result.size()) {
            rest = nullptr;
            stored = std::make_shared<row_store const>(execute(whole, within));
            first = stored->views();
            first_size = stored->size();
        } else {
            open_transactions own;
            rest = within.externals.at(root.table)->run(root, whole, within, own);
            first_size = rest(first);
        }
    });
    return [rest = std::move(rest), stored, first, first_size](column_views& views) mutable {
        views = std::move(first);
        return first_size > 0 || !rest ? std::exchange(first_size, 0) : rest(views);
    };
}

}  // namespace relalg::detail
