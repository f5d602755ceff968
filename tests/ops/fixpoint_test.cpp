// Recursion in typed operators.
#include "support/catch.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/relalg.hpp>

#include <optional>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::failure_of;
using ra::test::listed;

struct road {
    int from;
    int to;
    double miles;
};

std::vector<road> const roads{{1, 2, 5}, {1, 3, 1}, {3, 2, 1.5}, {2, 1, 1}, {2, 4, 1}};

using distances = ra::relation<ra::attr<"from", int>, ra::attr<"far", int>>;

auto const one_road_on = [](auto const& latest) {
    return latest | views::join(roads) | views::project_all(("far"_c + "miles"_c).as("far"_c), "to"_c.as("from"_c));
};

TEST_CASE("a closure ends on cycles, and can be bounded") {
    CHECK(ra::closure(roads, "from"_c, "to"_c).size() == 12);
    CHECK(listed(roads | views::closure("from"_c, "to"_c, ra::max_rounds(1)) | views::restrict("from"_c == 3))
          == "3 2; 3 1; 3 4");
    CHECK(ra::explain(views::closure(roads, "from"_c, "to"_c)).find("new rows of fixpoint") != std::string::npos);
}

TEST_CASE("keep_min gives shortest paths, in types that hold the step's values") {
    distances const start{{1, 0}};
    CHECK(listed(ra::fixpoint(start, one_road_on, ra::keep_min("far"_c))) == "1 0.0; 2 2.5; 3 1.0; 4 3.5");
    CHECK(listed(views::fixpoint(start, one_road_on, ra::keep_max("far"_c), ra::max_rounds(2)))
          == "1 6.0; 2 5.0; 3 1.0; 4 6.0");
    CHECK(listed(views::fixpoint(start, one_road_on) | views::limit(3)) == "1 0.0; 2 5.0; 3 1.0");
}

TEST_CASE("a table that no round changes is built once, on whichever side it is") {
    int reads = 0;
    auto const counted = roads | views::restrict([&](road const& /*any*/) { return ++reads > 0; });
    auto const start = views::as_rows<"from">(std::vector{3});
    auto const reached = [&](auto const& step) {
        reads = 0;
        std::string towns = listed(views::fixpoint(start, step));
        CHECK(reads == 5);
        return towns;
    };
    auto const onwards = views::project_all("to"_c.as("from"_c));
    CHECK(reached([&](auto const& latest) { return latest | views::join(counted) | onwards; }) == "3; 2; 1; 4");
    CHECK(reached([&](auto const& latest) { return counted | views::join(latest) | onwards; }) == "3; 2; 1; 4");
    CHECK(reached([&](auto const& latest) { return latest | views::join(ra::any_view<road>(counted)) | onwards; })
          == "3; 2; 1; 4");
    auto const lower = views::project_all(("from"_c - 1).as("from"_c));
    CHECK(reached([&](auto const& latest) { return latest | lower | views::semi_join(counted); }) == "3; 2; 1");
    CHECK(reached([&](auto const& latest) { return views::intersect(latest | lower, counted | onwards); })
          == "3; 2; 1");
}

TEST_CASE("a step may run its operators at once, and hold a recursion of its own") {
    auto const start = views::as_rows<"from">(std::vector{3});
    auto const eager = [](auto const& latest) { return ra::project(ra::join(latest, roads), "to"_c.as("from"_c)); };
    auto const nested = [](auto const& latest) {
        return views::closure(roads | views::semi_join(latest), "from"_c, "to"_c) | views::project("to"_c.as("from"_c));
    };
    auto const hidden = [](auto const& latest) {
        return views::join(latest, ra::any_view<road>(views::semi_join(roads, latest)))
               | views::project("to"_c.as("from"_c));
    };
    auto const both_ways = [](auto const& latest) {
        return views::union_(views::join(latest, roads) | views::project("to"_c.as("from"_c)), latest);
    };
    CHECK(listed(ra::fixpoint(start, both_ways)) == "3; 2; 1; 4");
    CHECK(listed(ra::fixpoint(start, hidden)) == "3; 2; 1; 4");
    CHECK(listed(ra::fixpoint(start, eager)) == "3; 2; 1; 4");
    CHECK(listed(ra::fixpoint(start, nested)) == "3; 2; 1; 4");
}

TEST_CASE("a step that hides a join of its rows with each other is refused") {
    struct link {
        int from;
        int to;
    };
    std::vector<link> const chain{{1, 2}, {2, 3}, {3, 4}};
    auto const doubled = [](auto const& first, auto const& second) {
        return views::join(views::rename(first, "to"_c.as("via"_c)), views::rename(second, "from"_c.as("via"_c)))
               | views::project("from"_c, "to"_c);
    };
    auto const eager = [&](auto const& latest) { return ra::materialize(doubled(latest, latest)); };
    auto const erased = [&](auto const& latest) { return doubled(latest, ra::any_view<link>(latest)); };
    CHECK(failure_of([&] { return ra::fixpoint(chain, eager); }) == ra::error_kind::unsupported);
    CHECK(failure_of([&] { return ra::fixpoint(chain, erased); }) == ra::error_kind::unsupported);
    CHECK(ra::fixpoint(chain, [&](auto const& latest) { return ra::materialize(doubled(latest, chain)); }).size() == 6);
}

TEST_CASE("keep_all keeps a row for each path") {
    struct component {
        std::string whole;
        std::string piece;
        int each;
    };
    std::vector<component> const parts{
        {"bike", "wheel", 2}, {"bike", "pedal", 2}, {"wheel", "bolt", 2}, {"pedal", "bolt", 2}};
    ra::relation<ra::attr<"whole", std::string>, ra::attr<"amount", int>> const wanted{{"bike", 1}};
    // [keep_all]
    auto const one_level_down = [&](auto const& latest) {
        return latest | views::join(parts)
               | views::project_all("piece"_c.as("whole"_c), ("amount"_c * "each"_c).as("amount"_c));
    };
    auto const needed = views::fixpoint(wanted, one_level_down, ra::keep_all)
                        | views::group_by(ra::by("whole"_c), ra::sum("amount"_c).as("amount"_c));
    // [/keep_all]
    CHECK(listed(needed) == "bike 1; wheel 2; pedal 2; bolt 8");
}

TEST_CASE("a change to a source of the step ends a pass") {
    auto stored = ra::materialize(roads);
    auto const reached = views::fixpoint(views::as_rows<"from">(std::vector{3}), [&](auto const& latest) {
        return latest | views::join(stored) | views::project("to"_c.as("from"_c));
    });
    auto second = ++reached.begin();
    stored.clear();
    CHECK(failure_of([&] { return ++second; }) == ra::error_kind::constraint);
}

}  // namespace
