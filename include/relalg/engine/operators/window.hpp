#pragma once

#include <relalg/engine/operators/partitions.hpp>
#include <relalg/engine/operators/window_calls.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/plan/node_views.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace relalg::detail {

/// Holds all its input, and gives it back in the same order with a column for each call. Threads share the sort, and
/// then the calls.
class window_runner {
public:
    window_runner(execution& run, node const& window, column_list const& needed)
        : run_(run), at_(window), passed_(columns_except(needed, window.columns)), shape_(passed_),
          memory_(run.workers.memory) {
        for (expr const* const call : as_window(window).calls()) {
            operands_.push_back(shape_.add(call->args));
        }
    }

    pipeline result() && {
        list<std::size_t> const partition = shape_.add(as_window(at_).partition());
        list<std::size_t> const order = shape_.add(as_window(at_).order());
        held_ = run_.collect(at_, *at_.left, shape_);
        arena::frame const frame(run_.main.scratch);
        sort(partition, views_at(held_->rows.views(), order, run_.main.scratch));

        auto const added = std::make_shared<added_columns>(run_.workers.memory, at_.columns.size());
        auto const compute = [&](worker& on, std::size_t i) {
            operand_views const operands = views_at(held_->rows.views(), operands_[i], on.scratch);
            added->columns[i] = window_call_runner(run_.workers, on, sorted_, *at_.exprs[i], operands).run();
        };
        if (held_->rows.size() > run_.context.chunk_rows
            && std::ranges::none_of(at_.exprs, [](expr const* e) { return calls_user_code(*e); })) {
            run_.workers.parallel_for(at_.columns.size(), compute);
        } else {
            for (std::size_t i = 0; i < at_.columns.size(); ++i) {
                compute(run_.main, i);
            }
        }
        added->count_memory();
        return {run_.workers, at_, held_->rows.size(), loader_of(added)};
    }

private:
    struct added_columns {
        list<window_column> columns;
        memory_reservation memory;

        added_columns(memory_account& account, std::size_t count)
            : columns(list<window_column>::with_size(count)), memory(account) {}

        void count_memory() {
            std::size_t bytes = 0;
            for (window_column const& column : columns) {
                bytes += column.bytes();
            }
            memory.update(bytes);
        }
    };

    [[nodiscard]] pipeline::loader loader_of(std::shared_ptr<added_columns const> const& added) const {
        return [held = held_, added, passed = passed_, &defined = at_.columns](worker& on, std::size_t first,
                                                                               selection rows) {
            for (std::size_t i = 0; i < passed.size(); ++i) {
                on.slots[passed[i]] = held->rows[i].view(first);
            }
            for (std::size_t i = 0; i < defined.size(); ++i) {
                window_column const& column = added->columns[i];
                std::span<row_id const> const picks(&column.picks[first], rows.size());
                on.slots[defined[i]] =
                    gather(column.values.view(), picks, std::ranges::count(picks, no_entry) > 0, on.scratch);
            }
            return rows;
        };
    }

    static bool reads_peers(expr const* call) {
        auto const function = static_cast<window_function>(call->index);
        if (call->kind == expr_kind::window_call && function < window_function::first_value) {
            return function != window_function::row_number && function < window_function::ntile;
        }
        return frame_of(*call).unit != frame_unit::rows || frame_of(*call).exclusion != frame_exclusion::no_others;
    }

    void sort(list<std::size_t> const& partition, std::span<column_view const> keys) {
        memory_.update(held_->rows.size() * (sizeof(std::int64_t) + 2 * sizeof(row_id)));
        row_set known(types_of(as_window(at_).partition()));
        stored_column const numbers = partition_numbers(known, held_->rows, partition, run_.main.scratch);
        sorted_.order = sort_partitions(run_.workers, numbers, keys, at_.orders, run_.context.threads);

        buffer<entry_id> sizes(known.size(), 0);
        for (std::int64_t const number : std::span(numbers.view().data<std::int64_t>(), numbers.size())) {
            ++sizes[static_cast<std::size_t>(number)];
        }
        bool const finds_peers = std::ranges::any_of(as_window(at_).calls(), reads_peers);
        row_matcher const ties(keys, keys, run_.main.scratch);
        row_id const* next = sorted_.order.begin();
        for (entry_id const size : sizes) {
            for (entry_id i = 0; i < size; ++i, ++next) {
                sorted_.rows.add(i == 0, i > 0 && finds_peers && ties(next[-1], next[0]));
            }
        }
        if (std::ranges::any_of(as_window(at_).calls(),
                                [](expr const* call) { return frame_of(*call).key() != frame_key::any; })) {
            read_range_keys(keys[0]);
        }
    }

    void read_range_keys(column_view const& key) {
        sorted_.keys = range_keys(at_.orders[0]);
        with_native(key.type, [&]<class T>(T) {
            if constexpr (number<T> || measures_time<T>) {
                for (row_id const row : sorted_.order) {
                    sorted_.keys.add(cell_of<T>(key, row));
                }
            }
        });
    }

    execution& run_;
    node const& at_;
    column_list passed_;
    row_shape shape_;
    list<list<std::size_t>> operands_;  ///< Of each call, as positions in the shape.
    std::shared_ptr<held_rows const> held_;
    sorted_window sorted_;
    memory_reservation memory_;
};

inline pipeline open_window(execution& run, node const& window, column_list const& needed) {
    return window_runner(run, window, needed).result();
}

}  // namespace relalg::detail
