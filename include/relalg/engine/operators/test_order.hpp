#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace relalg::detail {

/// An order of tests that puts first those which have cost least for each row that they dropped. A test that can fail
/// never moves and is never passed, so it sees the same rows whatever the order.
class test_order {
public:
    struct entry {
        std::size_t test = 0;
        bool is_fixed = false;
        double cost = 0;
        double dropped = 0;

        /// The cost for each row dropped. A test that no row has reached ranks last.
        [[nodiscard]] double rank() const { return cost > 0 ? cost / (dropped + 1) : 1e300; }

        /// Older batches count for less and less.
        void record(double batch_cost, std::size_t batch_dropped) {
            cost = cost / 2 + batch_cost;
            dropped = dropped / 2 + static_cast<double>(batch_dropped);
        }
    };

    std::vector<entry> entries;

    /// Whether to time the next batch: each of the first few, and then one in sixteen.
    bool is_due() { return ++batches_ <= 4 || batches_ % 16 == 0; }

    void reorder() {
        for (auto first = entries.begin(); first != entries.end();) {
            auto const fixed = std::find_if(first, entries.end(), [](entry const& each) { return each.is_fixed; });
            std::stable_sort(first, fixed, [](entry const& a, entry const& b) { return a.rank() < b.rank(); });
            first = fixed == entries.end() ? fixed : fixed + 1;
        }
    }

private:
    std::size_t batches_ = 0;
};

}  // namespace relalg::detail
