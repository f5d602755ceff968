#pragma once

#include <relalg/engine/evaluation/evaluator.hpp>
#include <relalg/engine/runtime/index_lookup.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/engine/storage/sample.hpp>
#include <relalg/plan/estimates.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <cstddef>

namespace relalg::detail {

/// Notes in a plan the statistics of its tables: their sizes, their columns' distinct values, and the selectivity of
/// conditions on a sample of each large table. Where an index serves the conditions, it looks the rows up.
class statistics_collector {
public:
    statistics_collector(logical_plan& plan, run_context const& context, bool uses_indexes)
        : plan_(plan), context_(context), uses_indexes_(uses_indexes),
          is_done_(list<bool>::with_size(plan.shared.size())) {}

    void collect(node& subtree) {
        for_each_node(subtree, [this](node& at) { note(at); });
    }

private:
    [[nodiscard]] row_store const* table_of(node const& at) const {
        return at.kind == node_kind::scan && context_.is_stored(at.table) ? context_.tables[at.table].get() : nullptr;
    }

    void note(node& at) {
        if (at.kind == node_kind::shared && !is_done_[at.subtree]) {
            is_done_[at.subtree] = true;
            collect(*plan_.shared[at.subtree]);
        }
        if (row_store const* const table = table_of(at)) {
            at.rows = table->size();
        }
        if (at.kind == node_kind::restrict && table_of(*at.left) != nullptr) {
            note_restriction(at, *at.left);
        }
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            plan_.columns[at.columns[i]].distinct_values = distinct_values(at, i);
        }
    }

    void note_restriction(node& restriction, node const& scan) {
        if (indexed_rows const* const table = context_.indexed_rows_of(scan); table != nullptr && uses_indexes_) {
            index_lookup(plan_, restriction, *table).run();
        }
        if (!scan.index_columns.empty()) {
            auto const found = static_cast<double>(scan.found_rows.size());
            restriction.selectivity = (found + 0.5) / (static_cast<double>(table_of(scan)->size()) + 0.5);
        } else if (is_worth_sampling_) {
            restriction.selectivity = sampled_selectivity(restriction, scan);
        }
    }

    /// 0 where it is not known.
    [[nodiscard]] std::size_t distinct_values(node const& at, std::size_t item) const {
        defined_by const source = traits_of(at.kind).columns;
        if (source == defined_by::expression && at.exprs[item]->kind == expr_kind::column) {
            return plan_.columns[at.exprs[item]->index].distinct_values;
        }
        if (source != defined_by::position || at.positions[item] == not_found) {
            return 0;
        }
        if (row_store const* const table = table_of(at)) {
            return (*table)[at.positions[item]].most_distinct();
        }
        return plan_.columns[at.kind == node_kind::shared ? at.positions[item] : at.columns[item]].distinct_values;
    }

    /// A condition that may fail is not tried, since its guard may not be here.
    [[nodiscard]] double sampled_selectivity(node const& restriction, node const& scan) const {
        row_store const& table = *table_of(scan);
        memory_account memory(context_);
        column_views slots(plan_.columns.size());
        arena scratch;
        scratch.count_against(memory);
        expr_evaluator evaluator(slots, scratch);
        selection const sample = sample_of(table.size(), scratch);
        selection rows = first_rows(sample.size(), scratch);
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
                slots[column] = gather(table[position_of(column)].view(), sample.data(), rows, false, scratch);
            }
            rows = evaluator.select(*conjunct, rows);
        }
        return guessed * (static_cast<double>(rows.size()) + 0.5) / (static_cast<double>(sample.size()) + 0.5);
    }

    /// A sample serves only to order joins, and only a large table repays it.
    [[nodiscard]] bool joins_a_large_table() const {
        auto const is_large = [&](auto const& table) { return table && table->size() > context_.chunk_rows; };
        return context_.tables.size() > 1 && std::any_of(context_.tables.begin(), context_.tables.end(), is_large);
    }

    logical_plan& plan_;
    run_context const& context_;
    bool uses_indexes_;
    list<bool> is_done_;
    bool is_worth_sampling_ = joins_a_large_table();
};

}  // namespace relalg::detail
