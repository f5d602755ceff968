#pragma once

#include <relalg/engine/execution.hpp>
#include <relalg/engine/keys.hpp>
#include <relalg/kernel/sort.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// Sorting and limiting.
namespace relalg::detail {

/// Says where a row of some key columns sorts beside a row of others.
class row_orderer {
public:
    row_orderer(std::span<column_view const> a, std::span<column_view const> b, list<sort_order> const& orders) {
        for (std::size_t i = 0; i < a.size(); ++i) {
            keys_.push_back(
                {a[i], b[i], orders[i], with_physical(a[i].type, []<class T>(T) { return &position_of<T>; })});
        }
    }

    int operator()(row_id in_a, row_id in_b) const {
        for (key const& by : keys_) {
            if (int const found = by.position(by, in_a, in_b); found != 0) {
                return found;
            }
        }
        return 0;
    }

private:
    struct key {
        column_view a;
        column_view b;
        sort_order order;
        int (*position)(key const&, row_id, row_id);
    };

    template <class T>
    static int position_of(key const& by, row_id in_a, row_id in_b) {
        return detail::sort_position(cell_of<T>(by.a, in_a), cell_of<T>(by.b, in_b), by.order);
    }

    std::vector<key> keys_;
};

/// The first `most` of the stored keys, in order.
inline std::vector<row_id> sorted_rows(row_store const& keys, list<sort_order> const& orders, std::size_t most) {
    column_views const views = keys.views();
    row_orderer const order(views, views, orders);
    std::vector<row_id> rows(keys.size());
    std::iota(rows.begin(), rows.end(), row_id{0});
    merge_sort(rows, [&](row_id a, row_id b) { return order(a, b) < 0; });
    rows.resize(std::min(rows.size(), most));
    return rows;
}

inline bool run_sort(execution& run, node const& sort, column_list const& needed, sink out) {
    std::size_t const most = sort.index == 0 ? all_rows : sort.index;
    row_store keys(types_of(sort.exprs));
    row_store payload(run.types_of(needed));
    bool has_been_cut = false;
    execution::holding memory(run);
    run.drain(*sort.left, with_reads(sort.exprs, needed), [&](selection rows) {
        auto const incoming = run.evaluate_each(sort.exprs, rows);
        if (has_been_cut) {
            row_orderer const order(incoming, keys.views(most - 1), sort.orders);
            rows = rows_where(rows, run.scratch, [&](row_id row) { return order(row, 0) < 0; });
        }
        keys.append(incoming, rows);
        payload.append(run.views_of(needed), rows);
        if (should_cut(keys.size(), most)) {
            std::vector<row_id> const top = sorted_rows(keys, sort.orders, most);
            keys = keys.picked(top);
            payload = payload.picked(top);
            has_been_cut = true;
        }
        memory.update(keys.bytes() + payload.bytes() + 20 * keys.size());
    });

    std::vector<row_id> const order = sorted_rows(keys, sort.orders, most);
    return run.emit(order.size(), out, [&](std::size_t first, std::size_t size) {
        for (std::size_t i = 0; i < needed.size(); ++i) {
            run.slots[needed[i]] = gather(payload[i].view(), std::span(order).subspan(first, size), false, run.scratch);
        }
    });
}

/// NULL means `if_null`.
inline std::size_t evaluate_count(execution& run, expr const& count, selection one_row, std::size_t if_null) {
    column_view const given = run.evaluate(count, one_row);
    return given.is_null(one_row[0]) ? if_null : row_count(given.at<std::int64_t>(one_row[0]));
}

inline bool run_limit(execution& run, node const& limit, column_list needed, sink out) {
    std::size_t offset = 0;
    std::size_t end = 0;
    auto const read_counts = [&](selection one_row) {
        offset = evaluate_count(run, *limit.exprs[1], one_row, 0);
        end = rows_through(evaluate_count(run, *limit.exprs[0], one_row, all_rows), offset);
    };
    if (limit.right != nullptr) {
        run.drain(*limit.right, with_reads(limit.exprs), read_counts);
    } else {
        arena::frame const frame(run.scratch);
        read_counts(first_rows(1, run.scratch));
    }
    if (end == offset) {
        return true;
    }
    for (column_id const column : limit.partition) {
        needed.add_once(column);
    }
    row_set partitions(run.types_of(limit.partition));
    std::vector<std::size_t> seen;
    bool wants_more = true;
    run.run(*limit.left, needed, [&](selection rows) {
        arena::frame const frame(run.scratch);
        entry_id const* const ids = partitions.insert(run.views_of(limit.partition), rows, run.scratch).ids;
        seen.resize(partitions.size());
        wants_more = out(rows_where(rows, run.scratch, [&](row_id row) {
            std::size_t const position = seen[ids[row]]++;
            return position >= offset && position < end;
        }));
        return wants_more && (!limit.partition.empty() || seen[0] < end);
    });
    return wants_more;
}

}  // namespace relalg::detail
