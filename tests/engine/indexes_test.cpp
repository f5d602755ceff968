// Run-time tables that change in place, and are read through their indexes.
#include "oracle/dice.hpp"
#include "oracle/sqlite_peer.hpp"
#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <string>

namespace {

using Catch::Matchers::ContainsSubstring;
using relalg::test::sql_outcome;
using relalg::test::sql_session;
namespace oracle = relalg::test::oracle;

constexpr char const* tables = R"(
    CREATE TABLE port (code TEXT PRIMARY KEY NOT NULL, depth DOUBLE);
    CREATE TABLE ship (id INT PRIMARY KEY NOT NULL, name TEXT UNIQUE, port TEXT REFERENCES port, crew INT, fee DECIMAL(9, 2));
    CREATE INDEX by_crew ON ship (crew, fee);
    CREATE INDEX by_depth ON port (depth))";

/// `#` becomes a number below 600, `@` one below 30, and `$` one of those or NULL.
std::string filled_in(std::string_view pattern, oracle::dice& rolled) {
    std::string text;
    for (char const c : pattern) {
        bool const is_null = c == '$' && rolled.one_in(5);
        text += is_null                ? "NULL"
                : c == '#'             ? std::to_string(rolled.below(600))
                : c == '@' || c == '$' ? std::to_string(rolled.below(30))
                                       : std::string(1, c);
    }
    return text;
}

std::string random_change(oracle::dice& rolled) {
    return filled_in(
        rolled.pick<char const*>(
            {"INSERT INTO port VALUES ('harbour @', $)",
             "INSERT INTO ship VALUES (#, 'the ship ##', 'harbour @', $, $ + 0.75), (#, NULL, NULL, $, @.25)",
             "INSERT INTO ship VALUES (#, 'the ship #', NULL, $, $ + 0.25)",
             "UPDATE ship SET name = 'renamed ##', crew = $ WHERE id = #",
             "UPDATE ship SET name = name || 'x', fee = fee + 1 WHERE crew = @",
             "UPDATE ship SET id = #, port = 'harbour @' WHERE id = #",
             "UPDATE port SET code = 'harbour @', depth = $ WHERE code = 'harbour @'",
             "DELETE FROM port WHERE depth = @", "DELETE FROM ship WHERE id IN (#, #)"}),
        rolled);
}

std::string random_query(oracle::dice& rolled) {
    return filled_in(rolled.pick<char const*>({"SELECT * FROM ship WHERE id IN (#, #, #) OR name = 'the ship #'",
                                               "SELECT * FROM ship WHERE id > # AND id <= #.5",
                                               "SELECT * FROM ship WHERE crew = $ AND fee < @",
                                               "SELECT * FROM ship WHERE crew IN (@, @) AND fee >= @.25",
                                               "SELECT * FROM ship WHERE name >= 'the ship #' AND name < 'the ship #'",
                                               "SELECT * FROM port JOIN ship ON port = code WHERE depth = @",
                                               "SELECT * FROM ship a LEFT JOIN ship b ON b.id = a.crew WHERE a.id = #",
                                               "SELECT port, count(*), max(name), min(id) FROM ship GROUP BY port"}),
                     rolled);
}

TEST_CASE("random changes and look-ups agree with SQLite, and leave a copy as it was") {
    oracle::dice rolled(1);
    sql_session ours;
    ours.in_chunks(64, 2);
    oracle::sqlite_peer theirs;
    REQUIRE(ours.run(tables).error.empty());
    REQUIRE(theirs.run(std::string("PRAGMA foreign_keys = ON;") + tables).error.empty());
    sql_session copy;
    std::string copied = copy.contents();
    for (int step = 1; step <= 4000; ++step) {
        std::string const change = step % 1500 == 0 ? "DELETE FROM ship WHERE id % 3 = 0" : random_change(rolled);
        std::string const query = random_query(rolled);
        CAPTURE(step, change, query);
        REQUIRE(ours.run(change).error.empty() == theirs.run(change).error.empty());
        REQUIRE(oracle::comparable(ours.run(query).rows, false) == oracle::comparable(theirs.run(query).rows, false));
        if (step % 200 == 0) {
            REQUIRE(copy.contents() == copied);
            copy.assign(ours);
            copied = copy.contents();
        }
    }
    CHECK(ours.run("SELECT 1 FROM ship").rows.size() > std::size_t{3} * 64);  // It spans several chunks.
}

TEST_CASE("a look-up reads only the rows that it finds, also through a join") {
    sql_session session;
    session.in_chunks(64, 1);
    session.run(tables);
    session.run("INSERT INTO ship (id, crew) WITH RECURSIVE n (i) AS (SELECT 0 UNION SELECT i + 1 FROM n WHERE i < "
                "999) SELECT i, i / 2 FROM n");
    auto const plan_of = [&](std::string const& query) {
        std::string lines;
        for (auto const& row : session.run(query).rows) {
            lines += row[0] + '\n';
        }
        return lines;
    };
    CHECK_THAT(plan_of("EXPLAIN SELECT * FROM ship WHERE crew = 7"), ContainsSubstring("ship by index(crew)"));
    CHECK_THAT(plan_of("EXPLAIN SELECT * FROM ship WHERE crew > 7"), !ContainsSubstring("index"));
    CHECK_THAT(plan_of("EXPLAIN ANALYZE SELECT * FROM ship a JOIN ship b ON a.id = b.crew WHERE a.id = 7"),
               ContainsSubstring("ship AS b  (2 rows"));
    session.run("DROP INDEX by_crew");
    CHECK_THAT(plan_of("EXPLAIN SELECT * FROM ship WHERE crew = 7"), !ContainsSubstring("index"));
}

TEST_CASE("no condition sees a deleted row, and rows keep their order") {
    sql_session session;
    session.run("CREATE TABLE t (n INTEGER PRIMARY KEY); INSERT INTO t VALUES (5), (0), (4), (3), (2), (1); DELETE "
                "FROM t WHERE n = 0");
    session.run("UPDATE t SET n = 6 - n");
    sql_outcome const found = session.run("SELECT n FROM t WHERE 60 / n > 15");
    CHECK(found.rows == std::vector<relalg::test::text_row>{{"1"}, {"2"}, {"3"}});
}

}  // namespace
