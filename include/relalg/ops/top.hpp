#pragma once

#include <relalg/expression/window_call.hpp>
#include <relalg/kernel/sort.hpp>
#include <relalg/ops/group_by.hpp>
#include <relalg/ops/machinery/operator.hpp>
#include <relalg/ops/machinery/partitions.hpp>
#include <relalg/ops/machinery/stages.hpp>

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Input, class... Number>
using top_record = paired<record_t<Input>, cells<typename Number::type...>>;

/// With a Number attribute it stands for a restricted `row_number`, and so keeps its input's order as a window does.
template <class Input, class Partitioning, class... Number>
struct top_node : buffer_stage<top_node<Input, Partitioning, Number...>,
                               concatenated<heading_t<Input>, heading<Number...>>, top_record<Input, Number...>> {
    using record = top_record<Input, Number...>;
    static constexpr bool is_set = Input::is_set;
    static constexpr bool holds_rows = true;

    view<Input> input;
    Partitioning by;
    std::size_t count;

    /// `place` counts from 0.
    static record numbered(record_t<Input> row, [[maybe_unused]] std::size_t place) {
        return {std::move(row), detail::make_cells(static_cast<typename Number::type>(place + 1)...)};
    }

    [[nodiscard]] std::vector<record> collect(read_hint /*wanted*/) const {
        std::vector<record> records;
        std::vector<keyed_row<std::size_t>> arrivals;
        for (std::vector<entry>& heap : heaps()) {
            std::sort_heap(heap.begin(), heap.end(), comparer());
            for (std::size_t place = 0; place < heap.size(); ++place) {
                arrivals.push_back({heap[place].arrival, entry_at(records.size())});
                records.push_back(numbered(std::move(heap[place].row), place));
            }
        }
        if constexpr (sizeof...(Number) > 0) {
            detail::merge_sort(arrivals, [](auto const& a, auto const& b) { return a.keys < b.keys; });
            std::vector<record> by_partition = std::exchange(records, {});
            for (keyed_row<std::size_t> const& next : arrivals) {
                records.push_back(std::move(by_partition[next.row]));
            }
        }
        return records;
    }

    node* describe(describer auto& into) const {
        expr_list calls{(static_cast<void>(Number{}),
                         window_call<window_function::row_number>{}.describe(into, heading_t<Input>{}))...};
        node* const described = describe_columns(into, node_kind::top, detail::describe_view(into, input),
                                                 heading<Number...>::names, std::move(calls));
        by.describe(into, *described, heading_t<Input>{});
        described->top_rows = count;
        return described;
    }

private:
    struct entry {
        kept_t<scope_of<Input>, decltype(Partitioning::keys)> keys;
        std::size_t arrival;
        record_t<Input> row;
    };

    [[nodiscard]] auto comparer() const {
        return [orders = by.orders](entry const& a, entry const& b) {
            int const position = detail::position_by(orders, a.keys, b.keys);
            return position != 0 ? position < 0 : a.arrival < b.arrival;
        };
    }

    /// A heap for each partition, with the last of its top rows in front.
    [[nodiscard]] std::vector<std::vector<entry>> heaps() const {
        std::vector<std::vector<entry>> all;
        partition_numbering<scope_of<Input>, decltype(by.partition)> numbering(by.partition);
        std::size_t arrived = 0;
        auto const take = [&](batch_of<Input> records) {
            entry_id numbers[batch_rows];
            numbering.number_each(records, numbers);
            all.resize(numbering.size());
            for (std::size_t i = 0; i < records.size(); ++i) {
                offer(all[numbers[i]], records[i], arrived++);
            }
            return true;
        };
        if (count > 0) {
            detail::push_batches(detail::producer_of(input), {all_rows, true}, take);
        }
        return all;
    }

    void offer(std::vector<entry>& heap, record_t<Input> const& row, std::size_t arrival) const {
        auto keys = detail::keep_each<scope_of<Input>>(by.keys, row);
        if (heap.size() == count) {
            if (detail::position_by(by.orders, keys, heap.front().keys) >= 0) {
                return;
            }
            std::pop_heap(heap.begin(), heap.end(), comparer());
            heap.pop_back();
        }
        heap.push_back({std::move(keys), arrival, row});
        std::push_heap(heap.begin(), heap.end(), comparer());
    }
};

template <class... Number, class Input, class Partitioning>
auto make_top(view<Input> input, Partitioning const& by, std::size_t count) {
    if constexpr (mistaken<decltype(Partitioning::template check<scope_of<Input>>())>) {
        return Partitioning::template check<scope_of<Input>>();
    } else {
        return detail::make_view<top_node<Input, Partitioning, Number...>>(std::move(input), by, count);
    }
}

/// The sort keys of a `top` stand as they are, or in one `order`.
template <class... Keys>
constexpr auto top_ordering(Keys const&... keys) {
    if constexpr ((requires { keys.orders; } && ...) && sizeof...(Keys) == 1) {
        return (keys, ...);
    } else {
        return detail::ordering_of(detail::as_sort_key(keys)...);
    }
}

struct top_op {
    static constexpr std::size_t inputs = 1;

    template <class Input, std::integral Count, class... Items, class... Keys>
    static auto make(view<Input> input, Count count, key_list<Items...> const& by, Keys const&... keys) {
        return detail::make_top(std::move(input), detail::partitioning_of(by, detail::top_ordering(keys...)),
                                row_count(count));
    }
};

}  // namespace detail

/// The first rows of each group, which are all that it holds: `top(r, 3, by("team"_c), desc("pay"_c))`. Groups come in
/// the order of their first rows, each sorted. Of rows that tie, the earlier wins.
inline constexpr detail::eager_operator<detail::top_op> top{};

namespace views {
inline constexpr detail::lazy_operator<detail::top_op> top{};
}

}  // namespace relalg
