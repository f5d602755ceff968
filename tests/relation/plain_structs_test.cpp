// Plain C++ as rows: aggregate structs, pointers, maps and tuples, and member pointers.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/csv/read_csv.hpp>
#include <relalg/relalg.hpp>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::failure_of;
using ra::test::listed;

struct order {
    int id;
    int team;
    std::string symbol;
    std::optional<double> price;

    [[nodiscard]] bool is_odd() const { return id % 2 == 1; }
    bool operator==(order const&) const = default;
};

std::vector<order> const orders{{1, 2, "AB", 9.5}, {2, 1, "CD", std::nullopt}, {3, 1, "AB", 7}};

struct no_default {
    explicit no_default(int /*any*/) {}
};

template <class Struct>
std::string names_of() {
    std::string names;
    for (std::string_view const name : ra::detail::heading_of<Struct>::names) {
        names.append(name) += ' ';
    }
    return names;
}

TEST_CASE("a plain struct's members are its attributes") {
    struct point {
        double x, y;
    };
    struct varied {
        char code[4];
        point at;
        int const größe;
        std::unique_ptr<int> owner;
        std::array<int, 2> pair;
    };
    struct constructed {
        std::optional<int> first;
        no_default second;
    };
    CHECK(names_of<order>() == "id team symbol price ");
    CHECK(names_of<varied>() == "code at größe owner pair ");
    CHECK(names_of<constructed>() == "first second ");

    struct derived : point {
        int z;
    };
    struct with_bits {
        int low : 4;
    };
    struct with_reference {
        int const& target;
    };
    STATIC_REQUIRE(!ra::detail::row_like<derived>);
    STATIC_REQUIRE(!ra::detail::row_like<with_bits>);
    STATIC_REQUIRE(!ra::detail::row_like<with_reference>);
    STATIC_REQUIRE(!ra::detail::row_like<std::array<int, 2>>);
    STATIC_REQUIRE(!ra::detail::row_like<ra::time_of_day>);
}

TEST_CASE("plain structs are operands, results and rows of CSV") {
    struct titled {
        std::string title;
        long const id;
    };
    auto const found = orders | views::restrict("price"_c > 8)
                       | views::join(views::rename(ra::test::some_teams(), "id"_c.as("team"_c)))
                       | ra::to<std::vector<titled>>();
    REQUIRE(found.size() == 1);
    CHECK((found[0].title == "Docs" && found[0].id == 1));

    std::istringstream file("symbol,id,team,price\nAB,1,2,9.5\nCD,2,1,\nAB,3,1,7\n");
    CHECK(ra::read_csv<order>(file) == orders);
}

TEST_CASE("a char array is text, and is filled where the text fits") {
    struct coded {
        char symbol[2];
        int id;
    };
    auto const filled = ra::to<std::vector<coded>>(orders);
    CHECK(listed(ra::restrict(filled, "symbol"_c == "CD")) == "CD 2");
    std::vector<order> const long_one{{1, 1, "ABC", 1}};
    CHECK(failure_of(ra::to<std::vector<coded>>, long_one) == ra::error_kind::value);
}

TEST_CASE("a struct that is the only attribute's type is a value") {
    struct money {
        int cents;
    };
    ra::bag<ra::attr<"price", money>> const prices{{money{250}}};
    CHECK(ra::to<std::vector<money>>(prices).at(0).cents == 250);
}

TEST_CASE("pointers stand for their rows") {
    std::vector<order const*> borrowed{&orders[2], orders.data()};
    std::vector<std::shared_ptr<order>> const shared{std::make_shared<order>(orders[1])};
    auto const made =
        std::views::iota(0U, 2U) | std::views::transform([](unsigned i) { return std::make_unique<order>(orders[i]); });
    CHECK(listed(ra::union_all(borrowed, shared)) == "3 1 AB 7.0; 1 2 AB 9.5; 2 1 CD NULL");
    CHECK(listed(ra::order_by(made, "team"_c)) == "2 1 CD NULL; 1 2 AB 9.5");
    borrowed.push_back(nullptr);
    CHECK(failure_of(ra::materialize, borrowed) == ra::error_kind::value);
}

TEST_CASE("as_rows names the parts of maps, tuples and plain values") {
    std::map<int, std::string> titles{{1, "Core"}};
    auto const live = views::as_rows<"team", "title">(titles);
    titles[2] = "Docs";
    CHECK(listed(orders | views::join(live) | views::project_all("id"_c, "title"_c)) == "1 Docs; 2 Core; 3 Core");
    CHECK(listed(std::vector{std::tuple(1, 'x', 2.5)} | views::as_rows<"a", "b", "c">) == "1 x 2.5");
    CHECK(listed(views::as_rows<"n">(std::views::iota(1, 4))) == "1; 2; 3");
}

TEST_CASE("a member pointer is an expression") {
    CHECK(listed(orders | views::order_by(ra::desc(&order::team), &order::price) | views::project_all("id"_c))
          == "1; 2; 3");
    CHECK(ra::restrict(orders, &order::is_odd).size() == 2);
    CHECK(ra::explain(orders | views::restrict(ra::expr(&order::team) == 1)).starts_with("σ[team = 1]"));

    auto const without_id = orders | views::project_all("team"_c, "symbol"_c);
    auto const total_of = [&](int order::*member) {
        return listed(ra::group_by(without_id, ra::by(), ra::sum(member).as("n"_c)));
    };
    CHECK(total_of(&order::team) == "4");
    CHECK(failure_of(total_of, &order::id) == ra::error_kind::name);
}

TEST_CASE("erase_if removes what a condition keeps, or nothing if that throws") {
    auto const check = [](auto staff) {
        CHECK(failure_of([&] { return staff.erase_if(1 / ("team"_c - 9) == 0); }) == ra::error_kind::division_by_zero);
        CHECK(failure_of([&] { return staff.erase_if([&](auto const& row) { return staff.erase(row) > 0; }); })
              == ra::error_kind::constraint);
        CHECK(staff.erase_if("name"_c == "Bo") == 1);
        CHECK(staff.erase_if("pay"_c < 0) == 0);
        CHECK(listed(staff) == "Ada 1 90.0; Cy 2 75.0; Di 9 50.0");
        CHECK(staff.erase_if([](auto const& row) { return row["pay"_c] < 80; }) == 2);
        CHECK(listed(staff) == "Ada 1 90.0");
    };
    check(ra::test::some_staff());
    check(ra::materialize(ra::test::some_staff() | views::project_all("name"_c, "team"_c, "pay"_c)));
}

}  // namespace
