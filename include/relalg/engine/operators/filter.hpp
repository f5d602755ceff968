#pragma once

#include <relalg/engine/operators/sources.hpp>
#include <relalg/engine/operators/test_order.hpp>
#include <relalg/engine/runtime/key_filter.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <utility>

namespace relalg::detail {

/// One of a filter's tests: a condition, or else a join's keys for a column.
struct row_test {
    expr const* condition = nullptr;
    std::shared_ptr<key_filter const> keys{};
    column_id column = 0;

    selection keep(worker& on, selection rows) const {
        return condition != nullptr ? on.evaluator.select(*condition, rows)
                                    : keys->keep(on.slots[column], rows, on.scratch);
    }
};

/// Keeps the rows that pass every test. Each thread finds its own best order for them.
class adaptive_filter final : public stage {
public:
    /// Rows that a join's keys drop are counted in `source`, if there is one.
    adaptive_filter(list<row_test> tests, std::size_t threads, node_profile* source)
        : tests_(std::move(tests)), threads_(threads), source_(source), orders_{test_order()} {
        for (row_test const& test : tests_) {
            orders_[0].entries.push_back(
                {orders_[0].entries.size(), test.condition != nullptr && may_fail(*test.condition)});
        }
    }

    void prepare() override { orders_ = list<test_order>::filled(threads_, orders_[0]); }

    bool push(worker& on, selection rows, sink next) override {
        using clock = std::chrono::steady_clock;
        constexpr std::size_t fewest_rows_to_time = 64;
        test_order& order = orders_[on.number];
        bool const is_timed = tests_.size() > 1 && rows.size() >= fewest_rows_to_time && order.is_due();
        rows = on.evaluator.pass_each(tests_.size(), rows, [&](std::size_t i, selection open) {
            row_test const& test = tests_[order.entries[i].test];
            clock::time_point const start = is_timed ? clock::now() : clock::time_point();
            selection const kept = test.keep(on, open);
            std::size_t const dropped = open.size() - kept.size();
            if (is_timed) {
                order.entries[i].record(std::chrono::duration<double>(clock::now() - start).count(), dropped);
            }
            if (source_ != nullptr && test.keys) {
                source_->rows_skipped += dropped;
            }
            return kept;
        });
        if (is_timed) {
            order.reorder();
        }
        return next(rows);
    }

private:
    list<row_test> tests_;
    std::size_t threads_;
    node_profile* source_;
    list<test_order> orders_;  ///< For each thread.
};

/// The tests that joins have offered to a source.
inline list<row_test> key_tests_for(execution const& run, node const& source) {
    list<row_test> tests;
    for (auto const& [target, keys] : run.offered_filters) {
        if (target.source == &source && !keys.expired()) {
            tests.push_back({nullptr, keys.lock(), source.columns[target.item]});
        }
    }
    return tests;
}

/// `at` is a source, or a restriction.
inline pipeline filtered(execution& run, pipeline rows, node const& at, list<row_test> tests) {
    if (!tests.empty()) {
        node_profile* const source = run.workers.account_of(at.left != nullptr ? *at.left : at);
        rows.add(at, std::make_unique<adaptive_filter>(std::move(tests), run.context.threads, source));
    }
    return rows;
}

/// Whether a node gives each row the value of a subquery that reads none of its columns.
inline bool is_scalar_join(node const& at) {
    return at.kind == node_kind::join && at.join == join_kind::single && at.exprs.empty();
}

/// Over a source, the conditions and the joins' keys are one filter, so that all of them can change places.
inline pipeline open_restrict(execution& run, node const& restriction, column_list const& needed, consumption wanted) {
    node const& input = *restriction.left;
    for (node const* below = &input; is_scalar_join(*below); below = below->left) {
        run.conditions_above[below] = restriction.exprs;
    }
    list<row_test> tests = key_tests_for(run, input);
    pipeline rows =
        tests.empty() ? run.open(input, with_reads(restriction.exprs, needed), wanted) : open_source(run, input);
    for (expr const* const conjunct : restriction.exprs) {
        tests.push_back({conjunct});
    }
    return filtered(run, std::move(rows), restriction, std::move(tests));
}

}  // namespace relalg::detail
