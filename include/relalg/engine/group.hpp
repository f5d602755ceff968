#pragma once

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

/// One aggregate's accumulators, one for each group.
class accumulator_column {
public:
    virtual ~accumulator_column() = default;

    /// `groups` gives each row's group, at its position. None of the values is NULL.
    virtual void add(column_view values, selection rows, entry_id const* groups, std::size_t group_count) = 0;

    virtual stored_column finish(std::size_t group_count) = 0;
};

template <class Accumulator, class Value>
class accumulators_of final : public accumulator_column {
public:
    void add(column_view const values, selection rows, entry_id const* groups, std::size_t group_count) override {
        states_.resize(group_count);
        for (row_id const row : rows) {
            states_[groups[row]].add(values.at<Value>(row));
        }
    }

    stored_column finish(std::size_t group_count) override {
        states_.resize(group_count);
        stored_column results(type_of<accumulated_t<Accumulator>>);
        for (Accumulator& state : states_) {
            results.append_value(state.result());
        }
        return results;
    }

private:
    std::vector<Accumulator> states_;
};

/// The type has been checked.
template <class Row>
std::unique_ptr<accumulator_column> make_accumulators(data_type operand) {
    return with_native(operand, []<class Value>(Value) -> std::unique_ptr<accumulator_column> {
        using owned = native_t<type_of<Value>>;
        if constexpr (Row::template takes<owned>) {
            return std::unique_ptr<accumulator_column>(
                new accumulators_of<typename Row::template accumulator<owned>, Value>());
        } else {
            return nullptr;
        }
    });
}

template <class... Rows>
constexpr auto accumulator_makers_of(type_list<Rows...> /*rows*/) {
    return std::array{&make_accumulators<Rows>...};
}

/// In the order of the aggregate table.
inline constexpr auto accumulator_makers = accumulator_makers_of(aggregates{});

/// One aggregate during a run. It feeds each group's accumulator the values that count.
class aggregate_runner {
public:
    explicit aggregate_runner(expr const& call)
        : operand_(call.args.empty() ? nullptr : call.args[0]),
          accumulators_(accumulator_makers[call.index](operand_ != nullptr ? operand_->type : data_type::boolean)) {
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
        calls.emplace_back(*call);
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
