// Inputs that are large enough to fill batches, grow hash tables and make a sort cut its rows.
#include "support/catch.hpp"

#include <relalg/relalg.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <random>
#include <utility>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

using keyed = ra::bag<ra::attr<"key", std::int64_t>, ra::attr<"n", int>>;
using pairs = std::vector<std::pair<std::int64_t, int>>;

/// Rows numbered from 0, with one of 301 keys that lie `stride` apart.
keyed random_rows(int count, std::int64_t stride) {
    std::mt19937 random(static_cast<unsigned>(count));
    keyed rows;
    for (int n = 0; n < count; ++n) {
        rows.insert({(static_cast<std::int64_t>(random() % 301) - 150) * stride, n});
    }
    return rows;
}

TEST_CASE("a join and a group give the nested loops' result, for close keys and for scattered ones") {
    std::int64_t const stride = GENERATE(std::int64_t{1}, std::numeric_limits<std::int64_t>::max() / 150);
    keyed const left = random_rows(1000, stride);
    keyed const right = random_rows(400, stride);
    pairs expected;
    std::map<std::int64_t, int> counts;
    for (auto const& [key, n] : left) {
        for (auto const& [other_key, other_n] : right) {
            if (key == other_key) {
                expected.emplace_back(other_n, n);
                ++counts[key];
            }
        }
    }
    auto const joined = views::join(left, views::rename(right, "n"_c.as("m"_c)));
    CHECK(ra::to<pairs>(views::project_all(joined, "m"_c, "n"_c)) == expected);
    CHECK(ra::to<decltype(counts)>(views::group_by(joined, ra::by("key"_c), ra::count().as("rows"_c))) == counts);
}

TEST_CASE("the top rows are those of a stable sort") {
    int const count = GENERATE(1, 7, 200, 5000);
    keyed const rows = random_rows(3000, 1);
    auto expected = ra::to<pairs>(rows);
    std::stable_sort(expected.begin(), expected.end(), [](auto a, auto b) { return a.first > b.first; });
    expected.erase(expected.begin(), expected.begin() + 3);
    expected.resize(std::min(expected.size(), static_cast<std::size_t>(count)));
    CHECK(ra::to<pairs>(rows | views::order_by(ra::desc("key"_c)) | views::limit(count, 3)) == expected);
}

TEST_CASE("a join under a limit reads no row ahead") {
    int tested = 0;
    auto const counted = views::restrict(random_rows(1000, 0), [&](auto const& /*row*/) { return ++tested > 0; });
    ra::relation<ra::attr<"key", std::int64_t>> const zero{{0}};
    CHECK(ra::limit(views::join(counted, zero), 2).size() == 2);
    CHECK(tested == 2);
}

}  // namespace
