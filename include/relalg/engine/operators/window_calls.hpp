#pragma once

#include <relalg/engine/evaluation/built_in_aggregates.hpp>
#include <relalg/engine/operators/sort_rows.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/kernel/frame_aggregates.hpp>
#include <relalg/kernel/frames.hpp>
#include <relalg/plan/analysis.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace relalg::detail {

/// Some whole partitions of a window, in its order.
struct window_slice {
    window_rows rows;
    range_keys keys;
};

/// A call's result for the row `i` is row `picks[i]` of `values`, or NULL for `no_entry`.
struct window_column {
    stored_column values;
    buffer<row_id> picks;

    [[nodiscard]] std::size_t bytes() const { return values.bytes() + picks.bytes(); }

    void append(window_column const& later) {
        std::ranges::transform(
            later.picks, picks.extend(later.picks.size()),
            [shift = entry_at(values.size())](row_id pick) { return pick == no_entry ? no_entry : pick + shift; });
        values.append(later.values);
    }
};

/// A column of accumulators as `accumulator_slots`.
class column_slots {
public:
    column_slots(expr const& call, run_context const& context, operand_views operands, std::size_t size)
        : accumulators_(accumulators_for(call, context.aggregates)), operands_(operands), groups_(size, 0),
          only_counts_(is_aggregate_of(aggregate_class::count, call)), can_merge_(call.index < aggregates::size) {}

    [[nodiscard]] accumulator_column& accumulators() const { return *accumulators_; }
    [[nodiscard]] bool can_merge() const { return can_merge_; }
    static bool retract(std::size_t /*slot*/, entry_id /*row*/) { return false; }
    void reserve(std::size_t slots) { accumulators_->grow(slots); }
    void restart(std::size_t slot) { accumulators_->assign(slot, no_entry); }
    void copy(std::size_t slot, std::size_t from) { accumulators_->assign(slot, from); }
    void merge(std::size_t slot, std::size_t later) {
        accumulators_->merge(*accumulators_, later, std::array{static_cast<entry_id>(slot)});
    }

    void add(std::size_t slot, entry_id const row) {
        if (std::ranges::none_of(operands_, [=](column_view const& each) { return each.is_null(row); })) {
            groups_[row] = static_cast<entry_id>(slot);
            accumulators_->add(only_counts_ ? operand_views(&every_row_, 1) : operands_, {&row, 1}, groups_.data());
        }
    }

private:
    std::unique_ptr<accumulator_column> accumulators_;
    operand_views operands_;
    buffer<entry_id> groups_;
    bool only_counts_;
    bool can_merge_;
    column_view every_row_ = all_true();
};

/// Computes one call of a window for the rows of a slice.
class window_call_runner {
public:
    /// `operands` have the slice's rows, in its order.
    window_call_runner(scheduler& workers, worker& on, window_slice const& slice, expr const& call,
                       operand_views operands)
        : workers_(workers), on_(on), slice_(slice), call_(call), operands_(operands),
          frames_(slice.rows, frame_of(call), slice.keys),
          result_{stored_column(call.type), {slice.rows.size(), no_entry}}, memory_(workers.memory) {}

    window_column run() && {
        auto const function = static_cast<window_function>(call_.index);
        if (is_aggregate_of(aggregate_class::quantile, call_)) {
            find_quantiles();
        } else if (call_.kind == expr_kind::aggregate) {
            aggregate();
        } else if (picks_a_row(function)) {
            pick(function);
        } else {
            number(function);
        }
        return std::move(result_);
    }

private:
    /// Gives a row the value that was appended last.
    void give_latest(entry_id position) {
        result_.picks[position] = static_cast<row_id>(result_.values.size() - 1);
        unchecked_bytes_ +=
            16
            + (is_held_as_text(call_.type) ? result_.values.bytes() - std::exchange(last_bytes_, result_.values.bytes())
                                           : 0);
        if (unchecked_bytes_ > 16 * batch_size) {
            unchecked_bytes_ = 0;
            workers_.check_cancelled(on_);
            memory_.update(result_.bytes());
        }
    }

    void number(window_function function) {
        slice_.rows.for_each([&](window_place const& at) {
            if (gives_a_fraction(function)) {
                result_.values.append_value(fraction_at(function, at));
            } else if (function != window_function::ntile) {
                result_.values.append_value(rank_at(function, at));
            } else if (std::optional<std::int64_t> const buckets = cell_of<std::int64_t>(operands_[0], at.row)) {
                result_.values.append_value(bucket_at(at, *buckets));
            } else {
                return;
            }
            give_latest(at.row);
        });
    }

    /// The values are those of the operand, and then those of the default.
    void pick(window_function function) {
        auto const size = static_cast<row_id>(slice_.rows.size());
        for (std::size_t i = 0; i < operands_.size(); i += 2) {
            result_.values.append(operands_[i], first_rows(size, on_.scratch));
        }
        slice_.rows.for_each([&](window_place const& at) {
            row_id const row = at.row;
            if (std::optional<std::int64_t> const count =
                    operands_.size() > 1 ? cell_of<std::int64_t>(operands_[1], row) : 1) {
                entry_id const picked = picked_row(function, at, frames_, *count);
                result_.picks[row] = picked != no_entry ? picked : operands_.size() == 3 ? size + row : no_entry;
            }
        });
    }

    void aggregate() {
        column_slots slots(call_, workers_.context, operands_, slice_.rows.size());
        aggregate_frames(slice_.rows, frames_, value_numbers(), slots, [&](entry_id position, bool is_new) {
            if (is_new) {
                slots.accumulators().finish(result_slot + 1, result_.values);
            }
            give_latest(position);
        });
    }

    /// Empty unless the aggregate is distinct.
    buffer<entry_id> value_numbers() {
        buffer<entry_id> numbers;
        if (call_.distinct) {
            row_set known(types_of(call_.args));
            entry_id const* const ids =
                known.insert(operands_, first_rows(slice_.rows.size(), on_.scratch), on_.scratch).ids;
            numbers.append({ids, slice_.rows.size()});
        }
        return numbers;
    }

    void find_quantiles() {
        std::size_t const size = slice_.rows.size();
        column_view const values = operands_[0];
        sort_order const nulls_last{.nulls_first = false};
        buffer<row_id> const ranked =
            row_sorter({&values, 1}, {&nulls_last, 1}, size,
                       rows_with_values(values, first_rows(size, on_.scratch), on_.scratch).size())
                .run(workers_, 1);
        row_matcher const same({&values, 1}, {&values, 1}, on_.scratch);
        frame_ranking ranking(slice_.rows.size(), ranked,
                              [&](entry_id a, entry_id b) { return call_.distinct && same(a, b); });
        quantile_kind const kind = aggregate_signatures[call_.index].quantile;
        slice_.rows.for_each([&](window_place const& at) {
            std::size_t const count = ranking.move_to(frames_.next(at));
            std::optional<double> const fraction =
                operands_.size() > 1 ? cell_of<double>(operands_[1], 0) : median_fraction;
            if (count == 0 || !fraction) {
                return;
            }
            quantile_position const found(kind, count, *fraction);
            if (kind == quantile_kind::continuous) {
                result_.values.append_value(
                    found.interpolated([&](std::size_t rank) { return real_at(values, ranking.row_of(rank)); }));
            } else {
                result_.values.append(values, std::array{ranking.row_of(found.rank)});
            }
            give_latest(at.row);
        });
    }

    static double real_at(column_view const& numbers, row_id row) {
        return numbers.type == data_type::real ? numbers.at<double>(row)
                                               : static_cast<double>(numbers.at<std::int64_t>(row));
    }

    scheduler& workers_;
    worker& on_;
    window_slice const& slice_;
    expr const& call_;
    operand_views operands_;
    frame_finder frames_;
    window_column result_;
    memory_reservation memory_;
    std::size_t last_bytes_ = 0;
    std::size_t unchecked_bytes_ = 0;
};

}  // namespace relalg::detail
