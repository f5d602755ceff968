#pragma once

// Partitions of stored rows, in the order of their first rows.

#include <relalg/engine/operators/aggregate_runner.hpp>
#include <relalg/engine/operators/sort_rows.hpp>
#include <relalg/engine/runtime/collect.hpp>
#include <relalg/engine/runtime/scheduler.hpp>
#include <relalg/engine/storage/row_set.hpp>
#include <relalg/engine/storage/row_store.hpp>

#include <cstddef>
#include <span>

namespace relalg::detail {

/// The number of each stored row's partition, as a column. `known` numbers them, and may have seen earlier rows.
inline stored_column partition_numbers(row_set& known, row_store const& stored, std::span<std::size_t const> keys,
                                       arena& scratch) {
    stored_column numbers(data_type::integer);
    stored.for_each_batch(scratch, [&](std::span<column_view const> all, selection rows, std::size_t /*first*/) {
        entry_id const* const ids = known.insert(views_at(all, keys, scratch), rows, scratch).ids;
        numbers.append(as_integers(ids, known.size(), rows, scratch), rows);
    });
    return numbers;
}

/// The rows by their partitions, and then by some keys.
inline buffer<row_id> sort_partitions(scheduler& workers, stored_column const& partitions,
                                      std::span<column_view const> keys, list<sort_order> orders, std::size_t threads) {
    column_views all{partitions.view()};
    all.insert(all.end(), keys.begin(), keys.end());
    orders.insert(0, {});
    return row_sorter(all, orders, partitions.size(), partitions.size()).run(workers, threads);
}

}  // namespace relalg::detail
