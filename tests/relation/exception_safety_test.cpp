// When a copy, a hash, a comparison, a lambda or an allocation throws, nothing leaks and no container changes.
#include "support/catch.hpp"
#include "support/fragile.hpp"
#include "support/injected_failure.hpp"

#include <relalg/parallel.hpp>
#include <relalg/relalg.hpp>

#include <atomic>
#include <cstddef>
#include <functional>
#include <ranges>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using relalg::test::fail_each_step;
using relalg::test::fragile;
using relalg::test::may_fail;

using item = ra::row<ra::attr<"x", fragile>>;
using item_set = ra::relation<ra::attr<"x", fragile>>;
using item_bag = ra::bag<ra::attr<"x", fragile>>;
using numbers = std::vector<int>;

/// The rows in order, then how often a search finds each number.
numbers state_of(auto const& items) {
    numbers state;
    for (item const& each : items) {
        state.push_back(each["x"_c].read());
    }
    state.push_back(-static_cast<int>(items.size()));
    for (int n = 0; n < 12; ++n) {
        state.push_back(static_cast<int>(items.count(item(n))));
    }
    return state;
}

/// One more erasure makes the relation compact itself.
template <class Items>
Items some_items() {
    Items items{item(1), item(2), item(3), item(4), item(3), item(5), item(6)};
    for (int const gone : {1, 2, 6}) {
        items.erase(item(gone));
    }
    return items;
}

/// A change that throws leaves the container as it was, and can then be made again.
template <class Items>
void check_all_or_nothing(std::function<void(Items&)> const& change) {
    auto changed = some_items<Items>();
    numbers const before = state_of(changed);
    change(changed);
    numbers const after = state_of(changed);
    int const alive = fragile::alive;

    auto const check = [&](Items& items, bool threw) {
        if (threw) {
            REQUIRE(state_of(items) == before);
            change(items);
        }
        REQUIRE(state_of(items) == after);
    };
    CHECK(before != after);
    CHECK(fail_each_step(some_items<Items>, change, check) > 0);
    CHECK(fragile::alive == alive);
}

/// `run` gives the same number after a failure as before, and neither leaks nor hides a failure.
void check_can_run_again(std::function<std::size_t()> const& run) {
    std::size_t const expected = run();
    int const alive = fragile::alive;
    auto const check = [&](std::size_t found, bool threw) {
        REQUIRE(fragile::alive == alive);
        REQUIRE(found == (threw ? 0 : expected));
    };
    CHECK(expected > 0);
    CHECK(fail_each_step([] { return std::size_t{0}; }, [&](std::size_t& found) { found = run(); }, check) > 0);
    CHECK(run() == expected);
}

TEMPLATE_TEST_CASE("a container is changed whole or not at all", "", item_set, item_bag) {
    TestType const others{item(7), item(3), item(1), item(8), item(7), item(9), item(10), item(11)};

    SECTION("a new row") {
        check_all_or_nothing<TestType>([](TestType& items) { items.insert(item(7)); });
    }
    SECTION("a row that was erased") {
        check_all_or_nothing<TestType>([](TestType& items) { items.insert(item(2)); });
    }
    SECTION("many rows") {
        check_all_or_nothing<TestType>([&](TestType& items) { items.insert(others); });
    }
    SECTION("erasing") {
        check_all_or_nothing<TestType>([](TestType& items) { items.erase(item(3)); });
    }
    SECTION("assigning") {
        item_bag const few{item(8), item(9)};
        TestType const source = GENERATE(false, true) ? others : TestType(few);
        check_all_or_nothing<TestType>([&](TestType& items) { items = source; });
    }
}

TEST_CASE("an operator that throws leaks nothing") {
    item_bag const left{item(4), item(1), item(7), item(1)};
    item_set const right{item(1), item(7), item(9)};
    auto const doubled = [](auto const& row) { return fragile(2 * row["x"_c].read()); };
    auto const add = [](fragile const& sum, fragile const& x) { return fragile(sum.read() + x.read()); };

    check_can_run_again([&] { return ra::distinct(views::full_join(left, right)).size(); });
    check_can_run_again(
        [&] { return ra::union_(views::difference(left, right), views::semi_join(left, right)).size(); });

    auto const totals = left | views::extend(ra::expr(doubled).as("y"_c))
                        | views::group_by(ra::by("y"_c), ra::aggregate("x"_c, fragile(), add).as("sum"_c))
                        | views::order_by("sum"_c);
    check_can_run_again([&] { return ra::materialize(totals).size(); });
    check_can_run_again([&] { return static_cast<std::size_t>(std::ranges::distance(totals)); });
}

TEST_CASE("an operator that throws on a thread leaks nothing") {
    using number_row = ra::row<ra::attr<"n", int>>;
    std::vector<number_row> const many(33'000, number_row(1));  // Two parts.
    auto const is_at_an_end = [&](number_row const& row) { return &row == &many.front() || &row == &many.back(); };
    auto const made = [](auto const& row) { return fragile(row["n"_c]); };
    item_set const right{item(1), item(7)};

    auto const counted = views::parallel(many, 2) | views::restrict(is_at_an_end)
                         | views::extend(ra::expr(made).as("x"_c)) | views::semi_join(right)
                         | views::group_by(ra::by("x"_c), ra::count().as("rows"_c));
    check_can_run_again([&] { return ra::materialize(counted).size(); });
}

}  // namespace
