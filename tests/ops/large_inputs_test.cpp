// Inputs that are large enough to fill batches, grow hash tables and make a sort cut its rows.
#include "support/catch.hpp"

#include <relalg/relalg.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <random>
#include <unordered_map>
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

/// Two keys that a hashed `integer_index` tells apart only by comparing them.
std::pair<std::int64_t, std::int64_t> keys_of_one_hash() {
    std::mt19937_64 random(1);
    std::unordered_map<std::uint32_t, std::int64_t> seen;
    for (;;) {
        auto const key = static_cast<std::int64_t>(random());
        auto const hash = static_cast<std::uint32_t>(ra::detail::hash_record(ra::detail::make_cells(key)));
        if (auto const [earlier, is_new] = seen.emplace(hash, key); !is_new) {
            return {earlier->second, key};
        }
    }
}

TEST_CASE("keys that hash alike are kept apart") {
    auto const [a, b] = keys_of_one_hash();
    keyed const left{{a, 1}, {b, 2}, {0, 3}, {b, 4}};
    auto const right = [](keyed rows) { return views::rename(std::move(rows), "key"_c.as("k"_c), "n"_c.as("m"_c)); };
    auto const matches = [&](keyed rows, auto const& key) {
        return ra::to<pairs>(views::join(left, right(std::move(rows)), "key"_c == key)
                             | views::project_all("n"_c, "m"_c));
    };
    CHECK(matches({{a, 10}, {0, 30}}, "k"_c) == pairs{{1, 10}, {3, 30}});
    CHECK(matches({{a, 10}, {b, 20}}, "k"_c) == pairs{{1, 10}, {2, 20}, {4, 20}});
    CHECK(matches({{a, 10}, {b, 20}}, "k"_c + 0) == pairs{{1, 10}, {2, 20}, {4, 20}});

    keyed many;
    for (int n = 0; n < 1000; ++n) {
        many.insert({n < 500 ? a * (n % 2) : b, n});
    }
    CHECK(ra::to<pairs>(views::group_by(many, ra::by("key"_c), ra::count().as("rows"_c)))
          == pairs{{0, 250}, {a, 250}, {b, 500}});
}

TEST_CASE("a NULL integer key joins nothing, and is a group apart from 0") {
    using key = std::optional<int>;
    int const far = GENERATE(5, std::numeric_limits<int>::min());
    ra::bag<ra::attr<"key", key>, ra::attr<"n", int>> const rows{{key(), 1}, {0, 2}, {far, 3}, {key(), 4}, {0, 5}};
    auto const joined = views::left_join(rows, views::rename(rows, "n"_c.as("m"_c)));
    CHECK(ra::to<pairs>(views::project_all(joined, "n"_c, ra::coalesce("m"_c, 0).as("m"_c)))
          == pairs{{1, 0}, {2, 2}, {2, 5}, {3, 3}, {4, 0}, {5, 2}, {5, 5}});
    using sums = std::vector<std::pair<key, int>>;
    CHECK(ra::to<sums>(views::group_by(rows, ra::by("key"_c), ra::sum("n"_c).as("sum"_c)))
          == sums{{key(), 5}, {0, 7}, {far, 3}});
}

TEST_CASE("groups keep their numbers while the range of their keys grows") {
    using limits = std::numeric_limits<std::int64_t>;
    std::int64_t const middle = GENERATE(std::int64_t{0}, limits::min() + 3000, limits::max() - 3000);
    pairs expected;
    for (int step = 1; step <= 3000; ++step) {
        expected.emplace_back(middle + (step % 2 == 0 ? step : -step), 2);
    }
    expected.emplace_back(middle < 0 ? limits::max() : limits::min(), 2);
    keyed rows;
    for (int round = 0; round < 2; ++round) {
        for (auto const& [key, count] : expected) {
            rows.insert({key, round});
        }
    }
    CHECK(ra::to<pairs>(views::group_by(rows, ra::by("key"_c), ra::count().as("rows"_c))) == expected);
}

TEST_CASE("keys of several small integers are grouped apart, whatever their signs") {
    ra::bag<ra::attr<"a", std::int8_t>, ra::attr<"b", std::optional<std::int16_t>>> rows;
    for (int const a : {-128, -1, 0, 1, 127}) {
        rows.insert({static_cast<std::int8_t>(a), std::nullopt});
        for (int const b : {-32768, -1, 0, 1, 32767}) {
            rows.insert({static_cast<std::int8_t>(a), static_cast<std::int16_t>(b)});
        }
    }
    CHECK(ra::to<decltype(rows)>(views::group_by(rows, ra::by("a"_c, "b"_c))) == rows);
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
