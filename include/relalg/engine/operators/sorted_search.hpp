#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/keys.hpp>
#include <relalg/engine/storage/stored_column.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/window_rows.hpp>
#include <relalg/value/compare.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

// Joining with a column that ascends: the merge join, and the join on inequalities.
namespace relalg::detail {

/// The first of `count` positions at which `is_before` is false. It searches outwards from `hint` in steps that
/// double, so that searches for ascending values add up to one merge.
template <std::predicate<row_id> IsBefore>
row_id gallop(row_id hint, row_id count, IsBefore is_before) {
    row_id low = 0;
    row_id high = hint;
    if (hint == 0 || is_before(hint - 1)) {
        low = hint;
        for (row_id step = 1; high < count && is_before(high); step *= 2) {
            low = high + 1;
            high += std::min(step, count - high);
        }
    }
    while (low < high) {
        row_id const middle = low + (high - low) / 2;
        (is_before(middle) ? low = middle + 1 : high = middle);
    }
    return low;
}

/// An ascending column that satisfies the inequality `op` wherever `values`, read in `order`, do: the greatest value
/// so far for `>`, and the least to come for `<`. So one order narrows the search by both ends of an interval. It is
/// empty where all the values are NULL.
inline stored_column envelope_of(column_view const values, std::span<row_id const> order, comparison op) {
    bool const runs_forward = op == comparison::greater || op == comparison::greater_equal;
    buffer<row_id> picks;
    picks.append(order);
    if (!runs_forward) {
        std::reverse(picks.begin(), picks.end());
    }
    stored_column envelope(values.type);
    auto const* const first_value =
        std::find_if(picks.begin(), picks.end(), [&](row_id row) { return !values.is_null(row); });
    if (first_value == picks.end()) {
        return envelope;
    }
    with_physical(values.type, [&]<class T>(T) {
        auto const is_below = [&](row_id a, row_id b) { return detail::less(values.at<T>(a), values.at<T>(b)); };
        row_id best = *first_value;
        for (row_id& pick : picks) {
            if (!values.is_null(pick) && (runs_forward ? is_below(best, pick) : is_below(pick, best))) {
                best = pick;
            }
            pick = best;
        }
    });
    if (!runs_forward) {
        std::reverse(picks.begin(), picks.end());
    }
    envelope.append(values, picks);
    return envelope;
}

/// Narrows the run of each row to the positions at which `ascending op values` holds. `ascending` has no NULL.
inline void narrow_runs(stored_column const& ascending, comparison op, column_view const values, selection rows,
                        row_run* runs) {
    using enum comparison;
    column_view const sorted = ascending.view();
    auto const count = static_cast<row_id>(ascending.size());
    bool const seeks_first_equal = op == equal || op == less || op == greater_equal;
    bool const seeks_first_above = op == equal || !seeks_first_equal;
    with_physical_pair(sorted.type, values.type, [&]<class A, class B>(A, B) {
        row_id first_equal = 0;
        row_id first_above = 0;
        for (row_id const row : rows) {
            if (values.is_null(row)) {
                runs[row] = {};
                continue;
            }
            B const value = values.at<B>(row);
            if (seeks_first_equal) {
                first_above = first_equal =
                    gallop(first_equal, count, [&](row_id at) { return detail::less(sorted.at<A>(at), value); });
            }
            if (seeks_first_above) {
                first_above =
                    gallop(first_above, count, [&](row_id at) { return !detail::less(value, sorted.at<A>(at)); });
            }
            row_id const begin = op == less || op == less_equal ? 0 : op == greater ? first_above : first_equal;
            row_id const end = op == greater || op == greater_equal ? count : first_above;
            runs[row] = {std::max(runs[row].begin, begin), std::min(runs[row].end, end)};
        }
    });
}

/// The same for an inequality, where `sorted` ascends only within each run.
inline void narrow_each_run(column_view const sorted, comparison op, column_view const values, selection rows,
                            row_run* runs) {
    bool const keeps_start = op == comparison::less || op == comparison::less_equal;
    bool const passes_equals = op == comparison::less_equal || op == comparison::greater;
    with_physical_pair(sorted.type, values.type, [&]<class A, class B>(A, B) {
        for (row_id const row : rows) {
            row_run& run = runs[row];
            if (values.is_null(row)) {
                run = {};
                continue;
            }
            auto const is_before = [&, value = values.at<B>(row)](row_id offset) {
                A const stored = sorted.at<A>(run.begin + offset);
                return passes_equals ? !detail::less(value, stored) : detail::less(stored, value);
            };
            row_id const cut = run.begin + gallop(run.size(), run.size(), is_before);
            (keeps_start ? run.end : run.begin) = cut;
        }
    });
}

}  // namespace relalg::detail
