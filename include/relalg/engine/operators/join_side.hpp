#pragma once

#include <relalg/engine/operators/join_conditions.hpp>
#include <relalg/engine/operators/key_numbers.hpp>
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
        key_positions_ = shape.add(conditions_.right_keys);
        list<std::size_t> alternative_positions;
        for (side_comparison const& key : conditions_.alternatives) {
            alternative_positions.append(shape.add({&key.right, 1}));
        }
        if (is_asof(join.join)) {
            key_positions_.append(shape.add({&conditions_.bounds[0].right, 1}));
        }
        std::shared_ptr<held_rows> const stored = run.collect(join, *join.right, shape);
        stored_ = stored;
        size_ = static_cast<row_id>(rows().size());
        bool const repeats_rows = join.rows > std::max<std::size_t>(run.context.chunk_rows, std::size_t{8} * size_);
        for (std::size_t i = 0; repeats_rows && i < columns.size(); ++i) {
            stored->rows.code_text(i);
        }
        for (std::size_t i = 0; i < alternative_positions.size(); ++i) {
            alternatives_.push_back(
                std::make_unique<join_side>(run, stored_, conditions_, i, alternative_positions[i]));
        }

        constexpr std::size_t most_rows_to_try_all = 16;
        if (is_asof(join.join)) {
            sort_within_keys(run);
        } else if (!conditions_.bounds.empty() && size_ > most_rows_to_try_all) {
            sort_by_bound(run, columns);
        } else if (can_merge(run, join)) {
            conditions_.bounds = {{conditions_.left_keys[0], conditions_.right_keys[0], comparison::equal}};
            sorted_ = {&key(0)};
        } else if (!conditions_.right_keys.empty()) {
            bool const needs_rows = !only_tests(join.join) || !conditions_.filters.empty() || join.test != nullptr;
            index_keys(run.workers, needs_rows);
        }
        count_memory();
    }

    /// An index of `stored` for one of the alternatives of `whole`, whose right side is at `position`.
    join_side(execution& run, std::shared_ptr<held_rows const> stored, join_conditions const& whole,
              std::size_t alternative, std::size_t position)
        : conditions_(whole), key_positions_{position}, stored_(std::move(stored)),
          size_(static_cast<row_id>(rows().size())), memory_(run.workers.memory) {
        conditions_.left_keys = {whole.alternatives[alternative].left};
        conditions_.right_keys = {whole.alternatives[alternative].right};
        conditions_.nulls_match = {false};
        ids_ = index_keys(run.workers, true);
        count_memory();
    }

    /// A row's candidates are those of each index: of this one, or else of one for each branch of an OR.
    [[nodiscard]] std::size_t index_count() const { return std::max<std::size_t>(alternatives_.size(), 1); }
    [[nodiscard]] join_side const& index(std::size_t number) const {
        return alternatives_.empty() ? *this : *alternatives_[number];
    }

    /// Whether a stored row is among some candidates of the index for a branch.
    [[nodiscard]] bool is_among(row_run candidates, row_id row) const {
        return !candidates.empty() && ids_[row_at(candidates.begin)] == ids_[row];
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
            if (std::optional<column_view> const values =
                    attempt(on, *bound.left, rows, bound.op != comparison::equal)) {
                narrow_runs(*sorted_[i], bound.op, *values, rows, runs);
            }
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
    /// Nothing where `e` fails and `is_optional`: a filter computes it again, behind its guards.
    static std::optional<column_view> attempt(worker& on, expr const& e, selection rows, bool is_optional) {
        try {
            return on.evaluator.evaluate(e, rows);
        } catch (error const& failed) {
            if (!is_optional
                || (failed.kind() != error_kind::overflow && failed.kind() != error_kind::value
                    && failed.kind() != error_kind::division_by_zero)) {
                throw;
            }
            return std::nullopt;
        }
    }

    void count_memory() {
        std::size_t bytes = bounded_.bytes() + order_.bytes() + starts_.bytes() + ids_.bytes();
        for (stored_column const& envelope : envelopes_) {
            bytes += envelope.bytes();
        }
        memory_.update(bytes);
    }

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
        list<column_origin> const origins =
            left_key.kind == expr_kind::column ? origins_of(*join.left, left_key.index) : list<column_origin>();
        stored_column const* const left = origins.size() == 1 ? run.stored_at(origins[0]) : nullptr;
        column_view const right = key(0).view();
        return left != nullptr && left->is_sorted() && key(0).is_sorted()
               && !row_set::is_direct_for({&right, 1}, size_);
    }

    /// The right side of each bound, for every stored row. A bound that cannot be computed is dropped.
    list<stored_column> compute_bounds(worker& on, column_list const& columns) {
        list<stored_column> computed;
        for (side_comparison const& bound : std::exchange(conditions_.bounds, {})) {
            stored_column values(bound.right->type);
            rows().for_each_batch(on.scratch, [&](std::span<column_view const> all, selection batch,
                                                  std::size_t first) {
                on.set_slots(columns, all);
                if (auto const part = values.size() == first ? attempt(on, *bound.right, batch, true) : std::nullopt) {
                    values.append(*part, batch);
                }
            });
            if (values.size() == size_) {
                conditions_.bounds.push_back(bound);
                computed.push_back(std::move(values));
            }
        }
        return computed;
    }

    void sort_by_bound(execution& run, column_list const& columns) {
        list<stored_column> const bounded = compute_bounds(run.main, columns);
        if (bounded.empty()) {
            return;
        }
        column_view const values = bounded[0].view();
        order_ = row_sorter({&values, 1}, std::array{sort_order{.nulls_first = false}}, size_, size_)
                     .run(run.workers, run.context.threads);
        auto const* const first_null =
            std::partition_point(order_.begin(), order_.end(), [&](row_id row) { return !values.is_null(row); });
        for (std::size_t i = 0; i < conditions_.bounds.size(); ++i) {
            envelopes_.push_back(envelope_of(bounded[i].view(), {order_.data(), first_null}, conditions_.bounds[i].op));
        }
        for (stored_column const& envelope : envelopes_) {
            sorted_.push_back(&envelope);
        }
    }

    /// Rows with no value to compare count as having no key.
    void sort_within_keys(execution& run) {
        column_view const values = key(key_positions_.size() - 1).view();
        buffer<entry_id> ids = number_keys(run.workers);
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

    /// A join that only asks whether a key is here has no `needs_rows`. Returns what `number_keys` does.
    buffer<entry_id> index_keys(scheduler& workers, bool needs_rows) {
        buffer<entry_id> ids = number_keys(workers);
        if (needs_rows && (keys_->size() < size_ || !keys_->keeps_order())) {
            order_by_key(ids);
            keyed_ = starts_[keys_->size()];
            starts_ = keyed_ == keys_->size() ? buffer<row_id>() : std::move(starts_);
        }
        return ids;
    }

    /// Returns the number of each row's key, or `no_entry`.
    buffer<entry_id> number_keys(scheduler& workers) {
        buffer<entry_id> ids;
        keys_.emplace(workers, rows(), std::span(key_positions_).first(conditions_.right_keys.size()),
                      conditions_.nulls_match, ids);
        keyed_ = size_;
        return ids;
    }

    /// A counting sort. Rows with the same key keep their order, and those with none go last.
    void order_by_key(buffer<entry_id> const& ids) {
        entry_id const none = keys_->size();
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

    std::optional<key_numbers> keys_;
    buffer<row_id> starts_;  ///< Of each key's run. Empty where each has one row.
    row_id keyed_ = 0;

    list<std::unique_ptr<join_side>> alternatives_;
    buffer<entry_id> ids_;  ///< In one of those, the number of each stored row's key.

    list<stored_column const*> sorted_;  ///< In place of `keys_`: for each bound, ascending values to search.
    list<stored_column> envelopes_;
    stored_column bounded_;  ///< The values of an as-of join's inequality, in the index's order.
};

}  // namespace relalg::detail
