// What the laws do not reach: the types of results, names, the order of rows, and how a view explains itself.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

using namespace relalg;
using namespace relalg::test;

namespace {

people const staff = some_staff();
std::vector<team> const teams = some_teams();
relation<attr<"team", std::int64_t>, attr<"floor", int>> const floors{{2, 20}, {3, 30}};

template <class T>
constexpr bool is_set = detail::holds_set<T>;

template <class Rows, fixed_string Name>
using type_named = std::remove_cvref_t<decltype((*std::declval<Rows const&>().begin())[attribute<Name>{}])>;

}  // namespace

TEST_CASE("a result is a relation only where it is known to be a set") {
    STATIC_REQUIRE(is_set<decltype(restrict(staff, true))>);
    STATIC_REQUIRE(is_set<decltype(left_join(staff, floors))>);
    STATIC_REQUIRE(is_set<decltype(distinct(teams))>);
    STATIC_REQUIRE(is_set<decltype(difference(teams, teams))>);
    STATIC_REQUIRE_FALSE(is_set<decltype(limit(teams, 1))>);
    STATIC_REQUIRE_FALSE(is_set<decltype(product(staff, teams))>);
    STATIC_REQUIRE_FALSE(is_set<decltype(full_join(staff, floors))>);
    STATIC_REQUIRE_FALSE(is_set<decltype(project_all(staff, "team"_c))>);
    STATIC_REQUIRE_FALSE(is_set<decltype(union_all(staff, staff))>);
}

TEST_CASE("a natural outer join has each common attribute once, and pads only the others") {
    auto const left = left_join(staff, floors);
    CHECK(listed(left) == "Ada 1 90.0 NULL; Bo 1 60.0 NULL; Cy 2 75.0 20; Di 9 50.0 NULL");
    STATIC_REQUIRE(std::same_as<type_named<decltype(left), "team">, int>);
    STATIC_REQUIRE(std::same_as<type_named<decltype(left), "floor">, std::optional<int>>);

    auto const full = full_join(staff, floors);
    CHECK(listed(full) == listed(left) + "; NULL 3 NULL 30");
    STATIC_REQUIRE(std::same_as<type_named<decltype(full), "team">, std::int64_t>);
    STATIC_REQUIRE(std::same_as<type_named<decltype(full), "name">, std::optional<std::string>>);
}

TEST_CASE("a padded side is read without a copy, and acts as an optional") {
    auto const joined = views::left_join(staff, teams, "team"_c == "id"_c);
    auto const [name, unit, pay, id, title] = *joined.begin();
    CHECK(&*title == &teams[0].title);
    CHECK(std::optional<std::string>(title) == "Core");
    CHECK(id == 1);
    CHECK(listed(joined | views::restrict("title"_c.is_null())) == "Di 9 50.0 NULL NULL");
}

TEST_CASE("a strict left join gives each row its one match, or names the key") {
    using Catch::Matchers::ContainsSubstring;
    auto const placed = strict_left_join(floors, teams, "team"_c == "id"_c);
    CHECK(listed(placed) == "2 20 2 Docs; 3 30 3 Ops");
    STATIC_REQUIRE(std::same_as<type_named<decltype(placed), "title">, std::string>);

    people members = staff;
    auto const housed = floors | views::strict_left_join(members);
    CHECK_THROWS_WITH(materialize(housed), ContainsSubstring("the key 3 has none"));
    members.insert({"Eve", 3, 80.0});
    CHECK(listed(housed) == "2 20 Cy 75.0; 3 30 Eve 80.0");
    members.insert({"Fay", 3, 70.0});
    CHECK_THROWS_WITH(listed(housed), ContainsSubstring("the key 3 has several"));
    members.clear();
    CHECK_THROWS_WITH(materialize(housed), ContainsSubstring("the key 2 has none"));
    CHECK_THROWS_WITH(listed(housed), ContainsSubstring("the key 2 has none"));
    CHECK_THROWS_WITH(strict_left_join(floors, teams, "team"_c > "id"_c), ContainsSubstring("a row has several"));
}

TEST_CASE("a guard in a join's condition protects its keys") {
    CHECK(listed(views::semi_join(teams, staff, "team"_c != 1 && "id"_c == 2 / ("team"_c - 1))) == "2 Docs");
}

TEST_CASE("a qualifier stays only while it is needed") {
    auto const pairs = views::qualify(staff, "a"_c)
                       | views::join(views::qualify(staff, "b"_c), "a.team"_c == "b.team"_c && "a.pay"_c > "b.pay"_c);
    auto const result = project(pairs, "a.name"_c, "b.name"_c, "a.pay"_c);
    using expected = relation<attr<"a.name", std::string>, attr<"b.name", std::string>, attr<"pay", double>>;
    STATIC_REQUIRE(std::same_as<decltype(result), expected const>);
    CHECK(listed(result) == "Ada Bo 90.0");
}

TEST_CASE("rename changes all its names at once") {
    auto const swapped = relalg::rename(floors, "team"_c.as("floor"_c), "floor"_c.as("team"_c));
    CHECK((*swapped.begin())["floor"_c] == 2);

    auto const both = union_(floors, swapped);
    CHECK(listed(both) == "2 20; 3 30; 20 2; 30 3");
    STATIC_REQUIRE(std::same_as<type_named<decltype(both), "floor">, std::int64_t>);
}

TEST_CASE("an aggregate is optional only where it can be NULL") {
    auto const keyed = group_by(staff, by("team"_c), count().as("n"_c), sum("team"_c).as("sum"_c),
                                avg("team"_c).as("avg"_c), min("name"_c).as("min"_c), variance("pay"_c).as("var"_c));
    using expected = relation<attr<"team", int>, attr<"n", std::int64_t>, attr<"sum", std::int64_t>,
                              attr<"avg", double>, attr<"min", std::string>, attr<"var", std::optional<double>>>;
    STATIC_REQUIRE(std::same_as<decltype(keyed), expected const>);
    CHECK(listed(keyed) == "1 2 2 1.0 Ada 450.0; 2 1 2 2.0 Cy NULL; 9 1 9 9.0 Di NULL");

    auto const overall = views::group_by(by(), count("team"_c).distinct().as("n"_c), median("pay"_c).as("median"_c),
                                         sum("team"_c).distinct().as("sum"_c), max("name"_c).as("max"_c));
    people const nobody;
    CHECK(listed(staff | overall) == "3 67.5 12 Di");
    CHECK(listed(nobody | overall) == "0 NULL NULL NULL");
}

TEST_CASE("a sum that overflows throws") {
    relation<attr<"team", std::int64_t>, attr<"floor", int>> const large{{std::numeric_limits<std::int64_t>::max(), 0},
                                                                         {1, 0}};
    CHECK(failure_of(group_by, large, by(), sum("team"_c).as("sum"_c)) == error_kind::overflow);
}

TEST_CASE("a user's aggregate returns its next state or changes it in place") {
    auto const gather = [](std::vector<std::string>& list, std::string const& name) { list.push_back(name); };
    auto const halve = [](double total) { return total / 2; };
    auto const groups = group_by(staff, by(("team"_c < 2).as("core"_c)),
                                 aggregate("name"_c, std::vector<std::string>(), gather).as("names"_c),
                                 aggregate("pay"_c, 0.0, std::plus<>(), halve).as("half"_c));
    REQUIRE(groups.size() == 2);
    auto const& [core, members, half] = *groups.begin();
    CHECK(core);
    CHECK(members == std::vector<std::string>{"Ada", "Bo"});
    CHECK(half == 75.0);
}

TEST_CASE("an eager order_by keeps its order") {
    CHECK(listed(order_by(staff, desc("team"_c), "pay"_c)) == "Di 9 50.0; Cy 2 75.0; Bo 1 60.0; Ada 1 90.0");
    CHECK(failure_of(limit, teams, -1) == error_kind::value);
}

TEST_CASE("explain writes the algebra") {
    CHECK(explain(staff | views::restrict("pay"_c > 70) | views::project("name"_c))
          == "π[name](σ[pay > 70](relation(name, team, pay)))");
    CHECK(explain(views::left_join(staff, floors)) == "relation(name, team, pay) ⟕ relation(team, floor)");
    CHECK(explain(views::product(staff, teams)) == "relation(name, team, pay) × relation(id, title)");
    CHECK(explain(views::union_(staff, staff)) == "relation(name, team, pay) ∪ relation(name, team, pay)");
    CHECK(explain(views::left_join(staff, teams, "team"_c == "id"_c) | views::limit(2, 1))
          == "limit[2 OFFSET 1](relation(name, team, pay) ⟕[team = id] relation(id, title))");
}
