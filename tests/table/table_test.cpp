// Run-time tables from C++, and the agreement of all the paths. One file, since each that runs a plan compiles the
// engine.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"

#include <relalg/database.hpp>
#include <relalg/sql.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using namespace relalg::test;
using Catch::Matchers::ContainsSubstring;

using maybe = std::optional<int>;
using left_rows = ra::bag<ra::attr<"a", maybe>, ra::attr<"k", maybe>>;
using right_rows = ra::bag<ra::attr<"k", maybe>, ra::attr<"b", maybe>>;

template <class Rows>
Rows random_bag(std::mt19937& random) {
    auto const cell = [&] { return random() % 5 == 0 ? maybe() : maybe(static_cast<int>(random() % 3)); };
    Rows rows;
    for (auto count = random() % 7; count > 0; --count) {
        rows.insert({cell(), cell()});
    }
    return rows;
}

/// The operators must give the same rows in the same order on both kinds of relation, and SQL the same bag.
template <ra::fixed_string Query, class Operators>
void check_all_paths(Operators const& operators) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(Query.view(), seed);
        std::mt19937 random(seed);
        auto const l = random_bag<left_rows>(random);
        auto const r = random_bag<right_rows>(random);
        ra::database db;
        db.add("l", l);
        db.add("r", r);

        ra::table const typed(operators(l, r));
        REQUIRE(printed(operators(ra::table(l), ra::table(r))) == printed(typed));
        REQUIRE(db.query(Query.view()) == typed);
        REQUIRE(ra::table(ra::sql<Query>(ra::arg<"l">(l), ra::arg<"r">(r))) == typed);
    }
}

TEST_CASE("compile-time SQL, run-time SQL and the operators agree") {
    check_all_paths<"SELECT DISTINCT a, coalesce(k, 9) * 2 AS twice FROM l WHERE a <> 1 OR k IS NULL">(
        [](auto const& l, auto const&) {
            return l | views::restrict("a"_c != 1 || "k"_c.is_null())
                   | views::project("a"_c, (ra::coalesce("k"_c, 9) * 2).as("twice"_c));
        });
    check_all_paths<"SELECT * FROM l NATURAL FULL JOIN r">(
        [](auto const& l, auto const& r) { return views::full_join(l, r); });
    check_all_paths<"SELECT a, count(b) AS n, sum(r.k) AS total FROM l LEFT JOIN r ON l.k = r.k AND a <= b "
                    "GROUP BY a ORDER BY n DESC, a LIMIT 2">([](auto const& l, auto const& r) {
        return views::qualify(l, "l"_c)
               | views::left_join(views::qualify(r, "r"_c), "l.k"_c == "r.k"_c && "a"_c <= "b"_c)
               | views::group_by(ra::by("a"_c), ra::count("b"_c).as("n"_c), ra::sum("r.k"_c).as("total"_c))
               | views::order_by(ra::desc("n"_c), "a"_c) | views::limit(2);
    });
    check_all_paths<"SELECT * FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k)">(
        [](auto const& l, auto const& r) { return views::anti_join(l, r); });
    check_all_paths<
        "SELECT a, k FROM l UNION SELECT b, k FROM r EXCEPT SELECT a, k FROM l INTERSECT SELECT b, k FROM r">(
        [](auto const& l, auto const& r) {
            auto const other = views::rename(r, "b"_c.as("a"_c));
            return views::difference(views::union_(l, other), views::intersect(l, other));
        });
    check_all_paths<"SELECT a FROM l EXCEPT SELECT a FROM (SELECT a, r.k FROM l, r EXCEPT SELECT * FROM l) missing">(
        [](auto const& l, auto const& r) { return views::divide(l, views::project(r, "k"_c)); });
}

template <class Action>
std::string message_of(Action const& action) {
    try {
        action();
    } catch (ra::error const& failure) {
        return failure.what();
    }
    return "no failure";
}

TEST_CASE("a strict left join gives the same rows, or the same error, on both kinds of relation") {
    auto const outcome = [](auto const& rows) {
        std::string text;
        std::string const failure = message_of([&] { text = printed(ra::table(ra::materialize(rows))); });
        return text + failure;
    };
    auto const natural = [](auto const& l, auto const& r) { return views::strict_left_join(l, r); };
    auto const conditional = [](auto const& l, auto const& r) {
        return views::strict_left_join(l, views::rename(r, "k"_c.as("j"_c)), "k"_c == "j"_c && "a"_c == "b"_c)
               | views::restrict("a"_c > 0);
    };
    left_rows const l{{0, 1}, {1, 2}, {0, 1}};
    right_rows const r = GENERATE(right_rows{{2, 1}, {1, 0}, {{}, 0}}, right_rows{{1, 0}, {2, 1}, {2, 1}},
                                  right_rows{{1, 0}, {2, 0}}, right_rows{{2, 1}}, right_rows{});
    CHECK(outcome(natural(ra::table(l), ra::table(r))) == outcome(natural(l, r)));
    CHECK(outcome(conditional(ra::table(l), ra::table(r))) == outcome(conditional(l, r)));
    CHECK_THAT(outcome(conditional(l, right_rows{{1, 0}})), ContainsSubstring("the key 2, 1 has none"));
    CHECK_THAT(outcome(natural(ra::table(left_rows{{1, {}}}), r)), ContainsSubstring("the key NULL has none"));
}

TEST_CASE("operators on a table take names at run time, lambdas and users' aggregates") {
    ra::table const staff(some_staff());
    auto const is_short = [](ra::table_row const& row) { return row.get<std::string>("name").size() == 2; };
    auto const append = [](std::string const& all, std::string_view name) { return all + std::string(name); };
    auto const rows = staff | views::restrict(ra::col("pay").between(55, 90) && is_short)
                      | views::extend((ra::col("team") * 10).as("code"))
                      | views::right_join(some_teams(), ra::col("team") == "id"_c)
                      | views::group_by(ra::by(ra::col("title"), "code"_c),
                                        ra::aggregate("name"_c, std::string(">"), append).as("all"));
    ra::table const expected(
        {{"all", ra::data_type::text}, {"title", ra::data_type::text}, {"code", ra::data_type::integer}},
        {{">Bo", "Core", 10}, {">Cy", "Docs", 20}, {">", "Ops", {}}});
    CHECK(ra::materialize(rows) == expected);
    CHECK(ra::union_all(rows, expected).size() == 6);
    CHECK(ra::product(staff, some_teams()).size() == 12);
    CHECK(ra::explain(staff | views::restrict("pay"_c > 70) | views::project(ra::col("name")))
          == "π[name](σ[pay > 70](relation(name, team, pay)))");
}

TEST_CASE("a view of a table is checked when it is made") {
    ra::table const staff(some_staff());
    CHECK(message_of([&] { views::project(staff, ra::col("nmae")); })
          == R"(no such column "nmae"; did you mean "name"?)");
    CHECK_THAT(message_of([&] { views::restrict(staff, "name"_c > 1); }),
               ContainsSubstring("type mismatch at \"name\""));
    CHECK_THAT(message_of([&] { views::product(staff, staff); }), ContainsSubstring("two columns named \"name\""));
    CHECK_THAT(message_of([&] { views::union_(staff, some_teams()); }), ContainsSubstring("only one side has \"id\""));
    CHECK_THAT(message_of([&] { views::project(staff, "pay"_c + 1); }), ContainsSubstring("needs a name"));
    CHECK_THAT(message_of([&] { views::extend(staff, ra::count().as("n")); }),
               ContainsSubstring("\"n\" is out of place"));
}

TEST_CASE("a table is read by row, or into a container") {
    ra::database db;
    db.add("teams", some_teams());
    ra::table const rows = db.query("SELECT title, nullif(id, 3) AS ID FROM teams");
    CHECK(rows[0]["title"] == ra::value("Core"));
    CHECK(rows[1].get<double>(1) == 2.0);
    CHECK(rows[2].get<maybe>("id"_c) == std::nullopt);
    CHECK(ra::to<std::map<std::string, maybe>>(rows).at("Docs") == 2);
    CHECK(ra::to<std::vector<team>>(views::limit(rows, 2)).back().title == "Docs");
    CHECK_THAT(message_of([&] { ra::to<std::vector<team>>(rows); }), ContainsSubstring("\"ID\" has a NULL"));
    CHECK_THAT(message_of([&] { return rows[0].get<int>("title"); }), ContainsSubstring("is text"));
    CHECK_THAT(message_of([&] { return rows[3]; }), ContainsSubstring("no row 3"));
    CHECK(rows != db.query("SELECT title, id AS ID FROM teams"));
}

TEST_CASE("parameters stay values, and must all be given") {
    ra::database db;
    CHECK(db.execute("CREATE TABLE notes(id INT PRIMARY KEY, body TEXT, due DATE); INSERT INTO notes VALUES (?, ?, ?)",
                     1, "'); DROP TABLE notes; --", "2024-02-29")
          == 1);
    ra::prepared_statement const add = db.prepare("INSERT INTO notes(id, body) VALUES (:id, ?)");
    add.execute(std::nullopt, ra::arg<"id">(2));
    add.execute(ra::parameters{{"third"}, {{"id", 3}}});
    CHECK(db.query("SELECT id FROM notes WHERE due < ? OR body IS NULL", "2025-01-01").size() == 2);
    CHECK_THAT(message_of([&] { add.execute("fourth"); }), ContainsSubstring("parameter :id"));
    CHECK_THAT(message_of([&] { db.query("SELECT ?", 1, 2); }), ContainsSubstring("too many"));
    CHECK_THAT(message_of([&] { db.query("DELETE FROM notes"); }), ContainsSubstring("execute"));
    CHECK(db.query("SELECT * FROM notes").size() == 3);
}

TEST_CASE("a user's function sees NULL only through an optional") {
    ra::database db;
    db.add_function("twice", [](int number) { return 2 * number; });
    db.add_function("twice", [](std::string const& text) { return text + text; });
    db.add_function("or_zero", [](maybe number) { return number.value_or(0); });
    ra::table_row const row = db.query("SELECT twice(4), TWICE('ab'), twice(NULL), or_zero(NULL)")[0];
    CHECK(std::vector{row[0], row[1], row[2], row[3]} == std::vector<ra::value>{8, "abab", {}, 0});
    CHECK_THAT(message_of([&] { db.query("SELECT twice(1.5)"); }), ContainsSubstring("does not take (double)"));
}

TEST_CASE("results and copies of a database do not change with it") {
    ra::table const teams(some_teams());
    ra::database db;
    db.add("teams", teams);
    db.execute("CREATE UNIQUE INDEX ids ON teams(id); INSERT INTO teams VALUES (4, 'Web')");
    ra::database copy = db;
    db.execute("INSERT INTO teams VALUES (5, 'Data')");
    CHECK(copy.execute("INSERT INTO teams VALUES (5, 'Sales'), (6, 'Legal')") == 2);
    CHECK(teams.size() == 3);
    CHECK(db.query("SELECT * FROM teams").size() == 5);
    CHECK(db.schema("TEAMS")
          == "CREATE TABLE teams (id INTEGER, title TEXT);\nCREATE UNIQUE INDEX ids ON teams(id);\n");
}

TEST_CASE("options warn, cancel and limit memory") {
    std::atomic<bool> cancel = false;
    std::string warning;
    ra::database db(
        {.on_warning = [&](std::string_view text) { warning = text; }, .cancel = &cancel, .memory_limit = 10'000});
    CHECK(db.query(R"(SELECT "Eiger")")[0][0] == ra::value("Eiger"));
    CHECK_THAT(warning, ContainsSubstring("\"Eiger\" is not a column"));

    std::string const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
    CHECK_THAT(message_of([&] { db.query(endless + "SELECT i FROM n"); }), ContainsSubstring("memory"));
    db.add_function("stop_at", [&](int row) { return cancel = row == 50; });
    CHECK_THAT(message_of([&] { db.query(endless + "SELECT max(stop_at(i)) FROM n"); }),
               ContainsSubstring("cancelled"));
}

}  // namespace

TEST_CASE("a time limit or a stop token ends a query, and leaves the database usable") {
    relalg::database db({.time_limit = std::chrono::milliseconds(1)});
    auto const failure_of_endless_query = [&] {
        try {
            db.query("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
        } catch (relalg::error const& failure) {
            return std::string(failure.what());
        }
        return std::string();
    };
    CHECK(failure_of_endless_query() == "the query needs more time than its limit allows");

    std::stop_source stopper;
    db.options() = {.stop_token = stopper.get_token()};
    std::jthread const other([&] { stopper.request_stop(); });
    CHECK(failure_of_endless_query() == "the query was cancelled");
    CHECK_THAT(message_of([&] { db.query("EXPLAIN SELECT 1 + 1"); }), ContainsSubstring("cancelled"));

    db.options() = {};
    CHECK(db.query("SELECT 1").size() == 1);
}

TEST_CASE("the columns of wide tables pair by name, whatever their order and qualifiers") {
    std::vector<relalg::table_column> columns;
    std::vector<relalg::value> row;
    for (std::int64_t i = 0; i < 2000; ++i) {
        columns.push_back({"c" + std::to_string(i), relalg::data_type::integer});
        row.emplace_back(i);
    }
    relalg::table const forward(columns, {row});
    std::ranges::reverse(columns);
    std::ranges::reverse(row);
    relalg::table const backward = relalg::qualify(relalg::table(columns, {row}), relalg::col("b"));

    CHECK(relalg::union_(forward, backward) == forward);
    CHECK(relalg::join(backward, forward) == forward);
    CHECK(relalg::product(forward, backward).columns().size() == 4000);
    CHECK_THAT(message_of([&] { relalg::product(backward, backward); }),
               ContainsSubstring("two columns named \"b.c1999\""));
}

TEST_CASE("a table takes no value that it would change") {
    using relalg::data_type;
    relalg::database db;
    std::chrono::sys_time<std::chrono::nanoseconds> const fine(std::chrono::nanoseconds(1));
    relalg::bag<relalg::attr<"at", std::remove_const_t<decltype(fine)>>> const ticks{{fine}};
    CHECK_THAT(message_of([&] { db.add("ticks", ticks); }), ContainsSubstring("floor"));
    CHECK_THAT(message_of([&] { db.query("SELECT ?", fine); }), ContainsSubstring("floor"));
    CHECK_THAT(message_of([&] { db.query("SELECT ?", ~std::uint64_t{0}); }), ContainsSubstring("overflow"));
    CHECK_THAT(message_of([&] { db.query("SELECT ?", std::chrono::year(2023) / 2 / 30); }),
               ContainsSubstring("calendar"));
    CHECK_THAT(message_of([] {
                   relalg::table({{"x", data_type::real}}, {{(std::int64_t{1} << 53U) + 1}});
               }),
               ContainsSubstring("digits"));

    char const* const nothing = nullptr;
    db.add_function("nothing", [=] { return nothing; });
    CHECK(db.query("SELECT ? IS NULL AND nothing() IS NULL", nothing)[0].get<bool>(0));
}

TEST_CASE("a natural join of tables that share no name is an error") {
    relalg::table const left({{"a", relalg::data_type::integer}}, {});
    relalg::table const right({{"b", relalg::data_type::integer}}, {});
    CHECK_THAT(message_of([&] { relalg::join(left, right); }), ContainsSubstring("product"));
    CHECK_THAT(message_of([&] { relalg::semi_join(left, right); }), ContainsSubstring("product"));
}
