#pragma once

#include <relalg/engine/runtime/pipeline.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/plan/expr_finder.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

// Storing the rows of a pipeline.
namespace relalg::detail {

/// `columns`, and those that `exprs` read.
inline column_list with_reads(expr_span exprs, column_list columns = {}) {
    for (expr const* const e : exprs) {
        append_reads(*e, columns);
    }
    return columns;
}

/// What an operator takes from each row: some columns, and then the values of some expressions.
class row_shape {
public:
    explicit row_shape(column_list columns = {}, expr_list exprs = {})
        : columns_(std::move(columns)), exprs_(std::move(exprs)) {}

    /// The positions of the values of `exprs`, which are added unless they are here already.
    list<std::size_t> add(expr_span exprs) {
        list<std::size_t> positions;
        for (expr const* const e : exprs) {
            positions.push_back(position_of(e));
        }
        return positions;
    }

    [[nodiscard]] column_list reads() const { return with_reads(exprs_, columns_); }

    [[nodiscard]] list<data_type> types(logical_plan const& plan) const {
        list<data_type> all = types_of(plan, columns_);
        for (expr const* const e : exprs_) {
            all.push_back(e->type);
        }
        return all;
    }

    std::span<column_view const> values(worker& on, selection rows) const {
        std::span const views(on.scratch.take<column_view>(columns_.size() + exprs_.size()),
                              columns_.size() + exprs_.size());
        for (std::size_t i = 0; i < views.size(); ++i) {
            views[i] =
                i < columns_.size() ? on.slots[columns_[i]] : on.evaluator.evaluate(*exprs_[i - columns_.size()], rows);
        }
        return views;
    }

private:
    std::size_t position_of(expr const* e) {
        if (e->kind == expr_kind::column && columns_.contains(e->index)) {
            return columns_.find(e->index);
        }
        std::size_t position = calls_user_code(*e) ? not_found : finder_.find(exprs_, e);
        if (position == not_found) {
            position = exprs_.size();
            exprs_.push_back(e);
        }
        return columns_.size() + position;
    }

    column_list columns_;
    expr_list exprs_;
    expr_finder finder_;
};

inline std::span<column_view const> views_at(std::span<column_view const> all, std::span<std::size_t const> positions,
                                             arena& scratch) {
    auto* const views = scratch.take<column_view>(positions.size());
    std::transform(positions.begin(), positions.end(), views, [&](std::size_t position) { return all[position]; });
    return {views, positions.size()};
}

/// Lets a reader that wants only some of the rows hold few of the others.
class row_pruner {
public:
    /// The rows that may still be wanted. Threads call it together, also during `trim`.
    virtual selection admit(std::span<column_view const> values, selection rows, arena& scratch) const = 0;

    virtual void trim(row_store& stored) = 0;

protected:
    ~row_pruner() = default;
};

/// All of a pipeline's rows, in order.
inline std::shared_ptr<held_rows> collect(scheduler& workers, pipeline& input, row_shape const& shape,
                                          row_pruner* only_some = nullptr) {
    list<data_type> const types = shape.types(workers.plan);
    auto all = std::make_shared<held_rows>(workers.memory, row_store(types));
    auto const store = [&](worker& on, selection rows, row_store& into) {
        auto const values = shape.values(on, rows);
        rows = only_some != nullptr ? only_some->admit(values, rows, on.scratch) : rows;
        check_room_to_copy(values, rows, on.scratch);
        into.append(values, rows);
    };
    auto const settle = [&] {
        if (only_some != nullptr) {
            only_some->trim(all->rows);
        }
        all->memory.update(all->rows.bytes());
        return true;
    };
    if (input.chunks() == 1 || workers.context.threads == 1) {
        input.run([&](selection rows) {
            store(workers.main, rows, all->rows);
            return settle();
        });
        return all;
    }
    input.share_chunks(0, 1, [&](worker& on, std::size_t chunk, chunk_queues& queues) {
        auto piece = std::make_shared<held_rows>(workers.memory, row_store(types));
        auto const post = [&](bool is_last) {
            piece->memory.update(piece->rows.bytes());
            queues[0].post(on, chunk, is_last, [&all, &settle, full = std::move(piece)](worker& /*any*/) {
                all->rows.append(full->rows);
                settle();
            });
            piece = std::make_shared<held_rows>(workers.memory, row_store(types));
        };
        input.run_chunk(on, chunk, [&](selection rows) {
            store(on, rows, piece->rows);
            if (piece->rows.size() > workers.context.chunk_rows) {
                post(false);
            }
            return true;
        });
        post(true);
    });
    return all;
}

}  // namespace relalg::detail
