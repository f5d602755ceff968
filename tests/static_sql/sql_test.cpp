// What is particular to `sql<"…">`: its arguments, result types and names, and the views that it makes.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "support/wide.hpp"

#include <relalg/sql.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

namespace {

namespace ra = relalg;
using namespace relalg::literals;
using namespace relalg::test;

TEST_CASE("a query is a live view, with the operators' result types") {
    people staff = some_staff();
    auto const totals = ra::sql<"select TEAM, count(*) n, max(name), sum(pay) * :months AS cost FROM Staff GROUP BY 1">(
        ra::arg<"months">(2), ra::arg<"staff">(staff));
    using expected = ra::bag<ra::attr<"team", int>, ra::attr<"n", std::int64_t>, ra::attr<"max(name)", std::string>,
                             ra::attr<"cost", double>>;
    static_assert(std::is_same_v<decltype(ra::materialize(totals)), expected>);

    staff.erase({"Di", 9, 50.0});
    CHECK(listed(totals) == "1 2 Bo 300.0; 2 1 Cy 150.0");
    CHECK(listed(totals | ra::views::restrict("n"_c == 1)) == "2 1 Cy 150.0");
}

TEST_CASE("conditions are pushed down, and a comma list becomes joins and no product") {
    auto const rows = ra::sql<R"(
        SELECT a.name, b.name
        FROM staff a, staff b, teams t
        WHERE a.team = t.id AND t.id = b.team AND a.pay < b.pay AND t.title <> :skipped)">(
        ra::arg<"staff">(some_staff()), ra::arg<"teams">(some_teams()), ra::arg<"skipped">("x' OR '1"));
    CHECK(ra::explain(rows)
          == "π_all[a.name, b.name]((staff AS a ⋈[a.team = t.id] σ[t.title <> 'x'' OR ''1'](teams AS t))"
             " ⋈[a.pay < b.pay AND t.id = b.team] staff AS b)");
    CHECK(printed(*rows.begin()) == "(a.name: Bo, b.name: Ada)");
}

TEST_CASE("a join in brackets is stored as it is written") {
    auto const rows =
        ra::sql<"SELECT a.name FROM staff a JOIN (teams t JOIN staff b ON t.id = b.team) ON a.team = t.id">(
            ra::arg<"staff">(some_staff()), ra::arg<"teams">(some_teams()));
    CHECK(ra::explain(rows) == "π_all[a.name](staff AS a ⋈[a.team = t.id] (teams AS t ⋈[t.id = b.team] staff AS b))");
}

TEST_CASE("a constant that fails does so only when a row reaches it") {
    auto const query = [](int least, int divisor) {
        return ra::sql<"SELECT id FROM teams WHERE id >= :least AND id BETWEEN 3 AND 6 / :divisor">(
            ra::arg<"teams">(some_teams()), ra::arg<"least">(least), ra::arg<"divisor">(divisor));
    };
    CHECK(listed(query(1, 2)) == "3");
    CHECK(listed(query(4, 0)).empty());
    auto const failing = query(1, 0);
    CHECK_THROWS_WITH(listed(failing), Catch::Matchers::ContainsSubstring("by zero"));
}

TEST_CASE("a subquery may read a query two levels out") {
    auto const outearn_docs = ra::sql<R"(
        SELECT title FROM teams t
        WHERE NOT EXISTS (SELECT 1 FROM staff d WHERE d.team = 2
                          AND NOT EXISTS (SELECT 1 FROM staff s WHERE s.team = t.id AND s.pay > d.pay)))">(
        ra::arg<"staff">(some_staff()), ra::arg<"teams">(some_teams()));
    CHECK(listed(outearn_docs) == "Core");
}

TEST_CASE("repeated names are told apart, however wide the result") {
    auto const teams = ra::arg<"teams">(some_teams());
    auto const repeated = ra::sql<"SELECT id, id, id + 1 AS id_2 FROM teams">(teams);
    CHECK(printed(*repeated.begin()) == "(id: 1, id_3: 1, id_2: 2)");

    using pairs = decltype(ra::sql<"SELECT * FROM t a, t b">(ra::arg<"t">(wide_relation<70>())));
    static_assert(std::is_same_v<decltype((*pairs().begin())["b.c69"_c]), int>);
}

TEST_CASE("a long query with five joins needs no compiler flag") {
    auto const report = ra::sql<R"(
        WITH paid AS (
            SELECT name, team, pay
            FROM staff
            WHERE pay BETWEEN 1 AND 1e6
        )
        SELECT TOP 5
               upper(t.title) || '!' AS title,
               count(DISTINCT mate.name) AS mates,
               CASE
                   WHEN max(boss.pay) > 80 THEN 'high'
                   WHEN max(boss.pay) > 70 THEN 'middle'
               END AS band,
               coalesce(min(next.title), 'none') AS next_team,
               year(DATE '2024-01-31' + INTERVAL 11 MONTH) AS until
        FROM paid p
        JOIN teams t
          ON t.id = p.team
        JOIN staff mate
          USING (team)
        JOIN staff boss
          ON boss.team = t.id
         AND boss.pay >= mate.pay
        LEFT JOIN teams next
          ON next.id = t.id + 2
        CROSS JOIN (SELECT count(*) AS everyone FROM staff) total
        WHERE p.name NOT LIKE 'Z%'
          AND t.id IN (1, 2, 3)
          AND total.everyone > 0
        GROUP BY t.title
        HAVING sum(p.pay) > 0
        ORDER BY mates DESC, title)">(ra::arg<"staff">(some_staff()), ra::arg<"teams">(some_teams()));
    CHECK(listed(report) == "CORE! 2 high Ops 2024; DOCS! 1 middle none 2024");
}

}  // namespace
