// Queries that a program puts together as it runs: `any_view`, `any_condition`, `in` of a range and a sort's direction.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/relalg.hpp>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::failure_of;
using ra::test::listed;

struct item {
    int id;
    std::optional<int> size;
};

struct label {
    std::string name;
};

std::vector<item> const items{{1, 20}, {2, std::nullopt}, {3, 10}};

std::vector<int> ids_of(ra::any_view<item> const& rows) {
    return rows | views::project_all("id"_c) | ra::to<std::vector<int>>();
}

TEST_CASE("an any_view holds any query with its rows' attributes") {
    std::vector<item> stored = items;
    ra::any_view<item> rows;
    CHECK(listed(rows).empty());
    rows = stored | views::restrict("id"_c > 1);
    stored.push_back({4, 5});
    CHECK(ids_of(rows) == std::vector{2, 3, 4});
    CHECK(ra::explain(rows) == "σ[id > 1](relation(id, size))");
    rows = rows | views::order_by(ra::desc("id"_c)) | views::limit(2);
    CHECK(listed(rows) == "4 5; 3 10");
    for (item const each : rows) {
        CHECK(each.id > 2);
    }
}

TEST_CASE("an any_view's computed rows can be stored by the operators above it") {
    ra::any_view<label> const shouted =
        ra::test::some_staff() | views::project_all(ra::fn<"repeat">("name"_c, 9).as("name"_c));
    CHECK(listed(shouted | views::order_by(ra::desc("name"_c)) | views::limit(1)) == "DiDiDiDiDiDiDiDiDi");
}

TEST_CASE("an any_view reads no further than a limit, and guards its sources") {
    int tried = 0;
    ra::any_view<item> const counted = items | views::restrict([&](item const& /*any*/) { return ++tried > 0; });
    CHECK(ids_of(counted | views::limit(1)) == std::vector{1});
    CHECK(tried == 1);

    auto staff = ra::test::some_staff();
    auto const sorted = ra::any_view<label>(staff) | views::order_by("name"_c);
    auto const first = sorted.begin();
    staff.clear();
    CHECK(failure_of([&] { return *first; }) == ra::error_kind::constraint);
}

TEST_CASE("an any_condition has SQL's three values, and follows its attributes by name") {
    ra::any_condition<item> wanted;
    CHECK(ids_of(items | views::restrict(wanted)) == std::vector{1, 2, 3});
    wanted = wanted && "size"_c > 15;
    CHECK(ids_of(items | views::restrict(!wanted)) == std::vector{3});
    wanted = wanted || [](item const& each) { return each.id == 2; };
    CHECK(ids_of(items | views::restrict(wanted)) == std::vector{1, 2});
    CHECK(ids_of(items | views::join(ra::test::some_teams()) | views::restrict(wanted)) == std::vector{1, 2});
    CHECK(ra::test::printed(ra::any_condition<item>("size"_c > 15)) == "size > 15");
}

TEST_CASE("in takes a range, as SQL's IN takes a subquery") {
    auto const kept_by = [](auto const& condition) { return ids_of(items | views::restrict(condition)); };
    std::vector<std::optional<long>> values;
    CHECK(kept_by(!"size"_c.in(values)) == std::vector{1, 2, 3});
    values = {10, 10, 30};
    CHECK(kept_by("size"_c.in(values)) == std::vector{3});
    CHECK(kept_by(!"size"_c.in(values)) == std::vector{1});
    values.emplace_back();
    CHECK(kept_by(!"size"_c.in(values)).empty());
    CHECK(kept_by("id"_c.in({1.0, 2.5})) == std::vector{1});
    CHECK(ra::restrict(ra::test::some_staff(), "name"_c.in(std::set<std::string>{"Bo", "Ed"})).size() == 1);
}

TEST_CASE("a sort's direction can be chosen at run time") {
    auto const sorted = [](bool descends) {
        return ids_of(items | views::order_by(ra::asc("size"_c).reversed_if(descends)));
    };
    CHECK(sorted(false) == std::vector{2, 3, 1});
    CHECK(sorted(true) == std::vector{1, 3, 2});
}

}  // namespace
