#pragma once

#include <relalg/engine/execution.hpp>
#include <relalg/engine/keys.hpp>
#include <relalg/kernel/join_index.hpp>
#include <relalg/plan/analysis.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace relalg::detail {

/// A join's conjuncts, sorted by when they are evaluated.
struct join_conditions {
    expr_list gates;  ///< The leading ones that read only the left side. A row that fails them matches nothing.
    expr_list left_keys;
    expr_list right_keys;
    list<bool> nulls_match;  ///< For each key.
    expr_list filters;

    /// The one key is that of an IN, to which a NULL on either side is a candidate. A filter or the test settles it.
    bool has_wildcards = false;

    join_conditions(node const& join, column_list const& left, column_list const& right) {
        for (expr const* const conjunct : join.exprs) {
            bool const is_first = left_keys.empty() && filters.empty();
            bool const equates = is_equality(*conjunct) || conjunct->kind == expr_kind::same;
            // One that may fail waits for a right row: its guard may have been pushed to that side.
            if (is_first && reads_only(*conjunct, left) && !may_fail(*conjunct)) {
                gates.push_back(conjunct);
            } else if (!equates || !add_key(*conjunct, is_first, left, right)) {
                filters.push_back(conjunct);
            }
        }
        if (left_keys.empty() && join.test != nullptr && is_equality(*join.test)) {
            has_wildcards = add_key(*join.test, filters.empty(), left, right);
        } else if (left_keys.empty() && !filters.empty() && filters.back()->kind == expr_kind::may_equal) {
            has_wildcards = add_key(*filters.back(), filters.size() == 1, left, right);
        }
    }

private:
    /// Keys are computed before any filter. So one that may fail must come first, where nothing is guarding it.
    bool add_key(expr const& equality, bool is_first, column_list const& left, column_list const& right) {
        for (std::size_t side = 0; side < 2 && (is_first || !may_fail(equality)); ++side) {
            expr const& from_left = *equality.args[side];
            expr const& from_right = *equality.args[1 - side];
            if (reads_only(from_left, left) && reads_only(from_right, right)) {
                left_keys.push_back(&from_left);
                right_keys.push_back(&from_right);
                nulls_match.push_back(equality.kind == expr_kind::same);
                return true;
            }
        }
        return false;
    }
};

/// Where a left row has got to among the right rows that it may match.
struct candidate_cursor {
    enum class source : std::uint8_t { chain, wildcards, all };

    entry_id row = no_entry;
    source from = source::chain;
    entry_id wildcards_taken = 0;
};

/// The right side of a join, stored and indexed.
class join_side {
public:
    join_side(execution& run, node const& input, column_list const& columns, join_conditions const& conditions)
        : conditions_(conditions), memory_(run), rows_(run.types_of(columns)), keys_(types_of(conditions.right_keys)) {
        run.drain(input, with_reads(conditions.right_keys, columns), [&](selection rows) {
            keys_.append(run.evaluate_each(conditions.right_keys, rows), rows);
            rows_.append(run.views_of(columns), rows);
            memory_.update(rows_.bytes() + 3 * keys_.bytes());
        });
        key_views_ = keys_.views();
        if (!key_views_.empty()) {
            arena scratch;
            build_index(scratch);
        }
    }

    [[nodiscard]] row_store const& rows() const { return rows_; }

    /// The first candidate of each selected row of the current batch, at its position.
    candidate_cursor* first_candidates(execution& run, selection rows) const {
        auto* const cursors = run.scratch.take_filled(extent_of(rows), candidate_cursor{});
        candidate_cursor const every_row{rows_.size() > 0 ? 0 : no_entry, candidate_cursor::source::all};
        auto const keys = run.evaluate_each(conditions_.left_keys, rows);
        selection const keyed = keys.empty() ? selection() : rows_with_keys(keys, rows, run.scratch);
        if (keys.empty() || conditions_.has_wildcards) {
            for (row_id const row : rows) {
                cursors[row] = every_row;
            }
        }
        if (is_coded_) {
            for (row_id const row : keyed) {
                cursors[row] = {coded_index_.first(keys[0].at<std::int64_t>(row))};
            }
        } else {
            std::uint64_t const* const hashes = hash_rows(keys, keyed, run.scratch);
            row_matcher const same(keys, key_views_, run.scratch);
            for (row_id const row : keyed) {
                cursors[row] = {index_.first(hashes[row], [&](entry_id stored) { return same(row, stored); })};
            }
        }
        for (std::size_t i = 0; !wildcards_.empty() && i < keyed.size(); ++i) {
            turn_to_wildcards(cursors[keyed[i]]);
        }
        return cursors;
    }

    void advance(candidate_cursor& cursor) const {
        switch (cursor.from) {
        case candidate_cursor::source::all:
            cursor.row = cursor.row + 1 < rows_.size() ? cursor.row + 1 : no_entry;
            return;
        case candidate_cursor::source::chain:
            cursor.row = is_coded_ ? coded_index_.next(cursor.row) : index_.next(cursor.row);
            break;
        case candidate_cursor::source::wildcards: cursor.row = no_entry; break;
        }
        turn_to_wildcards(cursor);
    }

private:
    void turn_to_wildcards(candidate_cursor& cursor) const {
        if (cursor.row == no_entry && cursor.wildcards_taken < wildcards_.size()) {
            cursor = {wildcards_[cursor.wildcards_taken], candidate_cursor::source::wildcards,
                      cursor.wildcards_taken + 1};
        }
    }

    selection rows_with_keys(std::span<column_view const> keys, selection rows, arena& scratch) const {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            rows = conditions_.nulls_match[i] ? rows : rows_with_values(keys[i], rows, scratch);
        }
        return rows;
    }

    void build_index(arena& scratch) {
        selection const keyed = rows_with_keys(key_views_, first_rows(keys_.size(), scratch), scratch);
        auto* const flags = scratch.take_filled(keys_.size(), false);
        for (row_id const row : keyed) {
            flags[row] = true;
        }
        for (entry_id row = 0; conditions_.has_wildcards && row < keys_.size(); ++row) {
            if (!flags[row]) {
                wildcards_.push_back(row);
            }
        }
        column_view const first = key_views_[0];
        is_coded_ = key_views_.size() == 1 && !conditions_.nulls_match[0] && first.type != data_type::real
                    && first.type != data_type::text && first.type == conditions_.left_keys[0]->type;
        if (is_coded_) {
            auto* const slots = scratch.take<integer_slot>(keyed.size());
            for (std::size_t i = 0; i < keyed.size(); ++i) {
                slots[i] = {first.at<std::int64_t>(keyed[i]), keyed[i]};
            }
            coded_index_.build({slots, keyed.size()}, keys_.size());
        } else {
            std::uint64_t const* const hashes = hash_rows(key_views_, keyed, scratch);
            index_.build(
                keys_.size(), [&](entry_id row) { return flags[row]; }, [&](entry_id row) { return hashes[row]; },
                row_matcher(key_views_, key_views_, scratch));
        }
    }

    join_conditions const& conditions_;
    execution::holding memory_;
    row_store rows_;
    row_store keys_;
    column_views key_views_;
    std::vector<entry_id> wildcards_;
    bool is_coded_ = false;  ///< The one key is held as an integer on both sides.
    integer_join_index coded_index_;
    join_index index_;
};

}  // namespace relalg::detail
