// What a maintained result promises, apart from its rows: notifications, failures, and the lives of its sources.
#include "support/catch.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/maintain.hpp>
#include <string_view>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::failure_of;
using ra::test::listed;
using ra::test::printed;

struct sale {
    int id;
    int shop;
    double amount;
};

using sale_table = ra::keyed_relation<sale, ra::key<"id">>;

auto totals_of(sale_table const& sales) {
    return ra::maintain(sales | views::group_by(ra::by("shop"_c), ra::sum("amount"_c).as("total"_c))
                        | views::order_by("shop"_c));
}

struct dashboard {
    sale_table sales{{1, 1, 10}, {2, 2, 30}};
    decltype(totals_of(sales)) totals = totals_of(sales);
    std::string news;
    ra::subscription listening = totals.on_change(
        [this](auto const& row, std::ptrdiff_t count) { news += std::to_string(count) + printed(row); });
};

TEST_CASE_METHOD(dashboard, "listeners hear the net difference, once the change is complete everywhere") {
    auto const leader =
        ra::maintain(totals | views::order_by(ra::desc("total"_c)) | views::limit(1) | views::project_all("shop"_c));
    std::string leaders;
    auto const watching = totals.on_change([&](auto const&... /*change*/) { leaders += listed(leader); });
    int new_leaders = 0;
    auto const counting = leader.on_change([&](auto const&... /*change*/) { ++new_leaders; });

    sales.insert({{3, 1, 20}, {4, 1, 5}});
    CHECK(news == "-1(shop: 1, total: 10.0)1(shop: 1, total: 35.0)");
    CHECK(leaders == "11");
    CHECK((*totals.find(1))["total"_c] == 35);
    CHECK(!totals.contains(3));

    news.clear();
    sales.update(3, [](sale& row) { row.id = 9; });
    CHECK(news.empty());
    listening = {};
    sales.insert({5, 1, 1});
    CHECK(news.empty());
    CHECK(new_leaders == 2);
}

TEST_CASE_METHOD(dashboard, "a listener may change what does not feed this change, and its exception comes last") {
    sale_table log;
    auto const logging = totals.on_change([&](auto const& row, std::ptrdiff_t /*count*/) {
        log.insert({1, row["shop"_c], 0});
    });
    auto const meddling = totals.on_change([&](auto const&... /*change*/) { sales.erase(1); });
    CHECK(failure_of([&] { return sales.insert({3, 3, 1}); }) == ra::error_kind::constraint);
    CHECK((log.size() == 1 && sales.size() == 3));
    CHECK(listed(totals) == "1 10.0; 2 30.0; 3 1.0");
}

TEST_CASE_METHOD(dashboard, "an error in any result undoes the change in all, and a state in between is no error") {
    auto const ratios = ra::maintain(totals | views::project_all((60 / "total"_c).as("ratio"_c)));
    CHECK(failure_of([&] { return sales.insert({3, 1, -10}); }) == ra::error_kind::division_by_zero);
    CHECK((news.empty() && sales.size() == 2));
    CHECK(listed(totals) == "1 10.0; 2 30.0");

    auto const both = views::join(views::qualify(sales, "a"_c), views::qualify(sales, "b"_c), "a.id"_c == "b.id"_c);
    auto const steady = ra::maintain(both | views::project((1 / (1 + "a.amount"_c - "b.amount"_c)).as("one"_c)));
    sales.update_if(true, [](sale& row) { row.amount += row.id == 1 ? 1 : -1; });
    CHECK(listed(steady) == "1.0");
}

TEST_CASE_METHOD(dashboard, "a result follows a source that is moved or assigned to") {
    sale_table moved = std::move(sales);
    moved.erase(1);
    CHECK(listed(totals) == "2 30.0");

    sale_table other{{7, 7, 7}};
    auto const others = totals_of(other);
    moved = std::move(other);
    moved.insert({8, 7, 1});
    CHECK((listed(totals) == "7 8.0" && others == totals));
    moved.clear();
    CHECK((totals.empty() && others.empty()));
}

TEST_CASE_METHOD(dashboard, "to assign to a result is a change for those who follow it") {
    auto const shops = ra::maintain(totals | views::project_all("shop"_c) | views::order_by("shop"_c));
    sale_table other{{1, 2, 30}};
    totals = totals_of(other);
    CHECK(news == "-1(shop: 1, total: 10.0)");
    other.insert({2, 5, 1});
    sales.clear();
    CHECK(listed(shops) == "2; 5");
    CHECK(news == "-1(shop: 1, total: 10.0)1(shop: 5, total: 1.0)");
}

struct version {
    int number;
    auto operator<=>(version const&) const = default;
};

TEST_CASE("a result owns its text, sums decimals exactly, and orders values that have no hash") {
    struct entry {
        int id;
        std::optional<std::string_view> word;
        ra::decimal cost;
        version since;
    };
    auto text = std::make_unique<std::string>("tea");
    ra::keyed_relation<entry, ra::key<"id">> entries{
        {1, *text, ra::decimal("1e-30"), {3}}, {2, "tea", 5, {2}}, {3, {}, 1, {1}}};
    auto const words = ra::maintain(
        entries | views::group_by(ra::by("word"_c), ra::sum("cost"_c).as("cost"_c), ra::max("since"_c).as("since"_c)));
    entries.upsert({{4, "tea", ra::decimal("1e20"), {9}}, {5, "tea", 0, {2}}});
    entries.erase(4);
    CHECK((*words.find("tea"))["cost"_c] == ra::decimal("5.000000000000000000000000000001"));
    entries.erase(1);
    text.reset();
    CHECK(listed(words | views::project_all("word"_c, "cost"_c) | views::order_by("cost"_c)) == "NULL 1; tea 5");
    CHECK(((*words.find("tea"))["since"_c].number == 2 && words.contains(std::nullopt)));
}

TEST_CASE_METHOD(dashboard, "a row that its query fails on is refused at the start, and a second sort is stable") {
    auto const failing = sales | views::project_all("id"_c, (1 / ("amount"_c - 30)).as("ratio"_c));
    CHECK(failure_of(ra::maintain, views::join(views::as_rows<"id">(std::vector{1}), failing))
          == ra::error_kind::division_by_zero);

    auto const twice = ra::maintain(sales | views::order_by(ra::desc("id"_c)) | views::order_by("shop"_c)
                                    | views::project_all("id"_c));
    sales.insert({3, 1, 1});
    CHECK(listed(twice) == "3; 1; 2");
}

TEST_CASE("a result keeps its rows when a source ends, even within a listener") {
    auto first = std::make_unique<dashboard>();
    dashboard second;
    auto const both = ra::maintain(views::union_all(first->totals, second.totals) | views::order_by("total"_c));
    auto const ending = both.on_change([&](auto const&... /*change*/) { first.reset(); });
    first->listening = {};
    first->sales.erase(1);
    second.sales.erase(1);
    CHECK(listed(both) == "1 10.0; 2 30.0; 2 30.0");
}

TEST_CASE_METHOD(dashboard, "a change ends a pass over a result, and is refused from within one") {
    auto const row = totals.begin();
    sales.erase(2);
    CHECK(failure_of([&] { return *row; }) == ra::error_kind::constraint);
    CHECK(failure_of(ra::restrict, totals, [&](auto const& /*any*/) { return sales.erase(1) > 0; })
          == ra::error_kind::constraint);
    CHECK(listed(totals) == "1 10.0");
}

TEST_CASE_METHOD(dashboard, "a user's aggregate reads its group again only if it has no inverse") {
    int steps = 0;
    auto const squares = ra::aggregate("amount"_c, 0, [&](double sum, double x) { return ++steps, sum + x * x; });
    auto const check = [&](auto const& aggregate, int expected_steps) {
        auto const result = ra::maintain(sales | views::group_by(ra::by(), aggregate.as("squares"_c)));
        sales.insert({3, 1, 2});
        steps = 0;
        sales.erase(3);
        CHECK(steps == expected_steps);
        CHECK(listed(result) == "1000.0");
    };
    check(squares, 2);
    check(squares.inverse([](double sum, double x) { return sum - x * x; }), 0);
}

}  // namespace
