#include "support/catch.hpp"

#include <relalg/engine/operators/test_order.hpp>

#include <cstddef>
#include <vector>

namespace {

using relalg::detail::test_order;

std::vector<std::size_t> reordered(relalg::detail::list<test_order::entry> entries) {
    test_order order;
    order.entries = std::move(entries);
    order.reorder();
    std::vector<std::size_t> tests;
    tests.reserve(order.entries.size());
    for (test_order::entry const& entry : order.entries) {
        tests.push_back(entry.test);
    }
    return tests;
}

}  // namespace

TEST_CASE("the test that costs least for each row that it drops goes first") {
    CHECK(reordered({{0, false, 10, 5}, {1, false, 1, 5}, {2, false, 10, 900}}) == std::vector<std::size_t>{2, 1, 0});
}

TEST_CASE("a test that can fail neither moves nor is passed") {
    CHECK(reordered({{0, false, 10, 1}, {1, true, 1, 900}, {2, false, 5, 1}, {3, false, 1, 900}})
          == std::vector<std::size_t>{0, 1, 3, 2});
}
