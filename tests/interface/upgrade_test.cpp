// The steps that docs/changelog.md gives to a C++ program of version 1.0.
#include "support/catch.hpp"

#include <relalg/database.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::attr;

struct pet {
    std::string name;
    std::optional<int> age;
    char const* kind;
};

std::vector<pet> const pets{{"Rex", 3, "dog"}, {"Tom", std::nullopt, nullptr}};

/// It has no hash.
struct badge {
    int number;

    bool operator==(badge const&) const = default;
};

TEST_CASE("upgrading conditions and joins") {
    auto const aged = pets | views::restrict("age"_c.is_not_null());
    CHECK(std::ranges::any_of(aged, [](auto const& row) { return row["name"_c] == "Rex"; }));
    CHECK(std::ranges::any_of(ra::to<std::vector<pet>>(aged), [](pet const& each) { return each.age == 3; }));
    CHECK(ra::restrict(pets, ra::coalesce("kind"_c, "stray") == "stray").size() == 1);

    ra::bag<attr<"a", badge>> const left{{badge{1}}, {badge{2}}};
    ra::bag<attr<"b", badge>> const right{{badge{2}}};
    CHECK(ra::product(left, right).size() == 2);
    CHECK(ra::join(left, right, [](auto const& row) { return row["a"_c] == row["b"_c]; }).size() == 1);

    ra::bag<attr<"marks", std::vector<int>>> const sheets{{std::vector{1, 2}}, {std::vector{2}}};
    CHECK(ra::restrict(sheets, "marks"_c == std::vector{2}).size() == 1);
}

TEST_CASE("upgrading passes and aggregates") {
    ra::relation<attr<"n", int>> numbers{{1}, {2}, {3}};
    for (auto const& row : ra::materialize(numbers | views::restrict("n"_c > 1))) {
        numbers.insert({row["n"_c] * 10});
    }
    auto const add_half = [](double& state, int n) { state += n / 2.0; };
    auto const halves = ra::group_by(numbers, ra::by(), ra::aggregate("n"_c, 0, add_half).as("total"_c));
    CHECK(ra::to<std::vector<double>>(halves) == std::vector{28.0});
}

TEST_CASE("upgrading times and numbers") {
    using namespace std::chrono_literals;
    ra::database db;
    ra::date const day = 2024y / 3 / 1;
    CHECK_THROWS_AS(db.query("SELECT ?", day + 1500ns), ra::error);
    ra::timestamp const cut = std::chrono::floor<std::chrono::microseconds>(day + 1500ns);
    CHECK(db.query("SELECT ?", cut)[0].get<ra::timestamp>(0) == day + 1us);

    ra::bag<attr<"at", ra::date>> const days{{day}};
    auto const later = ra::project(days, ("at"_c + std::chrono::seconds(std::chrono::months(1))).as("at"_c));
    CHECK(ra::format_value((*later.begin())["at"_c]) == "2024-03-31 10:29:06");

    std::istringstream text("x\n9.50\n");
    ra::table const prices = ra::read_csv(text);
    CHECK(ra::kind_of(prices.columns()[0].type) == ra::data_type::decimal);
    CHECK(prices[0].get<double>("x") == 9.5);

    db.options().double_quoted_text = true;
    db.add("prices", prices);
    CHECK(db.query(R"(SELECT "cheap" FROM prices)")[0].get<std::string>(0) == "cheap");
}

}  // namespace
