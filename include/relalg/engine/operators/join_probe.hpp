#pragma once

#include <relalg/engine/operators/join_conditions.hpp>
#include <relalg/engine/operators/join_side.hpp>
#include <relalg/engine/runtime/pipeline.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/format.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace relalg::detail {

/// Which columns a join reads, and when.
struct join_layout {
    /// Positions in `left` and in `right`.
    struct columns {
        list<std::size_t> left;
        list<std::size_t> right;
    };

    node const& join;
    join_conditions conditions;
    column_list left;   ///< All that it needs of the left input.
    column_list right;  ///< Those that it stores of the right one.
    columns tested;     ///< By the filters and the test.
    columns given;

    join_layout(node const& of, column_list const& needed)
        : join_layout(of, needed, outputs(*of.left), outputs(*of.right)) {}

private:
    join_layout(node const& of, column_list const& needed, column_list const& all_left, column_list const& all_right)
        : join(of), conditions(of, all_left, all_right) {
        column_list const by_test = of.test != nullptr ? with_reads({&of.test, 1}) : column_list();
        column_list const by_filters = with_reads(conditions.filters, by_test);
        column_list columns_read = needed;
        for (column_id const column : by_filters) {
            columns_read.add_once(column);
        }
        right = common_columns(columns_read, all_right);
        left = common_columns(with_reads(of.exprs, std::move(columns_read)), all_left);
        tested = positions_of(by_filters);
        given = positions_of(needed);
    }

    [[nodiscard]] columns positions_of(column_list const& wanted) const {
        columns found;
        for (column_id const column : wanted) {
            if (std::size_t const position = left.find(column); position != not_found) {
                found.left.push_back(position);
            } else if (right.contains(column)) {
                found.right.push_back(right.find(column));
            }
        }
        return found;
    }
};

/// Joins one batch of left rows with the stored side.
class join_probe {
public:
    /// `side` may be null where no row passes the gates. `right_matched` is null unless the join pads the left side.
    join_probe(scheduler const& workers, worker& on, join_layout const& layout, join_side const* side,
               std::atomic<bool>* right_matched, sink next)
        : workers_(workers), on_(on), scratch_(on.scratch), layout_(layout), kind_(layout.join.join), side_(side),
          right_matched_(right_matched), next_(next), left_views_(on.views_of(layout.left)) {}

    /// `open` are those of `rows` that may have a match. Returns whether the next stage wants more.
    bool run(selection rows, selection open) {
        if (open.empty()) {
            return give_in_place(rows, {}, nullptr);
        }
        if (is_asof(kind_)) {
            return match_nearest(rows, open);
        }
        if (side_->is_unique() && layout_.join.test == nullptr) {
            return match_in_place(rows, open);
        }
        std::span const runs(scratch_.take<row_run*>(side_->index_count()), side_->index_count());
        for (std::size_t i = 0; i < runs.size(); ++i) {
            runs[i] = side_->index(i).candidates(on_, open);
        }
        verdicts_ = filled_at(rows, verdict::unmatched, scratch_);
        return only_tests(kind_) ? test_for_matches(rows, open, runs) : give_pairs(rows, open, runs);
    }

private:
    /// For each index of the stored side, each row's candidates.
    using runs_by_index = std::span<row_run* const>;

    enum class verdict : std::uint8_t { unmatched, unknown, matched };

    struct pairs {
        row_id* left = nullptr;
        row_id* right = nullptr;
        std::size_t size = 0;

        pairs() = default;
        pairs(std::size_t room, arena& from) : left(from.take<row_id>(room)), right(from.take<row_id>(room)) {}

        void add(row_id from_left, row_id from_right) {
            left[size] = from_left;
            right[size++] = from_right;
        }
    };

    void load_right(list<std::size_t> const& positions, row_id const* sources, selection rows, bool padded) {
        for (std::size_t const position : positions) {
            column_id const column = layout_.right[position];
            on_.slots[column] = sources != nullptr
                                    ? gather(side_->rows()[position].view(), sources, rows, padded, scratch_)
                                    : all_null(workers_.plan.columns[column].type);
        }
        workers_.check_cancelled(on_);
    }

    /// Makes the selected pairs a batch, with just the `wanted` columns.
    selection load(pairs const& loaded, selection rows, join_layout::columns const& wanted, bool padded) {
        for (std::size_t const position : wanted.left) {
            on_.slots[layout_.left[position]] = gather(left_views_[position], loaded.left, rows, false, scratch_);
        }
        load_right(wanted.right, loaded.right, rows, padded);
        return rows;
    }

    void note_match(row_id right_row) const {
        if (right_matched_ != nullptr) {
            right_matched_[right_row].store(true, std::memory_order_relaxed);
        }
    }

    // Where no row has two matches, the left columns stay where they are.

    bool match_in_place(selection rows, selection open) {
        row_id const* const partners = side_->sole_candidates(on_, open);
        selection matched = rows_where(open, scratch_, [=](row_id row) { return partners[row] != no_entry; });
        load_right(layout_.tested.right, partners, matched, false);
        matched = on_.evaluator.filter(layout_.conditions.filters, matched);
        for (std::size_t i = 0; right_matched_ != nullptr && i < matched.size(); ++i) {
            note_match(partners[matched[i]]);
        }
        return give_in_place(rows, matched, partners);
    }

    /// An as-of join tries a row's candidates from the nearest on, until one passes the filters.
    bool match_nearest(selection rows, selection open) {
        row_run* const runs = side_->candidates(on_, open);
        bool const from_last = side_->narrow_to_bound(on_, open, runs);
        row_id* const partners = filled_at(rows, no_entry, scratch_);
        auto* const left = scratch_.take<row_id>(open.size());
        while (!open.empty()) {
            arena::frame const frame(scratch_);
            open = rows_where(open, scratch_, [=](row_id row) { return !runs[row].empty(); });
            for (row_id const row : open) {
                partners[row] = side_->row_at(from_last ? --runs[row].end : runs[row].begin++);
            }
            load_right(layout_.tested.right, partners, open, false);
            open = rows_without(open, on_.evaluator.filter(layout_.conditions.filters, open), scratch_);
            for (row_id const row : open) {
                partners[row] = no_entry;
            }
            open = {left, std::copy(open.begin(), open.end(), left)};
        }
        return give_in_place(rows, rows_where(rows, scratch_, [=](row_id row) { return partners[row] != no_entry; }),
                             partners);
    }

    bool give_in_place(selection rows, selection matched, row_id const* partners, selection unknown = {}) {
        if (kind_ == join_kind::anti) {
            return next_(rows_without(rows, matched, scratch_));
        }
        if (kind_ == join_kind::mark) {
            set_marks(rows, matched, unknown);
            return next_(rows);
        }
        if (kind_ == join_kind::strict && matched.size() < rows.size()) {
            fail_on_matches(rows_without(rows, matched, scratch_).front(), false);
        }
        bool const is_padded = pads_right(kind_) && matched.size() < rows.size();
        if (is_padded && partners != nullptr) {
            row_id* const padded = filled_at(rows, no_entry, scratch_);
            for (row_id const row : matched) {
                padded[row] = partners[row];
            }
            partners = padded;
        }
        load_right(layout_.given.right, partners, is_padded ? rows : matched, is_padded);
        return next_(is_padded ? rows : matched);
    }

    void set_marks(selection rows, selection matched, selection unknown) {
        auto* const marks = filled_at<std::int64_t>(rows, 0, scratch_);
        auto* const nulls = filled_at<std::uint8_t>(rows, 0, scratch_);
        for (row_id const row : matched) {
            marks[row] = 1;
        }
        for (row_id const row : unknown) {
            nulls[row] = 1;
        }
        on_.slots[layout_.join.columns[0]] = {data_type::boolean, marks, unknown.empty() ? nullptr : nulls};
    }

    // The general case: each row is paired with its candidates, and the pairs make new batches.

    selection filter_candidates() {
        selection const all = first_rows(std::exchange(candidates_.size, 0), scratch_);
        return on_.evaluator.filter(layout_.conditions.filters, load(candidates_, all, layout_.tested, false));
    }

    bool give_pairs(selection rows, selection open, runs_by_index runs) {
        candidates_ = {batch_size, scratch_};
        unfinished_ = rows;
        for (row_id const row : open) {
            for (std::size_t i = 0; i < runs.size(); ++i) {
                if (!add_candidates(row, runs.first(i + 1))) {
                    return false;
                }
            }
        }
        return give_matches(true);
    }

    /// Those that the last of some indexes has for a row, and no earlier one.
    bool add_candidates(row_id row, runs_by_index runs) {
        join_side const& index = side_->index(runs.size() - 1);
        row_run const run = runs.back()[row];
        for (row_id position = run.begin; position < run.end; ++position) {
            row_id const partner = index.row_at(position);
            bool is_new = true;
            for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
                is_new = is_new && !side_->index(i).is_among(runs[i][row], partner);
            }
            if (is_new) {
                candidates_.add(row, partner);
            }
            if (candidates_.size == batch_size && !give_matches(false)) {
                return false;
            }
        }
        return true;
    }

    bool give_matches(bool is_last) {
        arena::frame const frame(scratch_);
        selection const passed = filter_candidates();
        if (kind_ == join_kind::inner) {
            return next_(load(candidates_, passed, layout_.given, false));
        }
        pairs matches(passed.size() + unfinished_.size(), scratch_);
        for (row_id const pair : passed) {
            row_id const row = candidates_.left[pair];
            pad_rows_before(row, matches);
            if (std::exchange(verdicts_[row], verdict::matched) == verdict::matched && counts_matches(kind_)) {
                fail_on_matches(row, true);
            }
            note_match(candidates_.right[pair]);
            matches.add(row, candidates_.right[pair]);
        }
        if (is_last) {
            pad_rows_before(no_entry, matches);
        }
        return next_(load(matches, first_rows(matches.size, scratch_), layout_.given, pads_right(kind_)));
    }

    /// Rows before `end` have had all their candidates.
    void pad_rows_before(row_id end, pairs& matches) {
        for (; !unfinished_.empty() && unfinished_.front() < end; unfinished_ = unfinished_.subspan(1)) {
            row_id const row = unfinished_.front();
            if (verdicts_[row] == verdict::unmatched && kind_ == join_kind::strict) {
                fail_on_matches(row, false);
            }
            if (verdicts_[row] == verdict::unmatched && pads_right(kind_)) {
                matches.add(row, no_entry);
            }
        }
    }

    [[noreturn]] void fail_on_matches(row_id const row, bool has_several) {
        if (kind_ == join_kind::single) {
            fail_single_join();
        }
        on_.set_slots(layout_.left, left_views_);
        std::string key;
        for (column_view const& part : on_.evaluator.evaluate_each(layout_.conditions.left_keys, {&row, 1})) {
            auto const spelt = [&]<class T>(T) { return detail::to_text(part.at<T>(row)); };
            key.append(key.empty() ? "" : ", ").append(part.is_null(row) ? "NULL" : with_native(part.type, spelt));
        }
        fail_strict_join(key, has_several);
    }

    // A join that only tests stops at a row's first match.

    bool test_for_matches(selection rows, selection open, runs_by_index runs) {
        if (layout_.conditions.filters.empty() && layout_.join.test == nullptr) {
            return give_in_place(rows, rows_where(open, scratch_, [=](row_id row) { return !runs[0][row].empty(); }),
                                 nullptr);
        }
        candidates_ = {batch_size, scratch_};
        for (std::size_t i = 0; i < runs.size(); ++i) {
            settle(open, side_->index(i), runs[i]);
        }
        if (row_run const wildcards = side_->wildcards(); !wildcards.empty()) {
            settle(open, *side_, filled_at(open, wildcards, scratch_));
        }
        on_.set_slots(layout_.left, left_views_);
        auto const rows_with = [&](verdict wanted) {
            return rows_where(open, scratch_, [=, this](row_id row) { return verdicts_[row] == wanted; });
        };
        return give_in_place(rows, rows_with(verdict::matched), nullptr, rows_with(verdict::unknown));
    }

    /// Most rows are settled by their first few candidates, so it tries them in rounds that take twice as many each
    /// time.
    void settle(selection open, join_side const& index, row_run* runs) {
        auto const goes_on = [&](row_id row) { return !runs[row].empty() && !is_settled(row); };
        for (std::size_t quota = 1; !open.empty(); quota *= 2) {
            for (row_id const row : open) {
                for (std::size_t taken = 0; taken < quota && goes_on(row); ++taken) {
                    candidates_.add(row, index.row_at(runs[row].begin++));
                    if (candidates_.size == batch_size) {
                        judge_candidates();
                    }
                }
            }
            judge_candidates();
            open = rows_where(open, scratch_, goes_on);
        }
    }

    /// Wildcards come after a row's equal keys, so once one has made an equality unknown no match can follow.
    [[nodiscard]] bool is_settled(row_id row) const {
        return verdicts_[row] == verdict::matched
               || (verdicts_[row] == verdict::unknown && layout_.conditions.has_wildcards
                   && is_equality(*layout_.join.test));
    }

    void judge_candidates() {
        arena::frame const frame(scratch_);
        selection const passed = filter_candidates();
        column_view const test =
            layout_.join.test != nullptr ? on_.evaluator.evaluate(*layout_.join.test, passed) : all_true();
        for (row_id const pair : passed) {
            verdict const found = test.is_null(pair)    ? verdict::unknown
                                  : test.at<bool>(pair) ? verdict::matched
                                                        : verdict::unmatched;
            verdict& so_far = verdicts_[candidates_.left[pair]];
            so_far = std::max(so_far, found);
        }
    }

    scheduler const& workers_;
    worker& on_;
    arena& scratch_;
    join_layout const& layout_;
    join_kind kind_;
    join_side const* side_;
    std::atomic<bool>* right_matched_;
    sink next_;
    std::span<column_view const>
        left_views_;  ///< Loading pairs overwrites the batch's slots, so its views are kept here.

    verdict* verdicts_ = nullptr;
    selection unfinished_;
    pairs candidates_;
};

}  // namespace relalg::detail
