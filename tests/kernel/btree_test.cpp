// A B+-tree of three levels keeps its order under each pattern of insertions and erasures.
#include "support/catch.hpp"

#include <relalg/kernel/btree.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <vector>

namespace {

using relalg::detail::entry_id;
using tree = relalg::detail::btree<2>;

/// Branches are searched by their labels, so a stale one is noticed.
auto before(entry_id wanted, std::set<entry_id> const& present) {
    return [wanted, &present](tree::words const& key, entry_id label) {
        if (key[0] != label || !present.contains(label)) {
            FAIL("a node holds an entry that is gone");
        }
        return label < wanted;
    };
}

void check_entries(tree const& entries, std::set<entry_id> const& present) {
    std::vector<entry_id> forwards;
    std::vector<entry_id> backwards;
    for (auto at = entries.first(); at; at = at.next()) {
        forwards.push_back(at.label());
    }
    for (auto at = entries.last_that(before(relalg::detail::no_entry, present)); at; at = at.previous()) {
        backwards.push_back(at.label());
    }
    REQUIRE(std::ranges::equal(forwards, present));
    REQUIRE(std::equal(backwards.begin(), backwards.end(), present.rbegin(), present.rend()));
}

std::vector<entry_id> labels_in_order(int pattern) {
    std::vector<entry_id> labels(5000);
    std::iota(labels.begin(), labels.end(), 0);
    if (pattern == 1) {
        std::ranges::reverse(labels);
    } else if (pattern == 2) {
        std::ranges::shuffle(labels, std::mt19937(1));  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    }
    return labels;
}

TEST_CASE("a B+-tree stays sorted as it fills and empties") {
    tree entries;
    std::set<entry_id> present;
    int const filling = GENERATE(0, 1, 2);
    int const emptying = GENERATE(0, 1, 2);
    for (entry_id const label : labels_in_order(filling)) {
        entries.insert({label, 0}, label, before(label, present));
        present.insert(label);
    }
    check_entries(tree(entries), present);
    for (entry_id const label : labels_in_order(emptying)) {
        entries.erase(label);
        present.erase(label);
        auto const found = entries.first_not(before(label, present));
        auto const expected = present.lower_bound(label);
        if (expected == present.end() ? bool(found) : !found || found.label() != *expected) {
            FAIL("the entry after " << label << " is not found");
        }
        if (present.size() % 500 == 0) {
            check_entries(entries, present);
        }
    }
}

}  // namespace
