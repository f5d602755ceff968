// Windows, top, the as-of join, grouping sets and lists. Each is checked on typed rows, on a run-time table, and as SQL
// at both times, wherever those have it.
#include "support/catch.hpp"
#include "support/rows.hpp"
#include "support/sql_session.hpp"
#include "value/failure.hpp"

#include <relalg/database.hpp>
#include <relalg/maintain.hpp>
#include <relalg/sql.hpp>

#include <chrono>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::listed;

struct sale {
    int id;
    std::string shop;
    int day;
    std::optional<int> units;
};

struct price {
    std::string seller;
    std::optional<int> since;
    int cents;
};

std::vector<sale> sales() {
    return {{1, "b", 4, 10}, {2, "a", 2, 5}, {3, "a", 1, 5}, {4, "a", 5, {}}, {5, "b", 1, 30}, {6, "a", 2, 20}};
}

std::vector<price> prices() {
    return {{"a", 2, 90}, {"b", 3, 50}, {"a", 0, 80}, {"a", {}, 1}, {"a", 2, 95}};
}

std::string listed_table(ra::table const& rows) {
    std::ostringstream out;
    ra::write_csv(out, rows);
    std::string text;
    std::istringstream lines(out.str().substr(out.str().find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line + ",");
        text += text.empty() ? "" : ";";
        for (std::string cell; std::getline(cells, cell, ',');) {
            text.append(text.empty() ? "" : " ").append(cell.empty() ? "NULL" : cell);
        }
    }
    return text;
}

/// Runs `steps` on the typed sales, and on the same as a run-time table.
void check_both(auto const& steps, std::string const& expected) {
    CHECK(listed(steps(sales())) == expected);
    CHECK(listed_table(ra::materialize(steps(ra::table(sales())))) == expected);
}

void check_window(auto const& call, std::string const& expected) {
    check_both(
        [&](auto rows) {
            return std::move(rows) | views::window(ra::by("shop"_c), ra::order("day"_c), call.as("x"_c))
                   | views::project_all("x"_c);
        },
        expected);
}

template <ra::fixed_string Query>
void check_sql(std::string const& expected) {
    INFO(Query.view());
    ra::database db;
    db.add("sales", sales());
    db.add("prices", prices());
    CHECK(listed_table(db.query(Query.view())) == expected);
    if constexpr (Query.view().find("prices") != std::string_view::npos) {
        CHECK(listed(ra::sql<Query>(ra::arg<"sales">(sales()), ra::arg<"prices">(prices()))) == expected);
    } else {
        CHECK(listed(ra::sql<Query>(ra::arg<"sales">(sales()))) == expected);
    }
}

}  // namespace

TEST_CASE("a window numbers rows in their places, and rows that tie keep their order") {
    check_window(ra::row_number(), "2; 2; 1; 4; 1; 3");
    check_window(ra::rank(), "2; 2; 1; 4; 1; 2");
    check_window(ra::cume_dist(), "1.0; 0.75; 0.25; 1.0; 0.5; 0.75");
    check_window(ra::ntile(3), "2; 1; 1; 3; 1; 2");
    check_window(ra::lead("units"_c, 1, -1), "-1; 20; 5; -1; 10; NULL");
    check_window(ra::nth_value("id"_c, 3), "NULL; 6; NULL; 6; NULL; 6");
}

TEST_CASE("an aggregate sees its frame, which by default ends with the last row that ties") {
    check_window(ra::sum("units"_c), "40; 30; 5; 30; 30; 30");
    check_window(ra::max("units"_c).over(ra::rows(-1, -1)), "30; 5; NULL; 20; NULL; 5");
    check_window(ra::count().over(ra::range(-1, 1)), "1; 3; 3; 1; 1; 3");
    check_window(ra::sum("id"_c).over(ra::groups(0, ra::unbounded).without_ties()), "1; 6; 15; 4; 6; 10");
    check_window(ra::count("units"_c).distinct().filter("id"_c > 1), "1; 2; 1; 2; 1; 2");
    check_window(ra::median("units"_c).over(ra::rows(-1, 1)), "20.0; 5.0; 5.0; 20.0; 20.0; 12.5");
}

TEST_CASE("a window adds an attribute for each call") {
    // [window]
    auto const history = ra::window(sales(), ra::by("shop"_c), ra::order("day"_c), ra::sum("units"_c).as("so_far"_c),
                                    ra::avg("units"_c).over(ra::rows(-1, 0)).as("of_last_two"_c));
    // [/window]
    CHECK(listed(history | views::limit(2)) == "1 b 4 10 40 20.0; 2 a 2 5 30 5.0");
}

TEST_CASE("a frame of dates takes durations") {
    using std::chrono::days;
    struct visit {
        std::chrono::sys_days on;
    };
    std::vector<visit> const visits{
        {std::chrono::sys_days(days(9))}, {std::chrono::sys_days(days(1))}, {std::chrono::sys_days(days(7))}};
    CHECK(listed(visits | views::window(ra::order("on"_c), ra::count().over(ra::range(-days(6), days(0))).as("n"_c))
                 | views::project_all("n"_c))
          == "2; 1; 2");
}

TEST_CASE("top gives the first rows of each group, and the earlier of two that tie") {
    auto const best = [](int count) {
        return [=](auto rows) {
            return std::move(rows) | views::top(count, ra::by("shop"_c), ra::desc("units"_c))
                   | views::project_all("id"_c);
        };
    };
    check_both(best(2), "5; 1; 6; 2");
    check_both(best(0), "");
    CHECK_THROWS_AS(ra::top(sales(), -1, ra::by(), "id"_c), ra::error);
}

TEST_CASE("a maintained top stays what a fresh one would be") {
    ra::keyed_relation<sale, ra::key<"id">> all;
    auto const best = all | views::top(2, ra::by("shop"_c), "day"_c, "id"_c) | views::order_by("id"_c);
    auto const current = ra::maintain(best);
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    auto const below = [&](unsigned end) { return static_cast<int>(random() % end); };
    for (int step = 0; step < 400; ++step) {
        int const id = below(25);
        if (all.contains(id)) {
            all.erase(id);
        } else {
            all.insert({id, std::to_string(below(4)), below(5), {}});
        }
        REQUIRE(listed(current) == listed(best));
    }
    CHECK(current.size() > 2);
}

TEST_CASE("an as-of join takes the nearest match that passes its other conditions") {
    auto const check = [](auto join, auto const& condition, std::string const& expected) {
        auto const shown = views::project_all("id"_c, "cents"_c);
        CHECK(listed(join(sales(), prices(), "shop"_c == "seller"_c && condition) | shown) == expected);
        CHECK(listed_table(ra::materialize(
                  join(ra::table(sales()), ra::table(prices()), "shop"_c == "seller"_c && condition) | shown))
              == expected);
    };
    check(views::asof_join, "day"_c >= "since"_c, "1 50; 2 95; 3 80; 4 95; 6 95");
    check(views::asof_left_join, "day"_c < "since"_c, "1 NULL; 2 NULL; 3 90; 4 NULL; 5 50; 6 NULL");
    check(views::asof_join, "since"_c <= "day"_c && "cents"_c != "id"_c + 93, "1 50; 2 90; 3 80; 4 95; 6 95");
}

TEST_CASE("grouping sets give the rows of each grouping, with NULL for the keys that it lacks") {
    check_both(
        [](auto rows) {
            return std::move(rows)
                   | views::group_by(ra::rollup("shop"_c), ra::count().as("n"_c), ra::grouping("shop"_c).as("level"_c));
        },
        "b 2 0; a 4 0; NULL 6 1");
    CHECK(ra::group_by(sales(), ra::cube("shop"_c, "day"_c), ra::count().as("n"_c)).size() == 5 + 2 + 4 + 1);
    CHECK(listed(
              views::group_by(std::vector<sale>(), ra::grouping_sets(ra::by("day"_c), ra::by()), ra::count().as("n"_c)))
          == "NULL 0");
}

TEST_CASE("aggregates of two operands, and those with an order of their own") {
    check_both(
        [](auto rows) {
            return std::move(rows)
                   | views::group_by(ra::by("shop"_c), ra::arg_max("id"_c, "units"_c).as("best"_c),
                                     ra::quantile_disc("day"_c, 0.5).as("middle"_c),
                                     ra::covar_pop("id"_c, "day"_c).filter("id"_c != 4 && "id"_c != 6).as("spread"_c),
                                     ra::bool_and("day"_c < 5).as("early"_c));
        },
        "b 5 1 -3.0 true; a 6 2 -0.25 false");
    check_both(
        [](auto rows) {
            return std::move(rows)
                   | views::group_by(ra::by(),
                                     ra::string_agg("shop"_c, "").order_by("day"_c, ra::desc("id"_c)).as("shops"_c));
        },
        "baaaba");
}

TEST_CASE("unnest undoes collect") {
    auto const lists =
        ra::group_by(sales(), ra::by("shop"_c), ra::collect("id"_c).order_by(ra::desc("id"_c)).as("ids"_c));
    CHECK(listed(views::unnest(lists, "ids"_c.as("id"_c))) == "b 5; b 1; a 6; a 4; a 3; a 2");
}

TEST_CASE("SQL gives the same ordered results at both times") {
    check_sql<"SELECT lag(units) OVER w AS a, sum(units) OVER (w ROWS 1 PRECEDING) AS b FROM sales "
              "WINDOW w AS (PARTITION BY shop ORDER BY day)">("30 40; 5 10; NULL 5; 20 20; NULL 30; 5 25");
    check_sql<
        "SELECT id, n FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY day DESC) AS n FROM sales) AS s "
        "WHERE n <= 2 AND id > 1">("2 2; 4 1; 5 2");
    check_sql<"SELECT shop, rank() OVER (ORDER BY sum(units) DESC) AS place FROM sales GROUP BY ROLLUP (shop)">(
        "b 2; a 3; NULL 1");
    check_sql<"SELECT id, cents FROM sales ASOF LEFT JOIN prices ON shop = seller AND day > since "
              "WHERE (day, id) < (2, 6)">("2 80; 3 80; 5 NULL");
}
