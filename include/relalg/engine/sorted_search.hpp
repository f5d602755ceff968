#pragma once

#include <relalg/engine/batch.hpp>
#include <relalg/engine/keys.hpp>
#include <relalg/value/compare.hpp>

#include <algorithm>
#include <cstddef>

// Joining with a column that ascends: the merge join, and the join on inequalities.
namespace relalg::detail {

/// Neighbouring positions.
struct row_run {
    row_id begin = 0;
    row_id end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
};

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

/// Narrows the run of each row to the positions at which `sorted op values` holds. `sorted` has `count` rows and no NULL.
inline void narrow_runs(column_view const sorted, row_id count, comparison op, column_view const values, selection rows, row_run* runs) {
    using enum comparison;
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
                first_above = first_equal = gallop(first_equal, count, [&](row_id at) { return detail::less(sorted.at<A>(at), value); });
            }
            if (seeks_first_above) {
                first_above = gallop(first_above, count, [&](row_id at) { return !detail::less(value, sorted.at<A>(at)); });
            }
            row_id const begin = op == less || op == less_equal ? 0 : op == greater ? first_above : first_equal;
            row_id const end = op == greater || op == greater_equal ? count : first_above;
            runs[row] = {std::max(runs[row].begin, begin), std::min(runs[row].end, end)};
        }
    });
}

}  // namespace relalg::detail
