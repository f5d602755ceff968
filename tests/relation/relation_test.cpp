#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "support/wide.hpp"
#include "value/failure.hpp"

#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

using namespace relalg;
using namespace relalg::test;

namespace {

using name_bag = bag<attr<"name", std::string>>;
using numbers = relation<attr<"n", int>>;

struct wage {
    double pay;
    std::string name;
};

}  // namespace

BOOST_HANA_ADAPT_STRUCT(wage, pay, name);

TEST_CASE("a relation keeps the first of equal rows, in insertion order") {
    names crew{{"Cy"}, {"Ada"}, {"Cy"}};
    CHECK(crew.insert({"Bo"}));
    CHECK_FALSE(crew.insert({"Ada"}));
    CHECK(crew.insert({{"Ada"}, {"Di"}, {"Di"}}) == 1);
    CHECK(crew.insert(crew) == 0);
    CHECK(listed(crew) == "Cy; Ada; Bo; Di");
    CHECK(crew.contains({"Bo"}));
    CHECK_FALSE(crew.contains({"bo"}));
    STATIC_REQUIRE(std::ranges::forward_range<names const>);
}

TEST_CASE("erasing keeps the order of the rest, and a row may come back") {
    numbers some;
    for (int n = 0; n < 10; ++n) {
        some.insert({n});
    }
    CHECK(some.erase({0}) == 1);
    CHECK(some.erase({0}) == 0);
    CHECK(some.erase({9}) == 1);
    some.insert({0});
    CHECK(listed(some) == "1; 2; 3; 4; 5; 6; 7; 8; 0");
    CHECK_FALSE(some.insert({0}));
    while (some.size() > 2) {
        REQUIRE(some.erase(*some.begin()) == 1);
    }
    CHECK(listed(some) == "8; 0");
    CHECK(some == numbers{{0}, {8}});
    some.clear();
    CHECK(some.begin() == some.end());
}

TEST_CASE("a bag counts copies") {
    name_bag votes{{"Ada"}, {"Bo"}, {"Ada"}};
    CHECK(votes.count({"Ada"}) == 2);
    CHECK(votes == name_bag{{"Bo"}, {"Ada"}, {"Ada"}});
    CHECK(votes != name_bag{{"Bo"}, {"Bo"}, {"Ada"}});
    CHECK(votes != names(votes));
    CHECK(votes.insert(votes) == 3);
    CHECK(votes.erase(*votes.begin()) == 4);
    CHECK(listed(votes) == "Bo; Bo");
}

TEST_CASE("rows and structs are matched by name, in any order") {
    relation<attr<"name", std::string>, attr<"pay", double>> wages(std::vector<wage>{{90, "Ada"}, {60, "Bo"}});
    CHECK(wages.insert(wage{75, "Cy"}));
    CHECK(wages.contains(wage{90, "Ada"}));
    CHECK(wages.erase(wage{60, "Bo"}) == 1);
    CHECK(wages == relation<attr<"pay", int>, attr<"name", std::string_view>>{{75, "Cy"}, {90, "Ada"}});
}

TEST_CASE("a view may be inserted into its own source") {
    numbers some{{1}, {2}};
    CHECK(some.insert(views::project_all(some, ("n"_c * 2).as("n"_c))) == 1);
    CHECK(listed(some) == "1; 2; 4");

    auto const too_large = [&] { some.insert(views::project_all(some, ("n"_c * 1'000'000'000).as("n"_c))); };
    CHECK(failure_of(too_large) == error_kind::overflow);
    CHECK(some.size() == 3);
}

TEST_CASE("NULL is NULL, NaN is NaN and the two zeros are one, in a set") {
    double const nan = std::numeric_limits<double>::quiet_NaN();
    relation<attr<"x", std::optional<double>>> const odd{{std::nullopt}, {0.0}, {nan}, {-0.0}, {-nan}, {std::nullopt}};
    CHECK(listed(odd) == "NULL; 0.0; NaN");
}

TEST_CASE("a row is read by name or by structured binding") {
    people::value_type ada{"Ada", 1, 90.0};
    ada["pay"_c] += 5;
    auto const& [name, unit, pay] = ada;
    CHECK(&name == &ada["name"_c]);
    CHECK(unit == "team"_c(ada));
    CHECK(pay == 95.0);
    CHECK("title"_c(team{1, "Core"}) == "Core");
    STATIC_REQUIRE(std::same_as<decltype("title"_c(team{})), std::string>);
    STATIC_REQUIRE(std::same_as<decltype(people::value_type()["name"_c]), std::string>);
}

TEST_CASE("there are two relations with no attributes") {
    relation<> const dee{{}, {}};
    relation<> const dum;
    CHECK(dee.size() == 1);
    CHECK(project(some_staff()) == dee);
    CHECK(project(people()) == dum);
    CHECK(join(some_staff(), dee) == some_staff());
}

TEST_CASE("a heading may have more than 64 attributes") {
    wide_relation<70>::value_type last;
    last["c69"_c] = 7;
    wide_relation<70> const wide{{}, last};
    CHECK(restrict(wide, "c69"_c > 0) == wide_relation<70>{last});
}

TEST_CASE("to fills structs by name, and tuples and plain values by position") {
    people const staff = some_staff();
    auto const wages = to<std::vector<wage>>(staff);
    REQUIRE(wages.size() == 4);
    CHECK(wages[2].name == "Cy");
    CHECK(wages[2].pay == 75.0);
    CHECK(to<names>(staff).size() == 4);
    CHECK(to<std::set<std::int8_t>>(views::project_all(staff, "team"_c)) == std::set<std::int8_t>{1, 2, 9});
    CHECK(to<std::map<int, std::string>>(some_teams()).at(3) == "Ops");

    bag<attr<"n", std::optional<int>>> const missing{{1}, {std::nullopt}};
    CHECK(failure_of(to<std::vector<int>>, missing) == error_kind::value);
    CHECK(failure_of(to<std::vector<unsigned>>, numbers{{-1}}) == error_kind::overflow);
}

TEST_CASE("relations, views and rows print") {
    people const staff{{"Ada", 1, 90.0}, {"Di", 19, 7.5}};
    CHECK(printed(staff)
          == "name | team |  pay\n"
             "-----+------+-----\n"
             "Ada  |    1 | 90.0\n"
             "Di   |   19 |  7.5\n");
    CHECK(printed(views::project_all(staff, lit(std::nullopt).as("note"_c))) == "note\n----\nNULL\nNULL\n");
    CHECK(printed(names()) == "name\n----\n");
    CHECK(printed(*staff.begin()) == "(name: Ada, team: 1, pay: 90.0)");
}
