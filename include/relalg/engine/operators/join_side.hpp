#pragma once

#include <relalg/engine/operators/join_conditions.hpp>
#include <relalg/engine/operators/partitions.hpp>
#include <relalg/engine/operators/sort_rows.hpp>
#include <relalg/engine/operators/sorted_search.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace relalg::detail {

/// The right side of a join, stored and indexed. The index puts the rows in an order in which the candidates for any
/// left row are one run.
class join_side {
public:
    /// The store starts with `columns`.
    join_side(execution& run, node const& join, column_list const& columns, join_conditions conditions)
        : conditions_(std::move(conditions)), memory_(run.workers.memory) {
        row_shape shape(columns);
        expr_list indexed = conditions_.right_keys;
        for (side_comparison const& bound : conditions_.bounds) {
            indexed.push_back(bound.right);
        }
        key_positions_ = shape.add(indexed);
        stored_ = run.collect(join, *join.right, shape);
        size_ = static_cast<row_id>(rows().size());

        constexpr std::size_t most_rows_to_try_all = 16;
        if (is_asof(join.join)) {
            sort_within_keys(run);
        } else if (!conditions_.bounds.empty() && size_ > most_rows_to_try_all) {
            sort_by_bound(run);
        } else if (can_merge(run, join)) {
            conditions_.bounds = {{conditions_.left_keys[0], conditions_.right_keys[0], comparison::equal}};
            sorted_ = {&key(0)};
        } else if (!conditions_.right_keys.empty()) {
            index_keys(run.main.scratch);
        }
        std::size_t bytes = bounded_.bytes() + order_.bytes() + starts_.bytes() + (keys_ ? keys_->bytes() : 0);
        for (stored_column const& envelope : envelopes_) {
            bytes += envelope.bytes();
        }
        memory_.update(bytes);
    }

    [[nodiscard]] row_store const& rows() const { return stored_->rows; }
    [[nodiscard]] stored_column const& key(std::size_t number) const { return rows()[key_positions_[number]]; }
    [[nodiscard]] row_id row_at(row_id position) const { return order_.empty() ? position : order_[position]; }

    /// Whether no left row can have two candidates, so that `sole_candidates` will do.
    [[nodiscard]] bool is_unique() const { return keys_ && starts_.empty() && !conditions_.has_wildcards; }

    /// For each selected row of the current batch, at its position, a stored row or `no_entry`.
    row_id const* sole_candidates(worker& on, selection rows) const {
        entry_id const* const ids =
            keys_->find(on.evaluator.evaluate_each(conditions_.left_keys, rows), rows, on.scratch);
        if (order_.empty()) {
            return ids;
        }
        auto* const found = on.scratch.take<row_id>(extent_of(rows));
        for (row_id const row : rows) {
            found[row] = ids[row] == no_entry ? no_entry : order_[ids[row]];
        }
        return found;
    }

    /// For each selected row of the current batch, at its position, a run to be read through `row_at`.
    row_run* candidates(worker& on, selection rows) const {
        row_run* const runs = filled_at(rows, row_run{0, size_}, on.scratch);
        for (std::size_t i = 0; i < sorted_.size(); ++i) {
            side_comparison const& bound = conditions_.bounds[i];
            narrow_runs(*sorted_[i], bound.op, on.evaluator.evaluate(*bound.left, rows), rows, runs);
        }
        if (keys_) {
            auto const keys = on.evaluator.evaluate_each(conditions_.left_keys, rows);
            rows = conditions_.has_wildcards ? rows_with_values(keys[0], rows, on.scratch) : rows;
            entry_id const* const ids = keys_->find(keys, rows, on.scratch);
            for (row_id const row : rows) {
                runs[row] = ids[row] == no_entry ? row_run{} : run_of(ids[row]);
            }
        }
        return runs;
    }

    /// For an as-of join, the candidates that pass its inequality. Returns whether the nearest of a run is its last.
    bool narrow_to_bound(worker& on, selection rows, row_run* runs) const {
        side_comparison const& bound = conditions_.bounds[0];
        narrow_each_run(bounded_.view(), bound.op, on.evaluator.evaluate(*bound.left, rows), rows, runs);
        return bound.op == comparison::less || bound.op == comparison::less_equal;
    }

    /// The rows that are candidates for every left row, besides its own.
    [[nodiscard]] row_run wildcards() const { return conditions_.has_wildcards ? row_run{keyed_, size_} : row_run{}; }

private:
    [[nodiscard]] row_run run_of(entry_id key) const {
        return starts_.empty() ? row_run{key, key + 1} : row_run{starts_[key], starts_[key + 1]};
    }

    /// Both sides are known to ascend by their one key, whose values are too far apart to index an array.
    [[nodiscard]] bool can_merge(execution const& run, node const& join) const {
        if (conditions_.left_keys.size() != 1 || conditions_.has_wildcards || conditions_.nulls_match[0]
            || size_ <= run.context.chunk_rows) {
            return false;
        }
        expr const& left_key = *conditions_.left_keys[0];
        stored_column const* const left =
            left_key.kind == expr_kind::column ? run.stored_at(origin_of(*join.left, left_key.index)) : nullptr;
        column_view const right = key(0).view();
        return left != nullptr && left->is_sorted() && key(0).is_sorted()
               && !row_set::is_direct_for({&right, 1}, size_);
    }

    void sort_by_bound(execution& run) {
        column_view const values = key(0).view();
        order_ = row_sorter({&values, 1}, std::array{sort_order{.nulls_first = false}}, size_, size_)
                     .run(run.workers, run.context.threads);
        auto const* const first_null =
            std::partition_point(order_.begin(), order_.end(), [&](row_id row) { return !values.is_null(row); });
        for (std::size_t i = 0; i < conditions_.bounds.size(); ++i) {
            envelopes_.push_back(envelope_of(key(i).view(), {order_.data(), first_null}, conditions_.bounds[i].op));
        }
        for (stored_column const& envelope : envelopes_) {
            sorted_.push_back(&envelope);
        }
    }

    /// Rows with no value to compare count as having no key.
    void sort_within_keys(execution& run) {
        column_view const values = key(key_positions_.size() - 1).view();
        buffer<entry_id> ids = number_keys(run.main.scratch);
        for (row_id row = 0; row < size_; ++row) {
            ids[row] = values.is_null(row) ? no_entry : ids[row];
        }
        order_by_key(ids);
        stored_column numbers(data_type::integer);
        for (entry_id const id : ids) {
            numbers.append_value(std::int64_t{id});
        }
        order_ = sort_partitions(run.workers, numbers, {&values, 1}, {sort_order()}, run.context.threads);
        bounded_ = stored_column(values.type);
        bounded_.append(values, order_);
    }

    void index_keys(arena& scratch) {
        if (buffer<entry_id> const ids = number_keys(scratch); keys_->size() < size_) {
            order_by_key(ids);
            starts_ = keyed_ == keys_->size() ? buffer<row_id>() : std::move(starts_);
        }
    }

    /// Returns the number of each row's key, or `no_entry`.
    buffer<entry_id> number_keys(arena& scratch) {
        keys_.emplace(types_of(conditions_.right_keys)).expect(size_);
        buffer<entry_id> ids(size_, no_entry);
        rows().for_each_batch(scratch, [&](std::span<column_view const> all, selection keyed, std::size_t first) {
            auto const keys = views_at(all, key_positions_, scratch).first(conditions_.right_keys.size());
            for (std::size_t i = 0; i < keys.size(); ++i) {
                keyed = conditions_.nulls_match[i] ? keyed : rows_with_values(keys[i], keyed, scratch);
            }
            if (seems_unique_after(first)) {
                keys_->reserve(size_, scratch);
            }
            entry_id const* const numbered = keys_->insert(keys, keyed, scratch).ids;
            for (row_id const row : keyed) {
                ids[first + row] = numbered[row];
            }
            keyed_ += static_cast<row_id>(keyed.size());
            memory_.update(ids.bytes() + keys_->bytes());
        });
        return ids;
    }

    /// Whether keys have hardly repeated in a sixteenth or more of the rows. Sizing the index for all the rows then
    /// saves doubling it again and again.
    [[nodiscard]] bool seems_unique_after(std::size_t rows_seen) const {
        return 16 * rows_seen >= size_ && 8 * keys_->size() > 7 * rows_seen;
    }

    /// A counting sort. Rows with the same key keep their order, and those with none go last.
    void order_by_key(buffer<entry_id> const& ids) {
        auto const none = static_cast<entry_id>(keys_->size());
        starts_.resize(none + std::size_t{1});
        for (entry_id const id : ids) {
            ++starts_[std::min(id, none)];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        order_.extend(size_);
        for (row_id row = size_; row-- > 0;) {
            order_[--starts_[std::min(ids[row], none)]] = row;
        }
    }

    join_conditions conditions_;
    list<std::size_t> key_positions_;
    std::shared_ptr<held_rows const> stored_;
    row_id size_ = 0;
    buffer<row_id> order_;  ///< Empty where it is the stored order.
    memory_reservation memory_;

    std::optional<row_set> keys_;
    buffer<row_id> starts_;  ///< Of each key's run. Empty where each has one row.
    row_id keyed_ = 0;

    list<stored_column const*> sorted_;  ///< In place of `keys_`: for each bound, ascending values to search.
    list<stored_column> envelopes_;
    stored_column bounded_;  ///< The values of an as-of join's inequality, in the index's order.
};

}  // namespace relalg::detail
