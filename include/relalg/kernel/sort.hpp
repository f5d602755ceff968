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

/// A stable sort that holds only the first `most` items. `Order` gives a negative number where its first argument
/// sorts first, and zero for a tie.
template <std::movable Item, std::invocable<Item const&, Item const&> Order>
class top_sorter {
public:
    struct entry {
        Item item;
        std::size_t arrival;
    };

    top_sorter(std::size_t most, Order order) : most_(most), before_{order} {}

    void add(Item&& item) {
        if (entries_.size() < most_ || (most_ > 0 && before_.order(item, entries_.front().item) < 0)) {
            keep(std::move(item));
        }
    }

    [[nodiscard]] std::vector<entry> sorted() && {
        std::sort(entries_.begin(), entries_.end(), before_);
        return std::move(entries_);
    }

private:
    struct stable_order {
        Order order;

        bool operator()(entry const& a, entry const& b) const {
            int const position = order(a.item, b.item);
            return position != 0 ? position < 0 : a.arrival < b.arrival;
        }
    };

    /// Once full, the entries are a heap with the last in order at its front.
    [[gnu::noinline]] void keep(Item&& item) {
        if (entries_.size() == most_) {
            std::pop_heap(entries_.begin(), entries_.end(), before_);
            entries_.back() = {std::move(item), arrivals_++};
            std::push_heap(entries_.begin(), entries_.end(), before_);
            return;
        }
        entries_.push_back({std::move(item), arrivals_++});
        if (entries_.size() == most_) {
            std::make_heap(entries_.begin(), entries_.end(), before_);
        }
    }

    std::size_t most_;
    stable_order before_;
    std::size_t arrivals_ = 0;
    std::vector<entry> entries_;
};

}  // namespace relalg::detail
