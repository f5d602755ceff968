#pragma once

#include <relalg/plan/list.hpp>

#include <cstddef>
#include <utility>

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

    list<entry> entries;

    /// Whether to time the next batch: each of the first few, and then one in sixteen.
    bool is_due() { return ++batches_ <= 4 || batches_ % 16 == 0; }

    /// An insertion sort, since the tests are few and mostly in order.
    void reorder() {
        auto const may_pass = [](entry const& later, entry const& earlier) {
            return !later.is_fixed && !earlier.is_fixed && later.rank() < earlier.rank();
        };
        for (std::size_t next = 1; next < entries.size(); ++next) {
            for (std::size_t at = next; at > 0 && may_pass(entries[at], entries[at - 1]); --at) {
                std::swap(entries[at], entries[at - 1]);
            }
        }
    }

private:
    std::size_t batches_ = 0;
};

}  // namespace relalg::detail
