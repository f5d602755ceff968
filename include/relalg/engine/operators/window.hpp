#pragma once

#include <relalg/engine/operators/partitions.hpp>
#include <relalg/engine/operators/window_calls.hpp>
#include <relalg/engine/runtime/execution.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

namespace relalg::detail {

/// Holds all its input, and gives it back in the same order with a column for each call. Threads share the sort, and
/// then slices of whole partitions.
class window_runner {
public:
    window_runner(execution& run, node const& window, column_list const& needed)
        : run_(run), at_(window), passed_(columns_except(needed, window.columns)), shape_(passed_),
          memory_(run.workers.memory) {
        for (expr const* const call : as_window(window).calls()) {
            operands_.push_back(shape_.add(call->args));
        }
        partition_ = shape_.add(as_window(window).partition());
        keys_ = shape_.add(as_window(window).order());
    }

    pipeline result() && {
        held_ = run_.collect(at_, *at_.left, shape_);
        sort();
        list<std::span<row_id const>> const slices = cut_into_slices();
        auto parts = list<list<window_column>>::with_size(slices.size());
        auto const compute = [&](worker& on, std::size_t i) { parts[i] = compute_slice(on, slices[i]); };
        if (slices.size() > 1) {
            run_.workers.parallel_for(slices.size(), compute);
        } else {
            arena::frame const frame(run_.main.scratch);
            compute(run_.main, 0);
        }
        return {run_.workers, at_, order_.size(), loader_of(joined(std::move(parts)))};
    }

private:
    struct added_columns {
        list<window_column> columns;
        buffer<row_id> positions;  ///< Of each stored row, in the window's order.
        memory_reservation memory;

        explicit added_columns(memory_account& account) : memory(account) {}
    };

    void sort() {
        arena::frame const frame(run_.main.scratch);
        memory_.update(held_->rows.size() * (sizeof(std::int64_t) + 2 * sizeof(row_id)));
        row_set known(types_of(as_window(at_).partition()));
        stored_column const numbers = partition_numbers(known, held_->rows, partition_, run_.main.scratch);
        order_ = sort_partitions(run_.workers, numbers, views_at(held_->rows.views(), keys_, run_.main.scratch),
                                 at_.orders, run_.context.threads);

        starts_.resize(known.size() + 1);
        for (std::int64_t const number : std::span(numbers.view().data<std::int64_t>(), numbers.size())) {
            ++starts_[static_cast<std::size_t>(number)];
        }
        std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), row_id{0});
    }

    /// Each slice is given by the starts of its partitions, and the end of the last. A user's code stays on one thread.
    [[nodiscard]] list<std::span<row_id const>> cut_into_slices() const {
        bool const is_pinned = std::ranges::any_of(at_.exprs, [](expr const* e) { return calls_user_code(*e); });
        list<std::span<row_id const>> slices;
        row_id const* first = starts_.begin();
        for (row_id const& end : starts_) {
            if (&end == starts_.end() - 1 || (!is_pinned && end - *first >= run_.context.chunk_rows)) {
                slices.push_back({std::exchange(first, &end), &end + 1});
            }
        }
        return slices;
    }

    [[nodiscard]] list<window_column> compute_slice(worker& on, std::span<row_id const> starts) const {
        auto const order = std::span(order_).subspan(starts.front(), starts.back() - starts.front());
        auto const in_order = [&](list<std::size_t> const& positions) {
            column_views views;
            for (std::size_t const position : positions) {
                views.push_back(gather(held_->rows[position].view(), order, false, on.scratch));
            }
            return views;
        };
        window_slice const slice = slice_of(starts, reads_keys() ? in_order(keys_) : column_views(), on.scratch);
        list<window_column> columns;
        for (std::size_t i = 0; i < at_.columns.size(); ++i) {
            arena::frame const frame(on.scratch);
            column_views const operands = in_order(operands_[i]);
            columns.push_back(window_call_runner(run_.workers, on, slice, *at_.exprs[i], operands).run());
        }
        return columns;
    }

    /// Whether any call needs to know which rows tie.
    [[nodiscard]] bool reads_keys() const {
        return std::ranges::any_of(as_window(at_).calls(), [](expr const* call) {
            auto const function = static_cast<window_function>(call->index);
            if (call->kind == expr_kind::window_call && function < window_function::first_value) {
                return function != window_function::row_number && function < window_function::ntile;
            }
            return frame_of(*call).unit != frame_unit::rows || frame_of(*call).exclusion != frame_exclusion::no_others;
        });
    }

    [[nodiscard]] window_slice slice_of(std::span<row_id const> starts, column_views const& keys,
                                        arena& scratch) const {
        window_slice slice;
        row_matcher const ties(keys, keys, scratch);
        row_id row = 0;
        for (row_id const end : starts.subspan(1)) {
            for (row_id const first = row; row < end - starts.front(); ++row) {
                slice.rows.add(row == first, row != first && ties(row - 1, row));
            }
        }
        auto const has_range = [](expr const* call) { return frame_of(*call).key() != frame_key::any; };
        if (!keys.empty() && std::ranges::any_of(as_window(at_).calls(), has_range)) {
            slice.keys = range_keys(at_.orders[0]);
            with_native(keys[0].type, [&]<class T>(T) {
                if constexpr (number<T> || measures_time<T>) {
                    for (row_id at = 0; at < row; ++at) {
                        slice.keys.add(cell_of<T>(keys[0], at));
                    }
                }
            });
        }
        return slice;
    }

    [[nodiscard]] std::shared_ptr<added_columns const> joined(list<list<window_column>> parts) const {
        auto const added = std::make_shared<added_columns>(run_.workers.memory);
        added->columns = std::move(parts[0]);
        std::size_t bytes = order_.bytes();
        for (std::size_t call = 0; call < added->columns.size(); ++call) {
            for (std::size_t part = 1; part < parts.size(); ++part) {
                added->columns[call].append(std::exchange(parts[part][call], window_column()));
            }
            added->memory.update(bytes += added->columns[call].bytes());
        }
        added->positions.extend(order_.size());
        for (row_id position = 0; position < order_.size(); ++position) {
            added->positions[order_[position]] = position;
        }
        return added;
    }

    [[nodiscard]] pipeline::loader loader_of(std::shared_ptr<added_columns const> const& added) const {
        return [held = held_, added, passed = passed_, &defined = at_.columns](worker& on, std::size_t first,
                                                                               selection rows) {
            for (std::size_t i = 0; i < passed.size(); ++i) {
                on.slots[passed[i]] = held->rows[i].view(first);
            }
            std::span const picks(on.scratch.take<row_id>(rows.size()), rows.size());
            for (std::size_t i = 0; i < defined.size(); ++i) {
                window_column const& column = added->columns[i];
                for (row_id const row : rows) {
                    picks[row] = column.picks[added->positions[first + row]];
                }
                on.slots[defined[i]] =
                    gather(column.values.view(), picks, std::ranges::count(picks, no_entry) > 0, on.scratch);
            }
            return rows;
        };
    }

    execution& run_;
    node const& at_;
    column_list passed_;
    row_shape shape_;
    list<list<std::size_t>> operands_;  ///< Of each call. These three are positions in the shape.
    list<std::size_t> partition_;
    list<std::size_t> keys_;
    std::shared_ptr<held_rows const> held_;
    buffer<row_id> order_;
    buffer<row_id> starts_;  ///< Of each partition in `order_`, and last its size.
    memory_reservation memory_;
};

inline pipeline open_window(execution& run, node const& window, column_list const& needed) {
    return window_runner(run, window, needed).result();
}

}  // namespace relalg::detail
