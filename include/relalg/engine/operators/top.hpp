#pragma once

#include <relalg/engine/operators/partitions.hpp>
#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/plan/node_views.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The first rows of each partition. It holds a row only while its first key may be among the best of its partition,
/// and sorts what it holds where too many tie on that.
class partition_top final : public row_pruner {
public:
    partition_top(execution& run, node const& top, column_list const& needed)
        : run_(run), at_(top), passed_(columns_except(needed, top.columns)), shape_(passed_),
          partition_(shape_.add(as_window(top).partition())), order_(shape_.add(as_window(top).order())),
          known_(types_of(as_window(top).partition())), kept_(shape_.types(run.plan)), memory_(run.workers.memory) {}

    /// Rows come by partition. With their numbers they stand for a window, and so keep the input's order.
    pipeline result() && {
        if (at_.top_rows > 0) {
            run_.collect(at_, *at_.left, shape_, this);
        }
        drop_beaten_rows();
        buffer<row_id> const sorted = cut(run_.context.threads);
        std::vector<stored_column> columns = std::move(kept_).columns();
        columns.resize(passed_.size());
        if (!at_.columns.empty()) {
            passed_.push_back(at_.columns[0]);
            columns.push_back(row_numbers(sorted));
        }
        auto const held =
            std::make_shared<held_rows>(run_.workers.memory, row_store(std::move(columns), sorted.size()));
        return at_.columns.empty() ? read_rows(run_.workers, at_, held, passed_, sorted)
                                   : read_rows(run_.workers, at_, held, passed_);
    }

    selection admit(std::span<column_view const> /*values*/, selection rows, arena& /*scratch*/) const override {
        return rows;
    }

    /// Takes the rows out of `stored`. They come in order, on one thread at a time.
    void trim(row_store& stored) override {
        stored.for_each_batch(scratch_, [this](std::span<column_view const> values, selection rows,
                                               std::size_t /*first*/) { take(values, rows); });
        stored = row_store(stored.types());
        if (should_cut(kept_.size(), std::max(last_cut_, known_.size()))) {
            std::size_t const before = kept_.size();
            drop_beaten_rows();
            if (4 * kept_.size() > 3 * before) {
                cut(1);
            }
        }
        memory_.update(kept_.bytes() + partitions_.bytes() + known_.bytes() + bounds_.bytes()
                       + best_.size() * (sizeof(best_[0]) + 64));
    }

private:
    /// Rows with a greater word sort later. Those with the same word may sort either way.
    std::uint64_t const* words_of(column_view const key, selection rows) {
        sort_order const order = at_.orders[0];
        std::uint64_t const flip = order.descending ? no_bound : 0;
        std::uint64_t const for_null = order.nulls_first ? 0 : no_bound;
        auto* const words = scratch_.take<std::uint64_t>(extent_of(rows));
        with_physical(key.type, [&]<class T>(T) {
            for (row_id const row : rows) {
                words[row] = key.is_null(row) ? for_null : order_word(key.at<T>(row)) ^ flip;
            }
        });
        return words;
    }

    void note(entry_id partition, std::uint64_t word) {
        buffer<std::uint64_t>& heap = best_[partition];
        heap.push_back(word);
        std::push_heap(heap.begin(), heap.end());
        if (heap.size() > at_.top_rows) {
            std::pop_heap(heap.begin(), heap.end());
            heap.resize(at_.top_rows);
        }
        bounds_[partition] = heap.size() == at_.top_rows ? heap[0] : no_bound;
    }

    void drop_beaten_rows() {
        if (order_.empty()) {
            return;
        }
        arena::frame const frame(scratch_);
        selection const all = first_rows(kept_.size(), scratch_);
        std::uint64_t const* const words = words_of(kept_[order_[0]].view(), all);
        auto const* const partitions = partitions_.view().data<std::int64_t>();
        keep_only(rows_where(all, scratch_, [&](row_id row) {
            return words[row] <= bounds_[static_cast<std::size_t>(partitions[row])];
        }));
    }

    void keep_only(selection staying) {
        stored_column fewer(data_type::integer);
        fewer.append(partitions_.view(), staying);
        partitions_ = std::move(fewer);
        kept_ = kept_.picked(staying);
        last_cut_ = staying.size();
    }

    void take(std::span<column_view const> values, selection rows) {
        entry_id const* const ids = known_.insert(views_at(values, partition_, scratch_), rows, scratch_).ids;
        bounds_.resize(known_.size(), no_bound);
        best_.resize(known_.size());
        if (!order_.empty()) {
            std::uint64_t const* const words = words_of(values[order_[0]], rows);
            rows = rows_where(rows, scratch_, [&](row_id row) { return words[row] <= bounds_[ids[row]]; });
            std::ranges::for_each(rows, [&](row_id row) { note(ids[row], words[row]); });
        }
        kept_.append(values, rows);
        partitions_.append(as_integers(ids, known_.size(), rows, scratch_), rows);
    }

    /// Drops all but the top rows, which keep their order. Returns them sorted.
    buffer<row_id> cut(std::size_t threads) {
        arena::frame const frame(scratch_);
        auto const keys = views_at(kept_.views(), order_, scratch_);
        column_view const partitions = partitions_.view();
        buffer<row_id> sorted;
        buffer<row_id> new_ids(kept_.size(), no_entry);
        std::int64_t last = -1;
        std::size_t place = 0;
        for (row_id const row : sort_partitions(run_.workers, partitions_, keys, at_.orders, threads)) {
            auto const partition = partitions.at<std::int64_t>(row);
            place = std::exchange(last, partition) == partition ? place + 1 : 1;
            if (place <= at_.top_rows) {
                sorted.push_back(new_ids[row] = row);
            }
        }
        selection const staying = rows_where(first_rows(kept_.size(), scratch_), scratch_,
                                             [&](row_id row) { return new_ids[row] != no_entry; });
        for (row_id id = 0; id < staying.size(); ++id) {
            new_ids[staying[id]] = id;
        }
        std::ranges::transform(sorted, sorted.begin(), [&](row_id row) { return new_ids[row]; });
        keep_only(staying);
        return sorted;
    }

    [[nodiscard]] stored_column row_numbers(std::span<row_id const> sorted) {
        buffer<std::int64_t> numbers(sorted.size(), 1);
        column_view const partitions = partitions_.view();
        for (std::size_t i = 1; i < sorted.size(); ++i) {
            if (partitions.at<std::int64_t>(sorted[i]) == partitions.at<std::int64_t>(sorted[i - 1])) {
                numbers[sorted[i]] = numbers[sorted[i - 1]] + 1;
            }
        }
        stored_column column(data_type::integer);
        column.append({data_type::integer, numbers.data()}, first_rows(sorted.size(), scratch_));
        return column;
    }

    static constexpr std::uint64_t no_bound = ~std::uint64_t{0};

    execution& run_;
    node const& at_;
    column_list passed_;
    row_shape shape_;
    list<std::size_t> partition_;  ///< These two are positions in the shape.
    list<std::size_t> order_;
    row_set known_;
    row_store kept_;
    stored_column partitions_{data_type::integer};  ///< Of each row that is kept.
    std::vector<buffer<std::uint64_t>> best_;       ///< For each partition, a heap of the least words so far.
    buffer<std::uint64_t> bounds_;                  ///< The top of each heap that is full.
    std::size_t last_cut_ = 0;
    arena scratch_;
    memory_reservation memory_;
};

inline pipeline open_top(execution& run, node const& top, column_list const& needed) {
    return partition_top(run, top, needed).result();
}

}  // namespace relalg::detail
