#pragma once

#include <relalg/value/error.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

namespace relalg::detail {

inline constexpr std::size_t all_rows = std::numeric_limits<std::size_t>::max();

/// A limit or an offset, checked.
template <std::integral Integer>
constexpr std::size_t row_count(Integer given) {
    if (std::cmp_less(given, 0)) {
        fail(error_kind::value, "a limit or an offset cannot be negative");
    }
    return static_cast<std::size_t>(given);
}

/// How many rows must be read to skip `offset` and take `count`.
constexpr std::size_t rows_through(std::size_t count, std::size_t offset) {
    return count > all_rows - offset ? all_rows : count + offset;
}

/// A stable merge sort. It compiles to a tenth of the code of std::stable_sort, for each kind of row that is sorted.
template <std::copyable Item, std::predicate<Item const&, Item const&> Before>
[[gnu::noinline]] void merge_sort(std::vector<Item>& items, Before const& before) {
    std::size_t const size = items.size();
    std::size_t in_order = 1;
    while (in_order < size && !before(items[in_order], items[in_order - 1])) {
        ++in_order;
    }
    if (in_order >= size) {
        return;
    }
    std::vector<Item> merged = items;
    for (std::size_t run = 1; run < size; run *= 2) {
        for (std::size_t start = 0; start < size; start += 2 * run) {
            std::size_t const middle = std::min(start + run, size);
            std::size_t const end = std::min(middle + run, size);
            for (std::size_t a = start, b = middle, to = start; to < end; ++to) {
                bool const from_second = a == middle || (b < end && before(items[b], items[a]));
                merged[to] = std::move(items[from_second ? b : a]);
                b += from_second ? 1 : 0;
                a += from_second ? 0 : 1;
            }
        }
        items.swap(merged);
    }
}

/// Whether a sort that needs only the first `most` rows should now drop all its others. From then on it takes a row
/// only if that comes before the last one kept.
constexpr bool should_cut(std::size_t held, std::size_t most) {
    return held >= 256 && held / 2 >= most;
}

}  // namespace relalg::detail
