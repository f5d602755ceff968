#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/window_rows.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/hash.hpp>
#include <relalg/value/scalar/calendar.hpp>
#include <relalg/value/scalar/decimals.hpp>
#include <relalg/value/window_frame.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>

namespace relalg::detail {

/// A frame's rows, ascending. It takes three runs to leave out the current row's peers but not that row.
using frame_rows = std::array<row_run, 3>;

template <class T>
concept measures_time =
    typed_as<T, data_type::date, data_type::time, data_type::timestamp, data_type::interval> || has_whole_ticks<T>;

/// Exactly, to the nanosecond.
template <measures_time T>
decimal microseconds_of(T const& value) {
    if constexpr (typed_as<T, data_type::date>) {
        return detail::microseconds_of(time_point_of(value).time_since_epoch());
    } else if constexpr (typed_as<T, data_type::time, data_type::interval>) {
        auto const& [length] = value;
        return length.count();
    } else {
        return trimmed(
            decimal::from_units(wide_duration<std::chrono::nanoseconds>(detail::duration_of(value)).count(), 3));
    }
}

/// The key of each row, for a RANGE frame with an offset.
class range_keys {
public:
    explicit range_keys(sort_order order = {}) : order_(order) {}

    template <class T>
        requires number<T> || measures_time<present_t<T>>
    void add(T const& key) {
        if constexpr (typed_as<T, data_type::real>) {
            reals_.push_back(detail::is_null(key) ? std::nullopt
                                                  : std::optional(static_cast<double>(detail::present(key))));
        } else if (detail::is_null(key)) {
            exact_.push_back(std::nullopt);
        } else if constexpr (number<T>) {
            exact_.push_back(decimal(detail::present(key)));
        } else {
            exact_.push_back(detail::microseconds_of(detail::present(key)));
        }
    }

    /// Where a frame starts or ends. It searches from `hint`, which was the answer for the row before.
    [[nodiscard, gnu::noinline]] entry_id find(window_place const& at, frame_bound bound, bool is_end,
                                               entry_id hint) const {
        decimal const distance = order_.descending ? -bound.distance() : bound.distance();
        if (reals_.empty() ? !exact_[at.row] : !reals_[at.row]) {
            return is_end ? at.peers.end : at.peers.begin;
        }
        if (!reals_.empty()) {
            return walk(reals_, present(reals_[at.row]) + static_cast<double>(distance), at.partition, is_end, hint);
        }
        decimal const key = present(exact_[at.row]);
        bool const is_in_months = bound.in == frame_bound::measure::months;
        return walk(exact_, key + (is_in_months ? length_of_months(key, distance) : distance), at.partition, is_end,
                    hint);
    }

private:
    /// The microseconds in so many months from a moment. Past the calendar's ends, more than all of it.
    static decimal length_of_months(decimal moment, decimal months) {
        date const day = scalar::day_of(
            timestamp(std::chrono::microseconds(static_cast<std::int64_t>(scalar::decimal_floor(moment).units()))));
        decimal const reached = months + (scalar::year(day) * 12 + scalar::month(day) - 1);
        if (reached < 12 || reached >= 12 * 10'000) {
            return months < 0 ? std::numeric_limits<std::int64_t>::min() : std::numeric_limits<std::int64_t>::max();
        }
        return microseconds_of(scalar::add_months(day, static_cast<std::int64_t>(months.units())) - day);
    }

    template <class T>
    entry_id walk(buffer<std::optional<T>> const& keys, T target, row_run partition, bool is_end, entry_id from) const {
        auto const is_before = [&](entry_id row) {
            return sort_position(keys[row], target, order_) < (is_end ? 1 : 0);
        };
        entry_id found = std::clamp(from, partition.begin, partition.end);
        while (found > partition.begin && !is_before(found - 1)) {
            --found;
        }
        while (found < partition.end && is_before(found)) {
            ++found;
        }
        return found;
    }

    sort_order order_;
    buffer<std::optional<decimal>> exact_;
    buffer<std::optional<double>> reals_;
};

/// Gives the frame of one row after another.
class frame_finder {
public:
    frame_finder(window_rows const& rows, window_frame const& frame, range_keys const& keys)
        : rows_(rows), frame_(frame), keys_(keys) {}

    [[nodiscard]] bool excludes_rows() const { return frame_.exclusion != frame_exclusion::no_others; }

    frame_rows next(window_place const& at) {
        whole_.begin = find(at, frame_.start, false, whole_.begin);
        whole_.end = find(at, frame_.end, true, whole_.end);
        row_run const all{whole_.begin, std::max(whole_.begin, whole_.end)};
        if (!excludes_rows()) {
            return {all};
        }
        auto const within = [&](entry_id row) { return std::clamp(row, all.begin, all.end); };
        row_run const own{within(at.row), within(at.row + 1)};
        row_run const gap = frame_.exclusion == frame_exclusion::current_row
                                ? own
                                : row_run{within(at.peers.begin), within(at.peers.end)};
        return {row_run{all.begin, gap.begin}, frame_.exclusion == frame_exclusion::ties ? own : row_run{},
                row_run{gap.end, all.end}};
    }

private:
    static entry_id moved(entry_id from, std::int64_t distance, row_run limits) {
        return static_cast<entry_id>(
            from + std::clamp(distance, std::int64_t{limits.begin} - from, std::int64_t{limits.end} - from));
    }

    [[nodiscard]] entry_id find(window_place const& at, frame_bound const& bound, bool is_end, entry_id hint) const {
        entry_id const past = is_end ? 1 : 0;
        if (bound.in == frame_bound::measure::unbounded) {
            return is_end ? at.partition.end : at.partition.begin;
        }
        if (frame_.unit == frame_unit::rows) {
            return moved(at.row + past, bound.units, at.partition);
        }
        if (frame_.unit == frame_unit::groups || !bound.has_offset()) {
            return rows_.start_of_group(moved(at.group + past, bound.units, at.groups));
        }
        return keys_.find(at, bound, is_end, hint);
    }

    window_rows const& rows_;
    window_frame frame_;
    range_keys const& keys_;
    row_run whole_;
};

/// The row that `first_value`, `last_value` or `nth_value` reads, or `no_entry`. `nth` counts from 1.
inline entry_id row_in_frame(window_function function, frame_rows const& frame, std::int64_t nth) {
    if (nth <= 0) {
        fail(error_kind::value, "nth_value counts from 1");
    }
    std::int64_t const size = std::int64_t{frame[0].size()} + frame[1].size() + frame[2].size();
    std::int64_t skipped = (function == window_function::last_value ? size : nth) - 1;
    for (row_run const run : frame) {
        if (skipped >= 0 && skipped < run.size()) {
            return run.begin + static_cast<entry_id>(skipped);
        }
        skipped -= run.size();
    }
    return no_entry;
}

/// The row that a function reads which `picks_a_row`. `number` is its second operand, or 1.
inline entry_id picked_row(window_function function, window_place const& at, frame_finder& frames,
                           std::int64_t number) {
    bool const shifts = function == window_function::lag || function == window_function::lead;
    return shifts ? shifted_row(function, at, number) : row_in_frame(function, frames.next(at), number);
}

}  // namespace relalg::detail
