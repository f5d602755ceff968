#pragma once

#include <relalg/engine/runtime/execution.hpp>
#include <relalg/plan/node_views.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

// The leaves of a plan: stored tables, streams, other databases, shared subtrees and VALUES.

namespace relalg::detail {

inline column_view row_numbers(std::size_t first, std::size_t size, arena& memory) {
    auto* const numbers = memory.take<std::int64_t>(size);
    std::iota(numbers, numbers + size, static_cast<std::int64_t>(first));
    return {data_type::integer, numbers};
}

/// Tells by a table's zone maps which batches have no row that the keys of joins let pass. Null where it cannot.
inline pipeline::skipper zone_skipper(execution const& run, node const& source) {
    list<std::pair<std::span<zone const>, std::shared_ptr<key_filter const>>> tests;
    for (auto const& [target, keys] : run.offered_filters) {
        if (target.source == &source && !keys.expired()) {
            tests.push_back({run.stored_at(target)->zones(), keys.lock()});
        }
    }
    if (tests.empty()) {
        return nullptr;
    }
    return [tests = std::move(tests)](std::size_t first, std::size_t count) {
        std::size_t const last = (first + count - 1) / batch_size;
        return std::ranges::any_of(tests, [=](auto const& test) {
            auto const& [zones, keys] = test;
            return last < zones.size() && keys->rules_out(zones[first / batch_size]) && keys->rules_out(zones[last]);
        });
    };
}

/// A position of `not_found` gives the rows' numbers.
inline pipeline open_store(execution& run, row_store const& store, node const& at, list<std::size_t> positions) {
    indexed_rows const* const table = run.context.indexed_rows_of(at);
    auto load = [&store, &at, table, positions = std::move(positions)](worker& on, std::size_t first, selection rows) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            on.slots[at.columns[i]] = positions[i] != not_found ? store[positions[i]].view(first)
                                                                : row_numbers(first, rows.size(), on.scratch);
        }
        bool const all_are_live = table == nullptr || first >= table->is_deleted.size();
        return all_are_live ? rows
                            : rows_where(rows, on.scratch, [=](row_id row) { return table->is_live(first + row); });
    };
    return {run.workers, at, store.size(), std::move(load), zone_skipper(run, at)};
}

/// Reads only the rows that an index has `found`, which must outlast the pipeline.
inline pipeline open_found_rows(execution& run, node const& scan, std::span<row_id const> found) {
    auto load = [&store = *run.context.tables[scan.table], &scan, found](worker& on, std::size_t first,
                                                                         selection rows) {
        for (std::size_t i = 0; i < scan.positions.size(); ++i) {
            if (scan.positions[i] != not_found) {
                on.slots[scan.columns[i]] =
                    gather(store[scan.positions[i]].view(), &found[first], rows, false, on.scratch);
            } else {
                auto* const numbers = on.scratch.take<std::int64_t>(rows.size());
                std::copy_n(&found[first], rows.size(), numbers);
                on.slots[scan.columns[i]] = {data_type::integer, numbers};
            }
        }
        return rows;
    };
    return {run.workers, scan, found.size(), std::move(load)};
}

/// A stream gives all of its table's columns, and another database just those of the scan.
inline void run_unstored_scan(execution& run, node const& scan, sink out) {
    bool const is_stream = run.context.streams.contains(scan.table);
    batch_source const external =
        is_stream ? nullptr : run.context.externals.at(scan.table)->run(scan, run.plan, run.context, run.transactions);
    batch_source const& next = is_stream ? run.context.streams.at(scan.table) : external;
    column_views views;
    while (std::size_t const size = next(views)) {
        run.context.check_cancelled();
        for (std::size_t i = 0; i < scan.columns.size(); ++i) {
            run.main.slots[scan.columns[i]] = views[is_stream ? scan.positions[i] : i];
        }
        if (!out(first_rows(size, run.main.scratch))) {
            return;
        }
    }
}

/// The subtree runs when its first reader is opened.
inline pipeline open_shared(execution& run, node const& reader) {
    node const& subtree = *run.plan.shared[reader.subtree];
    column_list const columns = outputs(subtree);
    if (!run.shared[reader.subtree]) {
        run.shared[reader.subtree] = run.collect(reader, subtree, row_shape(columns));
    }
    list<std::size_t> positions;
    for (column_id const column : reader.positions) {
        positions.push_back(columns.find(column));
    }
    return open_store(run, run.shared[reader.subtree]->rows, reader, std::move(positions));
}

/// The pipeline of a scan, or of a reader of a shared subtree.
inline pipeline open_source(execution& run, node const& at) {
    if (at.kind == node_kind::shared) {
        return open_shared(run, at);
    }
    if (!at.index_columns.empty()) {
        return open_found_rows(run, at, at.found_rows);
    }
    if (auto const offered = run.offered_rows.find(&at); offered != run.offered_rows.end()) {
        return open_found_rows(run, at, offered->second);
    }
    return run.context.is_stored(at.table) ? open_store(run, *run.context.tables[at.table], at, at.positions)
                                           : run.produced_by(run_unstored_scan, at);
}

inline pipeline open_values(execution& run, node const& values) {
    auto const held = std::make_shared<held_rows>(run.workers.memory, row_store(types_of(run.plan, values.columns)));
    for (std::size_t row = 0; row < values.rows; ++row) {
        arena::frame const frame(run.main.scratch);
        selection const one = first_rows(1, run.main.scratch);
        held->rows.append(run.main.evaluator.evaluate_each(as_values(values).row(row), one), one);
        held->memory.update(held->rows.bytes());
    }
    return read_rows(run.workers, values, held, values.columns);
}

}  // namespace relalg::detail
