#pragma once

#include <relalg/engine/evaluation/comparisons.hpp>
#include <relalg/engine/operators/sort_rows.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/plan/list.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>

// Sorting and limiting.
namespace relalg::detail {

/// The top-N of a sort under a limit: it holds at most about twice the rows that will be read.
class top_n final : public row_pruner {
public:
    /// `keys` are the positions of the sort's keys among the stored values.
    top_n(scheduler& workers, node const& sort, list<std::size_t> const& keys)
        : workers_(workers), sort_(sort), keys_(keys) {}

    /// The rows that sort before the last row of the top N. One quick comparison rules out most. Then each key settles
    /// what it can, and leaves its ties to the next.
    selection admit(std::span<column_view const> values, selection rows, arena& scratch) const override {
        std::shared_ptr<row_store const> const last = last_kept();
        if (!last) {
            return rows;
        }
        column_view const first_bound = (*last)[keys_[0]].view();
        if (values[keys_[0]].nulls == nullptr && first_bound.nulls == nullptr) {
            auto const op = sort_.orders[0].descending ? comparison::greater_equal : comparison::less_equal;
            rows = rows_comparing(op, values[keys_[0]], constant_of(first_bound, 0, scratch), rows, scratch);
        }
        auto* const positions = filled_at(rows, 0, scratch);
        selection tied = rows;
        for (std::size_t i = 0; i < keys_.size() && !tied.empty(); ++i) {
            column_view const key = values[keys_[i]];
            with_physical(key.type, [&]<class T>(T) {
                std::optional<T> const bound = cell_of<T>((*last)[keys_[i]].view(), 0);
                for (row_id const row : tied) {
                    positions[row] = detail::sort_position(cell_of<T>(key, row), bound, sort_.orders[i]);
                }
            });
            tied = rows_where(tied, scratch, [=](row_id row) { return positions[row] == 0; });
        }
        return rows_where(rows, scratch, [=](row_id row) { return positions[row] < 0; });
    }

    void trim(row_store& stored) override {
        if (should_cut(stored.size(), sort_.top_rows)) {
            arena scratch;
            auto const keys = views_at(stored.views(), keys_, scratch);
            buffer<row_id> const top = row_sorter(keys, sort_.orders, stored.size(), sort_.top_rows).run(workers_, 1);
            auto const last = std::make_shared<row_store const>(stored.picked(std::span(top).last(1)));
            stored = stored.picked(top);
            std::scoped_lock const lock(mutex_);
            last_ = last;
        }
    }

private:
    [[nodiscard]] std::shared_ptr<row_store const> last_kept() const {
        std::scoped_lock const lock(mutex_);
        return last_;
    }

    scheduler& workers_;
    node const& sort_;
    list<std::size_t> const& keys_;
    mutable std::mutex mutex_;
    std::shared_ptr<row_store const> last_;
};

inline pipeline open_sort(execution& run, node const& sort, column_list const& needed) {
    row_shape shape(needed);
    list<std::size_t> const keys = shape.add(sort.exprs);
    top_n only_top(run.workers, sort, keys);
    std::shared_ptr<held_rows const> const held =
        run.collect(sort, *sort.left, shape, sort.top_rows > 0 ? &only_top : nullptr);
    arena::frame const frame(run.main.scratch);
    row_sorter sorter(views_at(held->rows.views(), keys, run.main.scratch), sort.orders, held->rows.size(),
                      sort.top_rows > 0 ? sort.top_rows : all_rows);
    return read_rows(run.workers, sort, held, needed, std::move(sorter).run(run.workers, run.context.threads));
}

/// NULL means `if_null`.
inline std::size_t evaluate_count(execution& run, expr const& count, selection one_row, std::size_t if_null) {
    column_view const given = run.main.evaluator.evaluate(count, one_row);
    return given.is_null(one_row[0]) ? if_null : row_count(given.at<std::int64_t>(one_row[0]));
}

inline void run_limit(execution& run, node const& limit, column_list needed, sink out) {
    std::size_t offset = 0;
    std::size_t end = 0;
    auto const read_counts = [&](selection one_row) {
        offset = evaluate_count(run, as_limit(limit).offset(), one_row, 0);
        end = rows_through(evaluate_count(run, as_limit(limit).count(), one_row, all_rows), offset);
    };
    if (limit.right != nullptr) {
        run.drain(*limit.right, with_reads(limit.exprs), read_counts);
    } else {
        arena::frame const frame(run.main.scratch);
        read_counts(first_rows(1, run.main.scratch));
    }
    if (end == offset) {
        return;
    }
    for (column_id const column : limit.partition) {
        needed.add_once(column);
    }
    row_set partitions(types_of(run.plan, limit.partition));
    buffer<std::size_t> seen;
    run.run(*limit.left, needed, [&](selection rows) {
        entry_id const* const ids = partitions.insert(run.main.views_of(limit.partition), rows, run.main.scratch).ids;
        seen.resize(partitions.size());
        bool const wants_more = out(rows_where(rows, run.main.scratch, [&](row_id row) {
            std::size_t const position = seen[ids[row]]++;
            return position >= offset && position < end;
        }));
        return wants_more && (!limit.partition.empty() || seen[0] < end);
    });
}

}  // namespace relalg::detail
