// Decimals in typed relations, in compile-time SQL, and between those and run-time tables.

#include "support/catch.hpp"

#include <relalg/database.hpp>
#include <relalg/sql.hpp>

#include <cstdint>
#include <limits>
#include <sstream>
#include <string>

namespace {

namespace ra = relalg;
using namespace ra::literals;
using ra::attr;

using lines = ra::bag<attr<"item", std::string>, attr<"count", int>, attr<"price", ra::decimal>>;

lines some_lines() {
    std::istringstream text("item,count,price\npen,3,1.10\nink,-1,$3.3\npad,1,0.20\n");
    return ra::read_csv<lines>(text);
}

template <class Rows>
std::string as_csv(Rows const& rows) {
    std::ostringstream out;
    ra::write_csv(out, rows);
    return out.str().substr(out.str().find('\n') + 1);
}

}  // namespace

TEST_CASE("typed operators are exact on decimals") {
    lines const bill = some_lines();
    // [decimal]
    auto const total = ra::group_by(bill, ra::by(), ra::sum("count"_c * "price"_c).as("total"_c));
    auto const dear = ra::restrict(bill, "price"_c >= ra::decimal("1.10"));
    // [/decimal]
    CHECK(as_csv(total) == "0.20\n");
    CHECK(as_csv(ra::order_by(dear, ra::desc("price"_c))) == "ink,-1,3.3\npen,3,1.10\n");
    CHECK(as_csv(ra::project(dear, ("price"_c / 2).as("half"_c))) == "0.55\n1.65\n");

    ra::relation<attr<"price", ra::decimal>> const prices{{ra::decimal("3.30")}, {ra::decimal("3.3")}, {1}};
    CHECK(prices.size() == 2);
    CHECK(ra::join(bill, prices).size() == 1);
    CHECK(ra::join(bill, ra::rename(prices, "price"_c.as("n"_c)), "count"_c == "n"_c).size() == 1);
}

TEST_CASE("SQL gives the same decimals at compile time and at run time") {
    constexpr ra::fixed_string query =
        "SELECT item, CAST(count * price * 1.075 AS DECIMAL(6, 2)), TRY_CAST(item AS DECIMAL) "
        "FROM bill WHERE price IN (1.1, 3.30, '7') ORDER BY price";
    lines const bill = some_lines();
    ra::database db;
    db.add("bill", bill);
    CHECK(as_csv(ra::sql<query>(ra::arg<"bill">(bill))) == "pen,3.55,\nink,-3.55,\n");
    CHECK(as_csv(db.query(query.view())) == "pen,3.55,\nink,-3.55,\n");
}

TEST_CASE("a constant double is exact beside a decimal, on every path") {
    lines const bill{{"pump", 3, ra::decimal("45.50")}};
    auto const check = [&](auto const& computed, std::string const& expected) {
        CHECK(as_csv(ra::project(bill, computed.as("x"_c))) == expected + "\n");
        CHECK(as_csv(ra::project(ra::table(bill), computed.as("x"_c))) == expected + "\n");
    };
    check(ra::fn<"round">("price"_c * 1.19, 2), "54.15");
    check(ra::fn<"round">("count"_c * 1.19 * "price"_c, 2), "162.44");
    check(ra::fn<"round">(ra::when("count"_c > 2, 1.19).otherwise(1.07) * "price"_c, 2), "54.15");
    check(ra::coalesce("price"_c, 0.25) - 45.39, "0.11");
    check(ra::fn<"double">("price"_c) * 1.19, "54.144999999999996");
    check(ra::fn<"decimal">("price"_c / 4, 10, 2), "11.38");

    constexpr ra::fixed_string query = "SELECT round(price * :rate, 2) FROM bill WHERE price < :most";
    auto const rate = ra::arg<"rate">(1.19);
    auto const most = ra::arg<"most">(std::numeric_limits<double>::infinity());
    ra::database db;
    db.add("bill", bill);
    CHECK(as_csv(ra::sql<query>(ra::arg<"bill">(bill), rate, most)) == "54.15\n");
    CHECK(as_csv(db.query(query.view(), rate, most)) == "54.15\n");
}

TEST_CASE("a table's decimals are given and read exactly, or as doubles") {
    ra::table const rows({{"x", ra::decimal_type(5, 2)}}, {{ra::decimal("1.5")}, {std::int64_t{2}}, {0.25}});
    CHECK(as_csv(rows) == "1.50\n2.00\n0.25\n");
    CHECK(rows[0]["x"] == ra::value(ra::decimal("1.5")));
    CHECK(rows[2].get<double>("x") == 0.25);
    CHECK(rows == ra::table({{"x", ra::data_type::real}}, {{1.5}, {2.0}, {0.25}}));
    CHECK(rows != ra::table({{"x", ra::decimal_type(30, 3)}}, {{1.501}, {2.0}, {0.25}}));
    CHECK_THROWS_AS(ra::table({{"x", ra::decimal_type(5, 2)}}, {{ra::decimal("1.005")}}), ra::error);

    ra::database db;
    db.add("t", rows);
    db.add_function("half", [](double x) { return x / 2; });
    db.add_function("twice", [](ra::decimal x) { return x + x; });
    CHECK(as_csv(db.query("SELECT half(x), twice(x) FROM t WHERE x = ?", ra::decimal("1.500"))) == "0.75,3\n");
    CHECK(as_csv(ra::restrict(rows, ra::col("x") * 4 == 1)) == "0.25\n");
}

TEST_CASE("a column with no value takes the first type that it is given") {
    std::istringstream text("id,credit\n1,\n");
    ra::database db;
    db.add("t", ra::read_csv(text));
    CHECK(db.query("SELECT id FROM t WHERE credit > 1 OR credit LIKE 'a%'").empty());
    CHECK_THROWS_AS(db.execute("INSERT INTO t VALUES (1 / 0, 'a')"), ra::error);
    CHECK(db.execute("INSERT INTO t VALUES (2, 5)") == 1);
    CHECK(as_csv(db.query("SELECT sum(credit) FROM t")) == "5\n");
}

TEST_CASE("a column that its file does not settle can be matched, but not ordered") {
    std::istringstream text("id,day\n1,01/02/2024\n2,02/01/2024\n");
    ra::table const rows = ra::read_csv(text);
    ra::database db;
    db.add("t", rows);
    CHECK(db.query("SELECT day, count(*) FROM t WHERE day = '01/02/2024' GROUP BY day").size() == 1);
    CHECK_THROWS_WITH(db.query("SELECT max(day) FROM t"), Catch::Matchers::ContainsSubstring("--date-order"));
    CHECK_THROWS_WITH(ra::order_by(rows, "day"_c), Catch::Matchers::ContainsSubstring("\"day\" cannot be sorted"));
}
