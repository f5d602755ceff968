#pragma once

#include <relalg/engine/aggregates.hpp>
#include <relalg/engine/execution.hpp>
#include <relalg/engine/keys.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace relalg::detail {

/// One aggregate during a run. It feeds each group's accumulator the values that count.
class aggregate_runner {
public:
    aggregate_runner(expr const& call, environment const& world)
        : operand_(call.args.empty() ? nullptr : call.args[0]),
          accumulators_(call.index < aggregates::size
                            ? accumulator_makers[call.index](operand_ != nullptr ? operand_->type : data_type::boolean)
                            : world.aggregates[call.index - aggregates::size]()) {
        if (call.distinct) {
            seen_.emplace(std::array{data_type::integer, call.args[0]->type});
        }
    }

    [[nodiscard]] std::size_t bytes() const { return seen_ ? seen_->bytes() : 0; }

    void feed(execution& run, selection rows, entry_id const* groups, std::size_t group_count) {
        column_view const values = operand_ != nullptr ? run.evaluate(*operand_, rows) : all_true();
        rows = rows_with_values(values, rows, run.scratch);
        if (seen_) {
            column_buffer const numbers(data_type::integer, extent_of(rows), run.scratch);
            for (row_id const row : rows) {
                numbers.data<std::int64_t>()[row] = groups[row];
            }
            rows = seen_->insert(std::array{numbers.view(), values}, rows, run.scratch).added;
        }
        accumulators_->add(values, rows, groups, group_count);
    }

    stored_column finish(std::size_t group_count) { return accumulators_->finish(group_count); }

private:
    expr const* operand_;
    std::unique_ptr<accumulator_column> accumulators_;
    std::optional<row_set> seen_;
};

/// Groups come in the order of their first rows.
inline bool run_group(execution& run, node const& group, sink out) {
    expr_span const keys = expr_span(group.exprs).first(group.index);
    std::vector<aggregate_runner> calls;
    for (expr const* const call : expr_span(group.exprs).subspan(group.index)) {
        calls.emplace_back(*call, run.world);
    }
    row_set groups(types_of(keys));
    auto const group_count = [&] { return keys.empty() ? 1 : groups.size(); };
    execution::holding memory(run);
    run.drain(*group.left, with_reads(group.exprs), [&](selection rows) {
        entry_id const* const ids = keys.empty() ? run.scratch.take_filled<entry_id>(extent_of(rows), 0)
                                                 : groups.insert(run.evaluate_each(keys, rows), rows, run.scratch).ids;
        std::size_t bytes = groups.bytes();
        for (aggregate_runner& call : calls) {
            call.feed(run, rows, ids, group_count());
            bytes += call.bytes() + 32 * group_count();
        }
        memory.update(bytes);
    });

    std::vector<stored_column> results;
    results.reserve(calls.size());
    for (aggregate_runner& call : calls) {
        results.push_back(call.finish(group_count()));
    }
    return run.emit(group_count(), out, [&](std::size_t first, std::size_t /*size*/) {
        for (std::size_t i = 0; i < group.columns.size(); ++i) {
            run.slots[group.columns[i]] = (i < keys.size() ? groups.rows()[i] : results[i - keys.size()]).view(first);
        }
    });
}

}  // namespace relalg::detail
