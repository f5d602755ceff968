#pragma once

#include <relalg/engine/evaluation/built_in_aggregates.hpp>
#include <relalg/engine/operators/sort_rows.hpp>
#include <relalg/engine/runtime/run_context.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/plan/analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace relalg::detail {

/// Numbers below `count`, as a column of integers.
inline column_view as_integers(entry_id const* numbers, std::size_t count, selection rows, arena& scratch) {
    auto* const wide = filled_at<std::int64_t>(rows, 0, scratch);
    for (std::size_t i = 0; numbers != nullptr && i < rows.size(); ++i) {
        wide[rows[i]] = numbers[rows[i]];
    }
    return {.type = data_type::integer, .values = wide, .range = {0, count}};
}

/// One aggregate during a run. It feeds each group's accumulator the values that count. With an order of its own, it
/// holds them back until it has all.
class aggregate_runner {
public:
    aggregate_runner(expr const& call, scheduler& workers)
        : call_(call), workers_(workers), accumulators_(accumulators_for(call, workers.context.aggregates)) {
        list<data_type> types = types_of(call.args);
        types.insert(0, data_type::integer);
        if (call.distinct) {
            seen_.emplace(std::span(types).first(1 + operands_of(call).size()));
        }
        if (!call.orders.empty()) {
            waiting_.emplace(types);
        }
    }

    [[nodiscard]] std::size_t bytes() const {
        return accumulators_->bytes() + (seen_ ? seen_->bytes() : 0) + (waiting_ ? waiting_->bytes() : 0);
    }

    void feed(operand_views arguments, selection rows, entry_id const* groups, std::size_t group_count,
              arena& scratch) {
        operand_views const operands = arguments.first(operands_of(call_).size());
        for (column_view const& each : operands) {
            rows = rows_with_values(each, rows, scratch);
        }
        if (call_.type == data_type::text) {
            check_room_to_copy(arguments, rows, scratch);
        }
        accumulators_->grow(group_count);
        if (waiting_) {
            return waiting_->append(with_groups(arguments, rows, groups, group_count, scratch), rows);
        }
        add(operands, rows, groups, group_count, scratch);
    }

    void merge(aggregate_runner const& later, std::span<entry_id const> groups, std::size_t group_count) {
        accumulators_->grow(group_count);
        later.accumulators_->grow(groups.size());
        accumulators_->merge(*later.accumulators_, 0, groups);
    }

    stored_column finish(std::size_t group_count) {
        accumulators_->grow(group_count);
        if (waiting_) {
            feed_in_order(*waiting_, group_count);
        }
        stored_column results(call_.type);
        accumulators_->finish(group_count, results);
        return results;
    }

private:
    static operand_views with_groups(operand_views columns, selection rows, entry_id const* groups,
                                     std::size_t group_count, arena& scratch) {
        std::span const all(scratch.take<column_view>(1 + columns.size()), 1 + columns.size());
        all[0] = as_integers(groups, group_count, rows, scratch);
        std::copy(columns.begin(), columns.end(), all.begin() + 1);
        return all;
    }

    void add(operand_views operands, selection rows, entry_id const* groups, std::size_t group_count, arena& scratch) {
        if (seen_) {
            rows = seen_->insert(with_groups(operands, rows, groups, group_count, scratch), rows, scratch).added;
        }
        column_view const every_row = all_true();
        accumulators_->add(is_aggregate_of(aggregate_class::count, call_) ? operand_views(&every_row, 1) : operands,
                           rows, groups);
    }

    void feed_in_order(row_store const& held, std::size_t group_count) {
        column_views const columns = held.views();
        operand_views const keys = std::span(columns).last(call_.orders.size());
        row_sorter sorter(keys, call_.orders, held.size(), held.size());
        arena scratch;
        held.picked(std::move(sorter).run(workers_, 1))
            .for_each_batch(scratch, [&](operand_views sorted, selection rows, std::size_t /*first*/) {
                auto* const groups = scratch.take<entry_id>(rows.size());
                for (row_id const row : rows) {
                    groups[row] = static_cast<entry_id>(sorted[0].at<std::int64_t>(row));
                }
                add(sorted.subspan(1, operands_of(call_).size()), rows, groups, group_count, scratch);
            });
    }

    expr const& call_;
    scheduler& workers_;
    std::unique_ptr<accumulator_column> accumulators_;
    std::optional<row_set> seen_;
    std::optional<row_store> waiting_;  ///< Each row's group, operands and sort keys.
};

}  // namespace relalg::detail
