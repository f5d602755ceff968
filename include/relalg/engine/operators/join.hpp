#pragma once

#include <relalg/engine/operators/join_probe.hpp>
#include <relalg/engine/operators/join_side.hpp>
#include <relalg/engine/runtime/execution.hpp>
#include <relalg/engine/runtime/index_lookup.hpp>
#include <relalg/engine/runtime/key_filter.hpp>
#include <relalg/engine/storage/sample.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/plan/list.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <memory>
#include <span>
#include <utility>

namespace relalg::detail {

/// A join of any kind. It stores the right side and streams the left one, so rows come in the left side's order, and
/// the right side's unmatched rows last.
///
/// A condition on the left side may guard the right side from an error. So the right side runs only once a left row
/// needs it; if it runs earlier, its error is held back until then.
class join_stage final : public stage {
public:
    join_stage(execution& run, node const& join, column_list const& needed) : run_(run), layout_(join, needed) {}

    /// Sideways information passing: one side runs first where its keys can filter a large scan in the other.
    pipeline open_left(consumption wanted) {
        node const& join = layout_.join;
        join_conditions const& conditions = layout_.conditions;
        if (join.left_first && wanted == consumption::all && can_filter(*join.right, conditions.right_keys)) {
            std::shared_ptr<held_rows const> const left = run_.collect(join, *join.left, row_shape(layout_.left));
            for (std::size_t i = 0; i < conditions.left_keys.size(); ++i) {
                if (expr const& key = *conditions.left_keys[i]; key.kind == expr_kind::column) {
                    offer(left->rows[layout_.left.find(key.index)], *join.right, *conditions.right_keys[i],
                          conditions.nulls_match[i]);
                }
            }
            return read_rows(run_.workers, join, left, layout_.left);
        }
        if (!keeps_unmatched_left() && can_filter(*join.left, conditions.left_keys)) {
            prepare();
            for (std::size_t i = 0; right_ && i < conditions.left_keys.size(); ++i) {
                offer(right_->key(i), *join.left, *conditions.left_keys[i], conditions.nulls_match[i]);
            }
        }
        if (auto const above = run_.conditions_above.find(&join); above != run_.conditions_above.end()) {
            offer_scalar(above->second);
        }
        return run_.open(*join.left, layout_.left, wanted);
    }

    void prepare() override {
        try {
            if (!right_ && !failure_) {
                store_right_side();
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    bool push(worker& on, selection rows, sink next) override {
        selection open = on.evaluator.filter(layout_.conditions.gates, rows);
        if (!open.empty() && right_side().rows().size() == 0) {
            if (!keeps_unmatched_left()) {
                return false;
            }
            open = {};
        }
        std::atomic<bool>* const matched = right_matched_.empty() ? nullptr : right_matched_.begin();
        return join_probe(run_.workers, on, layout_, right_.get(), matched, next).run(rows, open);
    }

    [[nodiscard]] bool has_last_rows() const override { return pads_left(layout_.join.join); }

    void finish(worker& on, sink next) override {
        if (!has_last_rows()) {
            return;
        }
        if (!right_) {
            // No left row passed the gates, which guard the keys.
            layout_.conditions.right_keys = layout_.conditions.left_keys = {};
            layout_.conditions.bounds = {};
            layout_.conditions.alternatives = {};
            keep(std::make_shared<join_side>(run_, layout_.join, layout_.right, layout_.conditions));
        }
        bool wants_more = true;
        right_->rows().for_each_batch(
            on.scratch, [&](std::span<column_view const> stored, selection rows, std::size_t first) {
                for (std::size_t const position : layout_.given.left) {
                    on.slots[layout_.left[position]] = all_null(run_.plan.columns[layout_.left[position]].type);
                }
                on.set_slots(layout_.right, stored);
                wants_more =
                    wants_more
                    && next(rows_where(rows, on.scratch, [&](row_id row) { return !right_matched_[first + row]; }));
            });
    }

private:
    [[nodiscard]] bool keeps_unmatched_left() const {
        join_kind const kind = layout_.join.join;
        return kind != join_kind::inner && kind != join_kind::semi && kind != join_kind::right
               && kind != join_kind::asof;
    }

    join_side const& right_side() {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (!right_) {
            store_right_side();
        }
        return *right_;
    }

    void store_right_side() {
        auto const kept = run_.kept_sides.find(&layout_.join);
        keep(kept != run_.kept_sides.end()
                 ? kept->second
                 : std::make_shared<join_side>(run_, layout_.join, layout_.right, layout_.conditions));
        if (!run_.working_tables.empty() && reads_only_tables(*layout_.join.right)) {
            run_.kept_sides.emplace(&layout_.join, right_);
        }
    }

    void keep(std::shared_ptr<join_side const> side) {
        right_matched_ = list<std::atomic<bool>>::with_size(has_last_rows() ? side->rows().size() : 0);
        right_ = std::move(side);
    }

    /// The large stored columns that a key of `side` is read from. A recursion keeps its joins' sides whole.
    [[nodiscard]] list<column_origin> large_origins(node const& side, expr const& key) const {
        list<column_origin> large;
        if (key.kind == expr_kind::column && !layout_.conditions.has_wildcards && run_.working_tables.empty()) {
            for (column_origin const origin : origins_of(side, key.index)) {
                stored_column const* const stored = run_.stored_at(origin);
                if (stored != nullptr && stored->size() > run_.context.chunk_rows) {
                    large.push_back(origin);
                }
            }
        }
        return large;
    }

    [[nodiscard]] bool can_filter(node const& side, expr_list const& keys) const {
        return std::ranges::any_of(keys, [&](expr const* key) { return !large_origins(side, *key).empty(); });
    }

    /// In `x = (SELECT …)`, the subquery's value is a key for the scan that gives `x`.
    void offer_scalar(expr_span conditions_above) {
        node const& left = *layout_.join.left;
        for (expr const* const condition : conditions_above) {
            auto const key =
                is_equality(*condition) ? across_sides(*condition, outputs(left), layout_.right) : std::nullopt;
            if (key && key->right->kind == expr_kind::column && can_filter(left, {key->left})) {
                prepare();
                if (right_ && right_->rows().size() == 1) {
                    offer(right_->rows()[layout_.right.find(key->right->index)], left, *key->left, false);
                }
            }
        }
    }

    void offer(stored_column const& keys, node const& side, expr const& key, bool nulls_match) {
        for (column_origin const origin : large_origins(side, key)) {
            offer(keys, origin, nulls_match);
        }
    }

    /// Pushes `keys` as a run-time filter into a scan, if a sample shows that the filter drops enough rows. A few keys
    /// are looked up in an index instead, where there is one.
    void offer(stored_column const& keys, column_origin origin, bool nulls_match) {
        stored_column const* const target = run_.stored_at(origin);
        if (target->type() != keys.type() || 2 * keys.size() > target->size()) {
            return;
        }
        if (auto found = rows_with_keys(run_.context, *origin.source, origin.item, keys)) {
            run_.offered_rows.try_emplace(origin.source, *std::move(found));
            return;
        }
        arena::frame const frame(run_.main.scratch);
        auto filter = std::make_shared<key_filter const>(keys, nulls_match, run_.main.scratch);
        selection const sample = sample_of(target->size(), run_.main.scratch);
        selection const all = first_rows(sample.size(), run_.main.scratch);
        selection const kept =
            filter->keep(gather(target->view(), sample, false, run_.main.scratch), all, run_.main.scratch);
        if (4 * kept.size() <= 3 * all.size()) {
            run_.offered_filters.push_back({origin, filter});
            filters_.push_back(std::move(filter));
        }
    }

    execution& run_;
    join_layout layout_;
    std::shared_ptr<join_side const> right_;
    std::exception_ptr failure_;
    list<std::atomic<bool>> right_matched_;
    list<std::shared_ptr<key_filter const>> filters_;
};

inline pipeline open_join(execution& run, node const& join, column_list const& needed, consumption wanted) {
    auto joiner = std::make_unique<join_stage>(run, join, needed);
    pipeline rows = joiner->open_left(wanted);
    rows.add(join, std::move(joiner));
    return rows;
}

}  // namespace relalg::detail
