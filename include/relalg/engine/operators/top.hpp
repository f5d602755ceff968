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

/// The first rows of each partition. It cuts its rows back to those whenever they have doubled, and from then on takes
/// a row only if its first key is no later than that of the last row kept.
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
            cut(1);
        }
        memory_.update(kept_.bytes() + partitions_.bytes() + known_.bytes() + bounds_.bytes());
    }

private:
    /// Rows with a greater word sort later. Those with the same word may sort either way.
    template <class T>
    [[nodiscard]] std::uint64_t word_at(column_view const& key, row_id row) const {
        sort_order const order = at_.orders[0];
        if (key.is_null(row)) {
            return order.nulls_first ? 0 : no_bound;
        }
        return order.descending ? ~order_word(key.at<T>(row)) : order_word(key.at<T>(row));
    }

    void take(std::span<column_view const> values, selection rows) {
        entry_id const* const ids = known_.insert(views_at(values, partition_, scratch_), rows, scratch_).ids;
        bounds_.resize(known_.size(), no_bound);
        if (!order_.empty()) {
            column_view const key = values[order_[0]];
            rows = with_physical(key.type, [&]<class T>(T) {
                return rows_where(rows, scratch_,
                                  [&](row_id row) { return word_at<T>(key, row) <= bounds_[ids[row]]; });
            });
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
            if (place == at_.top_rows && !keys.empty()) {
                bounds_[static_cast<std::size_t>(partition)] =
                    with_physical(keys[0].type, [&]<class T>(T) { return word_at<T>(keys[0], row); });
            }
        }
        selection const staying = rows_where(first_rows(kept_.size(), scratch_), scratch_,
                                             [&](row_id row) { return new_ids[row] != no_entry; });
        for (row_id id = 0; id < staying.size(); ++id) {
            new_ids[staying[id]] = id;
        }
        std::ranges::transform(sorted, sorted.begin(), [&](row_id row) { return new_ids[row]; });
        stored_column fewer(data_type::integer);
        fewer.append(partitions, staying);
        partitions_ = std::move(fewer);
        kept_ = kept_.picked(staying);
        last_cut_ = staying.size();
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
    buffer<std::uint64_t> bounds_;                  ///< For each partition.
    std::size_t last_cut_ = 0;
    arena scratch_;
    memory_reservation memory_;
};

inline pipeline open_top(execution& run, node const& top, column_list const& needed) {
    return partition_top(run, top, needed).result();
}

}  // namespace relalg::detail
