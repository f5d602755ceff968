// What a view promises, whatever its operators: liveness, ownership, cost, and its place among other ranges.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"

#include <boost/hana/adapt_adt.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/take.hpp>
#include <range/v3/view/transform.hpp>

#include <array>
#include <cstddef>
#include <list>
#include <ranges>
#include <span>
#include <string>
#include <vector>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using namespace relalg::test;

namespace {

/// Counts its copies in a place of the test's choosing.
struct tracked {
    int value = 0;
    int* copies = nullptr;

    tracked(int held, int* counter) : value(held), copies(counter) {}
    tracked(tracked const& other) : value(other.value), copies(other.copies) { ++*copies; }
    tracked& operator=(tracked const&) = delete;

    bool operator==(tracked const& other) const { return value == other.value; }
    bool operator<(tracked const& other) const { return value < other.value; }
    friend std::size_t hash_value(tracked const& of) { return static_cast<std::size_t>(of.value); }
};

struct parcel {
    tracked load;
};

class badge {
public:
    explicit badge(int number) : number_(number) {}

    [[nodiscard]] std::string label() const {
        return "a label too long to be held in place: " + std::to_string(number_);
    }

private:
    int number_;
};

namespace users {

// A function of an operator's name, which a call with a relation must still find alone.
template <class Rows>
std::size_t count(Rows const& rows) {
    return rows.size();
}

}  // namespace users

auto const first_two = views::restrict("id"_c < 3);

}  // namespace

BOOST_HANA_ADAPT_STRUCT(parcel, load);
BOOST_HANA_ADAPT_ADT(badge, (label, [](badge const& of) { return of.label(); }));

TEST_CASE("every pass sees the sources as they are then") {
    people staff = some_staff();
    std::vector<team> teams = some_teams();
    auto const sizes =
        staff | views::join(teams, "team"_c == "id"_c) | views::group_by(ra::by("title"_c), ra::count().as("size"_c));
    CHECK(listed(sizes) == "Core 2; Docs 1");
    teams.push_back({9, "Labs"});
    staff.erase({"Ada", 1, 90.0});
    CHECK(listed(sizes) == "Core 1; Docs 1; Labs 1");

    auto ahead = sizes.begin();
    auto const behind = sizes.begin();
    CHECK((*ahead++)["title"_c] == "Core");
    CHECK((*ahead)["title"_c] == "Docs");
    CHECK((*behind)["title"_c] == "Core");
}

TEST_CASE("a view owns an rvalue, and its copies and iterators share it") {
    std::optional original(some_teams() | first_two);
    auto const copy = *original;
    std::string const* const title = &(*original->begin())["title"_c];
    original.reset();
    CHECK(&(*copy.begin())["title"_c] == title);

    auto const outliving = (some_teams() | first_two).begin();
    CHECK((*outliving)["title"_c] == "Core");
}

TEST_CASE("a predicate or computed attribute runs once a row a pass") {
    std::vector<team> const teams = some_teams();
    int calls = 0;
    auto const doubled = [&calls](team const& each) {
        ++calls;
        return each.id * 2;
    };
    auto const used_twice = teams | views::extend(ra::expr(doubled).as("twice"_c)) | views::restrict("twice"_c > 2);
    CHECK(calls == 0);
    CHECK(listed(used_twice) == "2 Docs 4; 3 Ops 6");
    CHECK(std::exchange(calls, 0) == 3);
    CHECK(ra::limit(used_twice, 1).size() == 1);
    CHECK(std::exchange(calls, 0) == 2);
    CHECK(listed(views::order_by(teams, ra::desc(doubled))) == "3 Ops; 2 Docs; 1 Core");
    CHECK(std::exchange(calls, 0) == 3);
    CHECK(listed(views::restrict(teams, ra::expr(doubled).between(3, 5))) == "2 Docs");
    CHECK(calls == 3);
}

TEST_CASE("no operator copies a value that it only passes on") {
    int copies = 0;
    std::vector<parcel> const parcels{{{2, &copies}}, {{1, &copies}}, {{2, &copies}}};
    copies = 0;
    auto const through_many = views::union_(parcels, parcels) | views::left_join(parcels)
                              | views::group_by(ra::by("load"_c)) | views::order_by("load"_c);
    CHECK(&(*through_many.begin())["load"_c] == &parcels[1].load);
    CHECK(copies == 0);
}

TEST_CASE("any range of structs is an operand") {
    std::array<team, 3> const teams{{{1, "Core"}, {2, "Docs"}, {3, "Ops"}}};
    CHECK(listed(teams | first_two) == "1 Core; 2 Docs");
    CHECK(listed(std::span(teams).last(2) | first_two) == "2 Docs");
    CHECK(listed(std::list<team>(teams.rbegin(), teams.rend()) | first_two) == "2 Docs; 1 Core");
}

TEST_CASE("rows made on the fly, and values from getters, outlive a sort") {
    auto const made = std::views::iota(1, 3) | std::views::transform([](int id) {
                          return team{id, badge(id).label()};
                      });
    CHECK(listed(views::order_by(made, ra::desc("title"_c))) == "2 " + badge(2).label() + "; 1 " + badge(1).label());
    // NOLINTNEXTLINE(performance-implicit-conversion-in-loop): the conversion is what is tested
    for (team const& each : made | first_two) {
        CHECK(each.title == badge(each.id).label());
    }

    std::vector const badges{badge(2), badge(1)};
    CHECK(listed(views::order_by(badges, "label"_c)) == badge(1).label() + "; " + badge(2).label());
}

TEST_CASE("a filter that caches its start is still live") {
    std::vector<team> teams = some_teams();
    auto const even = teams | ranges::views::filter([](team const& each) { return each.id % 2 == 0; }) | first_two;
    CHECK(listed(even) == "2 Docs");
    teams.front().id = 0;
    CHECK(listed(even) == "0 Core; 2 Docs");
}

TEST_CASE("views pipe into std::ranges and range-v3, and back") {
    std::vector<team> const teams = some_teams();
    auto const chosen = teams | first_two;
    STATIC_REQUIRE(std::ranges::view<std::remove_const_t<decltype(chosen)>>);
    CHECK((chosen | ranges::views::transform("title"_c) | ranges::to<std::vector>())
          == std::vector<std::string>{"Core", "Docs"});
    CHECK(listed(chosen | std::views::drop(1) | first_two) == "2 Docs");
    CHECK(listed(chosen | ranges::views::take(1) | first_two) == "1 Core");
}

TEST_CASE("stages compose before they have an input") {
    std::vector<team> const teams = some_teams();
    auto const titles = first_two | views::project_all("title"_c) | views::distinct;
    CHECK(listed(teams | titles) == "Core; Docs");
}

TEST_CASE("argument-dependent lookup finds no operator") {
    using users::count;
    CHECK(count(some_staff()) == 4);
}
