#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/evaluation/fold_constants.hpp>
#include <relalg/engine/runtime/environment.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/engine/storage/sample.hpp>
#include <relalg/plan/check_order.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/rules/optimizer.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace relalg::detail {

/// Notes in a plan what its tables hold: their sizes, their columns' distinct values, and what a sample of a large
/// table makes of the conditions on it.
class plan_surveyor {
public:
    plan_surveyor(plan& whole, environment const& world) : plan_(whole), world_(world), is_done_(whole.shared.size()) {}

    void survey(node& subtree) {
        for_each_node(subtree, [this](node& at) { note(at); });
    }

private:
    [[nodiscard]] row_store const* table_of(node const& at) const {
        return at.kind == node_kind::scan && world_.is_stored(at.index) ? world_.tables[at.index].get() : nullptr;
    }

    std::size_t& distinct_values(column_id column) { return plan_.columns[column].distinct_values; }

    void note(node& at) {
        if (row_store const* const table = table_of(at)) {
            at.rows = table->size();
            for (std::size_t i = 0; i < at.columns.size(); ++i) {
                distinct_values(at.columns[i]) =
                    at.positions[i] != not_found ? (*table)[at.positions[i]].most_distinct() : 0;
            }
        } else if (at.kind == node_kind::shared) {
            if (!is_done_[at.index]) {
                is_done_[at.index] = true;
                survey(*plan_.shared[at.index]);
            }
            for (std::size_t i = 0; i < at.columns.size(); ++i) {
                distinct_values(at.columns[i]) = at.positions[i] != not_found ? distinct_values(at.positions[i]) : 0;
            }
        } else if (at.kind == node_kind::project || at.kind == node_kind::group) {
            for (std::size_t i = 0; i < at.columns.size(); ++i) {
                distinct_values(at.columns[i]) =
                    at.exprs[i]->kind == expr_kind::column ? distinct_values(at.exprs[i]->index) : 0;
            }
        } else if (at.kind == node_kind::restrict && table_of(*at.left) != nullptr && is_worth_sampling_) {
            at.share = sampled_share(at, *at.left);
        }
    }

    /// A condition that may fail is not tried, since its guard may not be here.
    [[nodiscard]] double sampled_share(node const& restriction, node const& scan) const {
        row_store const& table = *table_of(scan);
        memory_account memory(world_);
        evaluator trial(plan_.columns.size(), {});
        trial.scratch.count_against(memory);
        selection const sample = sample_of(table.size(), trial.scratch);
        selection rows = first_rows(sample.size(), trial.scratch);
        double guessed = 1;
        for (expr const* const conjunct : restriction.exprs) {
            column_list read;
            append_reads(*conjunct, read);
            auto const position_of = [&](column_id column) { return scan.positions[scan.columns.find(column)]; };
            if (may_fail(*conjunct)
                || std::any_of(read.begin(), read.end(), [&](column_id c) { return position_of(c) == not_found; })) {
                guessed *= selectivity(*conjunct);
                continue;
            }
            for (column_id const column : read) {
                trial.slots[column] =
                    gather(table[position_of(column)].view(), sample.data(), rows, false, trial.scratch);
            }
            rows = trial.select(*conjunct, rows);
        }
        return guessed * (static_cast<double>(rows.size()) + 0.5) / (static_cast<double>(sample.size()) + 0.5);
    }

    /// Only the order of joins depends on it, and only a large table repays it.
    [[nodiscard]] bool joins_a_large_table() const {
        auto const is_large = [&](auto const& table) { return table && table->size() > world_.chunk_rows; };
        return world_.tables.size() > 1 && std::any_of(world_.tables.begin(), world_.tables.end(), is_large);
    }

    plan& plan_;
    environment const& world_;
    std::vector<bool> is_done_;
    bool is_worth_sampling_ = joins_a_large_table();
};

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

/// Makes a plan fit for the engine, and fast over the tables as they are now.
inline void optimize(plan& whole, environment const& world, rule_watcher* watcher = nullptr) {
    auto const measure = [&](plan& normalized) {
        // A watcher is shown the algebra, of which a statement would hide some.
        if (!world.externals.empty() && watcher == nullptr) {
            world.externals.begin()->second->delegate(normalized, world);
        }
        plan_surveyor(normalized, world).survey(*normalized.root);
    };
    order_checker(whole).run();
    cancelling_watcher cancelling(world, watcher);
    optimize_for_engine(whole, fold_constants, measure, &cancelling);
}

}  // namespace relalg::detail
