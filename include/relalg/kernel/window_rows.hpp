#pragma once

// What a window function knows of its rows, for typed views and the engine alike. A row is its position once the rows
// are sorted by partition and then by the window's order.

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/slot_table.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/window_frame.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace relalg::detail {

/// Neighbouring positions.
struct row_run {
    entry_id begin = 0;
    entry_id end = 0;

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] entry_id size() const { return end - begin; }

    friend bool operator==(row_run, row_run) = default;
};

/// Where a row stands. Its *peers* are the rows that tie with it, and they make one *group*.
struct window_place {
    entry_id row = 0;
    row_run partition;
    row_run peers;
    entry_id group = 0;
    row_run groups;  ///< Those of its partition.
};

/// The partitions and the peers of a window's rows.
class window_rows {
public:
    /// Adds the next row. The first of a partition has no peer before it.
    void add(bool starts_partition, bool is_peer_of_last) {
        if (starts_partition) {
            partition_starts_.push_back(static_cast<entry_id>(group_starts_.size()));
        }
        if (starts_partition || !is_peer_of_last) {
            group_starts_.push_back(size_);
        }
        ++size_;
    }

    [[nodiscard]] entry_id size() const { return size_; }

    [[nodiscard]] entry_id start_of_group(entry_id group) const {
        return group < group_starts_.size() ? group_starts_[group] : size_;
    }

    template <std::invocable<window_place const&> Visit>
    void for_each(Visit const& visit) const {
        window_place at;
        for (std::size_t next = 1; at.row < size_; ++next) {
            at.groups = {at.group, next < partition_starts_.size() ? partition_starts_[next]
                                                                   : static_cast<entry_id>(group_starts_.size())};
            at.partition = {at.row, start_of_group(at.groups.end)};
            for (; at.group < at.groups.end; ++at.group) {
                for (at.peers = {at.row, start_of_group(at.group + 1)}; at.row < at.peers.end; ++at.row) {
                    visit(at);
                }
            }
        }
    }

private:
    buffer<entry_id> group_starts_;
    buffer<entry_id> partition_starts_;  ///< As numbers of groups.
    entry_id size_ = 0;
};

/// `row_number`, `rank` or `dense_rank`.
inline std::int64_t rank_at(window_function function, window_place const& at) {
    if (function == window_function::dense_rank) {
        return at.group - at.groups.begin + 1;
    }
    return (function == window_function::rank ? at.peers.begin : at.row) - at.partition.begin + 1;
}

/// `percent_rank` or `cume_dist`.
inline double fraction_at(window_function function, window_place const& at) {
    double const size = at.partition.size();
    return function == window_function::cume_dist ? (at.peers.end - at.partition.begin) / size
                                                  : (at.peers.begin - at.partition.begin) / std::max(size - 1, 1.0);
}

/// `ntile`. The first buckets take the rows that are left over.
inline std::int64_t bucket_at(window_place const& at, std::int64_t buckets) {
    if (buckets <= 0) {
        fail(error_kind::value, "ntile needs a positive number of buckets");
    }
    std::int64_t const position = at.row - at.partition.begin;
    std::int64_t const small = at.partition.size() / buckets;
    std::int64_t const large_buckets = at.partition.size() % buckets;
    bool const is_in_large = position < large_buckets * (small + 1);
    return 1 + (is_in_large ? position / (small + 1) : (position - large_buckets) / small);
}

/// The row that `lag` or `lead` reads, or `no_entry`.
inline entry_id shifted_row(window_function function, window_place const& at, std::int64_t offset) {
    int128 const row = function == window_function::lag ? int128{at.row} - offset : int128{at.row} + offset;
    return row >= at.partition.begin && row < at.partition.end ? static_cast<entry_id>(row) : no_entry;
}

}  // namespace relalg::detail
