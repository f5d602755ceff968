#pragma once

#include <relalg/engine/execution.hpp>
#include <relalg/engine/join_side.hpp>
#include <relalg/plan/analysis.hpp>
#include <relalg/value/format.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Runs a join of any kind. It stores the right side, once a left row asks for it, and streams the left side.
/// Rows come in the left side's order, and the right side's unmatched rows last.
class join_runner {
public:
    join_runner(execution& run, node const& join, column_list const& needed, sink out)
        : join_runner(run, join, needed, out, outputs(*join.left), outputs(*join.right)) {}

    bool run() {
        run_.run(*join_.left, left_needed_, [this](selection rows) { return probe(rows); });
        return wants_more_ && (!pads_left(join_.join) || emit_unmatched_right());
    }

private:
    /// Which columns of the two sides a step reads.
    struct sides {
        column_list left;
        column_list right;
    };

    struct pairs {
        std::vector<row_id> left;
        std::vector<row_id> right;

        [[nodiscard]] std::size_t size() const { return left.size(); }

        void add(row_id from_left, row_id from_right) {
            left.push_back(from_left);
            right.push_back(from_right);
        }

        void clear() {
            left.clear();
            right.clear();
        }
    };

    enum class verdict : std::uint8_t { unmatched, unknown, matched };

    join_runner(execution& run, node const& join, column_list const& needed, sink out, column_list const& left,
                column_list const& right)
        : run_(run), join_(join), out_(out), conditions_(join, left, right) {
        column_list tested = with_reads(conditions_.filters);
        if (join.test != nullptr) {
            append_reads(*join.test, tested);
        }
        tested_ = {common_columns(tested, left), common_columns(tested, right)};
        given_ = {common_columns(needed, left), common_columns(needed, right)};
        for (column_id const column : needed) {
            tested.add_once(column);
        }
        stored_ = common_columns(tested, right);
        left_needed_ = common_columns(with_reads(join.exprs, std::move(tested)), left);
    }

    join_side const& right_side() {
        if (!right_) {
            right_.emplace(run_, *join_.right, stored_, conditions_);
            right_matched_.resize(pads_left(join_.join) ? right_->rows().size() : 0);
        }
        return *right_;
    }

    bool probe(selection rows) {
        arena::frame const frame(run_.scratch);
        left_views_ = run_.views_of(left_needed_);
        verdicts_ = run_.scratch.take_filled(extent_of(rows), verdict::unmatched);
        selection const open = run_.filter(conditions_.gates, rows);
        bool const has_candidates = !open.empty() && right_side().rows().size() > 0;
        candidate_cursor* const cursors = has_candidates ? right_side().first_candidates(run_, open) : nullptr;
        if (only_tests(join_.join)) {
            settle(has_candidates ? open : selection(), cursors);
            wants_more_ = emit_verdicts(rows);
        } else {
            wants_more_ = emit_matches(rows, has_candidates ? open : selection(), cursors);
        }
        bool const keeps_unmatched = pads_right(join_.join) || join_.join == join_kind::strict
                                     || join_.join == join_kind::anti || join_.join == join_kind::mark;
        return wants_more_ && (open.empty() || has_candidates || keeps_unmatched);
    }

    /// Makes the pairs a batch, with just the `wanted` columns.
    selection load(pairs const& loaded, sides const& wanted, bool padded) {
        run_.check_cancelled();
        for (column_id const column : wanted.left) {
            run_.slots[column] = gather(left_views_[left_needed_.find(column)], loaded.left, false, run_.scratch);
        }
        for (column_id const column : wanted.right) {
            column_view const none{run_.whole.columns[column].type};
            column_view const stored = right_ ? right_->rows()[stored_.find(column)].view() : none;
            run_.slots[column] = gather(stored, loaded.right, padded, run_.scratch);
        }
        return first_rows(loaded.size(), run_.scratch);
    }

    selection filter_candidates() { return run_.filter(conditions_.filters, load(candidates_, tested_, false)); }

    bool emit_matches(selection rows, selection open, candidate_cursor* cursors) {
        unfinished_ = rows;
        for (row_id const row : open) {
            for (candidate_cursor cursor = cursors[row]; cursor.row != no_entry; right_side().advance(cursor)) {
                candidates_.add(row, cursor.row);
                if (candidates_.size() == batch_size && !flush_matches(false)) {
                    return false;
                }
            }
        }
        return flush_matches(true);
    }

    bool flush_matches(bool is_last) {
        arena::frame const frame(run_.scratch);
        for (row_id const pair : filter_candidates()) {
            row_id const row = candidates_.left[pair];
            pad_rows_before(row);
            if (std::exchange(verdicts_[row], verdict::matched) == verdict::matched && counts_matches(join_.join)) {
                fail_on_matches(row, true);
            }
            if (pads_left(join_.join)) {
                right_matched_[candidates_.right[pair]] = true;
            }
            matches_.add(row, candidates_.right[pair]);
        }
        if (is_last) {
            pad_rows_before(no_entry);
        }
        selection const batch = load(matches_, given_, pads_right(join_.join));
        candidates_.clear();
        matches_.clear();
        return out_(batch);
    }

    /// Rows before `end` have had all their candidates.
    void pad_rows_before(row_id end) {
        for (; (pads_right(join_.join) || counts_matches(join_.join)) && !unfinished_.empty()
               && unfinished_.front() < end;
             unfinished_ = unfinished_.subspan(1)) {
            if (verdicts_[unfinished_.front()] == verdict::unmatched) {
                if (join_.join == join_kind::strict) {
                    fail_on_matches(unfinished_.front(), false);
                }
                matches_.add(unfinished_.front(), no_entry);
            }
        }
    }

    [[noreturn]] void fail_on_matches(row_id const row, bool has_several) {
        if (join_.join == join_kind::single) {
            fail(error_kind::cardinality, "a subquery that is used as a value gave more than one row");
        }
        run_.set_slots(left_needed_, left_views_);
        std::string key;
        for (column_view const& part : run_.evaluate_each(conditions_.left_keys, {&row, 1})) {
            key += key.empty() ? "" : ", ";
            key += part.is_null(row)
                       ? "NULL"
                       : with_native(part.type, [&]<class T>(T) { return detail::to_text(part.at<T>(row)); });
        }
        fail_strict_join(key, has_several);
    }

    /// Finds each row's verdict. Most rows are settled by their first few candidates, so it tries them in rounds that
    /// take twice as many each time.
    void settle(selection open, candidate_cursor* cursors) {
        for (std::size_t quota = 1; !open.empty(); quota *= 2) {
            for (row_id const row : open) {
                for (std::size_t taken = 0; taken < quota && cursors[row].row != no_entry && !is_settled(row);
                     ++taken) {
                    candidates_.add(row, cursors[row].row);
                    right_side().advance(cursors[row]);
                    if (candidates_.size() == batch_size) {
                        judge_candidates();
                    }
                }
            }
            judge_candidates();
            open = rows_where(open, run_.scratch,
                              [&](row_id row) { return cursors[row].row != no_entry && !is_settled(row); });
        }
    }

    /// Wildcards come after a row's equal keys, so once one has made its verdict unknown no match can follow.
    [[nodiscard]] bool is_settled(row_id row) const {
        return verdicts_[row] == verdict::matched || (verdicts_[row] == verdict::unknown && conditions_.has_wildcards);
    }

    void judge_candidates() {
        arena::frame const frame(run_.scratch);
        selection const passed = filter_candidates();
        column_view const test = join_.test != nullptr ? run_.evaluate(*join_.test, passed) : all_true();
        for (row_id const pair : passed) {
            verdict const found = test.is_null(pair)    ? verdict::unknown
                                  : test.at<bool>(pair) ? verdict::matched
                                                        : verdict::unmatched;
            verdict& so_far = verdicts_[candidates_.left[pair]];
            so_far = std::max(so_far, found);
        }
        candidates_.clear();
    }

    bool emit_verdicts(selection rows) {
        run_.set_slots(left_needed_, left_views_);
        if (join_.join != join_kind::mark) {
            bool const wanted = join_.join == join_kind::semi;
            return out_(rows_where(rows, run_.scratch,
                                   [&](row_id row) { return (verdicts_[row] == verdict::matched) == wanted; }));
        }
        column_buffer marks(data_type::boolean, extent_of(rows), run_.scratch);
        marks.nulls = run_.scratch.take<std::uint8_t>(extent_of(rows));
        for (row_id const row : rows) {
            marks.data<std::int64_t>()[row] = verdicts_[row] == verdict::matched ? 1 : 0;
            marks.nulls[row] = verdicts_[row] == verdict::unknown ? 1 : 0;
        }
        run_.slots[join_.columns[0]] = marks.view();
        return out_(rows);
    }

    bool emit_unmatched_right() {
        if (!right_) {
            // No left row passed the gates, which guard the keys.
            conditions_.right_keys = {};
        }
        row_store const& stored = right_side().rows();
        std::vector<row_id> unmatched;
        for (row_id row = 0; row < stored.size(); ++row) {
            if (!right_matched_[row]) {
                unmatched.push_back(row);
            }
        }
        return run_.emit(unmatched.size(), out_, [&](std::size_t first, std::size_t size) {
            for (column_id const column : given_.left) {
                run_.slots[column] = all_null(run_.whole.columns[column].type);
            }
            for (column_id const column : given_.right) {
                run_.slots[column] = gather(stored[stored_.find(column)].view(),
                                            std::span(unmatched).subspan(first, size), false, run_.scratch);
            }
        });
    }

    execution& run_;
    node const& join_;
    sink out_;
    join_conditions conditions_;
    sides tested_;
    sides given_;
    column_list left_needed_;
    column_list stored_;

    std::optional<join_side> right_;
    std::vector<bool> right_matched_;
    bool wants_more_ = true;

    // Of the left batch in hand. Loading pairs overwrites its slots, so its views are kept here.
    std::span<column_view const> left_views_;
    verdict* verdicts_ = nullptr;
    selection unfinished_;
    pairs candidates_;
    pairs matches_;
};

}  // namespace relalg::detail
