// What the engine does only for large inputs: threads, indexes, sorted searches and coded text. Each is checked against
// a plainer way to the same rows.

#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

namespace {

using Catch::Matchers::ContainsSubstring;
using relalg::test::sql_session;
using relalg::test::text_row;
using text_rows = std::vector<text_row>;

constexpr std::size_t small_chunk = 100;

/// `n` counts from 1 to 6,000. The other columns are scattered by it.
sql_session numbers() {
    sql_session session;
    REQUIRE(session
                .run(R"(CREATE TABLE t AS
                    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 6000)
                    SELECT n, n % 3 AS few, n * 7919 % 101 AS more, n * 7919 % 2999 * 1000003 AS sparse,
                           1.0 / n AS share, NULLIF(n * 31 % 17, 0) AS gappy, 'a long prefix ' || n * 7919 % 5003 AS word
                    FROM counted)")
                .error.empty());
    return session;
}

text_rows rows_of(sql_session& session, std::string const& query) {
    relalg::test::sql_outcome const outcome = session.run(query);
    INFO(query);
    REQUIRE(outcome.error.empty());
    return outcome.rows;
}

text_rows sorted(text_rows rows) {
    std::sort(rows.begin(), rows.end());
    return rows;
}

}  // namespace

TEST_CASE("groups, their order and the last digits of their sums do not depend on the threads") {
    sql_session session = numbers();
    for (std::string const keys : {"few", "more", "sparse", "word", "gappy, few", "n / 4", "n / 4 % 1000"}) {
        INFO(keys);
        std::string const exact = "SELECT min(n), count(*), sum(n), min(word), median(n) FROM t GROUP BY " + keys;
        std::string const rounded = "SELECT sum(share), avg(share), variance(share) FROM t GROUP BY " + keys;
        text_rows const in_one_piece = rows_of(session.in_chunks(1'000'000, 1), exact);
        text_rows const on_one_thread = rows_of(session.in_chunks(small_chunk, 1), rounded);
        for (std::size_t const threads : {2U, 5U}) {
            CHECK(rows_of(session.in_chunks(small_chunk, threads), exact) == in_one_piece);
            CHECK(rows_of(session, rounded) == on_one_thread);
        }
    }
}

TEST_CASE("keys that stop ascending find their earlier groups") {
    sql_session session = numbers();
    CHECK(rows_of(session, "SELECT count(*), min(size), max(size) FROM "
                           "(SELECT count(*) AS size FROM t GROUP BY (n - 1) % 3000) AS sizes")
          == text_rows{{"3000", "2", "2"}});
}

TEST_CASE("an error on any thread fails the statement, and a guard still holds") {
    sql_session session = numbers();
    session.in_chunks(small_chunk, 3);
    for (std::string const grouping : {"few", "sparse"}) {
        CHECK_THAT(session.run("SELECT sum(1 / (n - 4321)) FROM t GROUP BY " + grouping).error,
                   ContainsSubstring("zero"));
    }
    CHECK_THAT(session.run("SELECT 1 / (n - 4321) FROM t ORDER BY word").error, ContainsSubstring("zero"));
    CHECK(rows_of(session, "SELECT count(*) FROM t WHERE word LIKE '%prefix%' AND n <> 4321 AND 1 / (n - 4321) = 1")
          == text_rows{{"1"}});
}

TEST_CASE("a sorted search finds the pairs that trying every pair finds") {
    sql_session session = numbers();
    rows_of(session,
            "CREATE TABLE a AS SELECT * FROM t WHERE n <= 150; CREATE TABLE b AS SELECT * FROM t WHERE n <= 60");
    for (std::string const condition :
         {"a.more < b.more", "a.more BETWEEN b.more - 2 AND b.more + b.gappy", "b.gappy >= a.few AND b.more < a.gappy",
          "a.share <= b.gappy AND a.word > b.word", "a.n > b.n AND a.n < NULLIF(b.n, b.n)"}) {
        for (std::string const kind : {"INNER", "LEFT", "FULL"}) {
            std::string const opaque = "CASE WHEN " + condition + " THEN 1 ELSE 0 END > 0";
            std::string const join = "SELECT a.n, b.n FROM a " + kind + " JOIN b ON ";
            INFO(join << condition);
            CHECK(sorted(rows_of(session, join + condition)) == sorted(rows_of(session, join + opaque)));
        }
    }
}

TEST_CASE("a merge join finds the pairs that a hash join finds") {
    sql_session session = numbers();
    rows_of(session, "CREATE TABLE a AS SELECT n, n / 3 * 1000003 AS k FROM t;"
                     "CREATE TABLE b AS SELECT n, n / 2 * 2000006 AS k FROM t");
    std::string const join = "SELECT a.n, b.n FROM a LEFT JOIN b USING (k)";
    text_rows const hashed = rows_of(session, join);
    CHECK(hashed.size() > 6000);
    CHECK(rows_of(session.in_chunks(small_chunk, 2), join) == hashed);
}

TEST_CASE("a large sort is stable, and orders texts that share a long prefix") {
    sql_session session = numbers();
    text_rows expected = rows_of(session, "SELECT few, word, n FROM t");
    std::stable_sort(expected.begin(), expected.end(),
                     [](text_row const& a, text_row const& b) { return std::tie(b[0], a[1]) < std::tie(a[0], b[1]); });
    CHECK(rows_of(session.in_chunks(small_chunk, 3), "SELECT few, word, n FROM t ORDER BY few DESC, word") == expected);
    expected.resize(7);
    CHECK(rows_of(session, "SELECT few, word, n FROM t ORDER BY few DESC, word LIMIT 7") == expected);
}

TEST_CASE("a column keeps its texts when they outgrow its dictionary") {
    sql_session session = numbers();
    rows_of(session, "CREATE TABLE words AS SELECT n, 'w' || few AS word FROM t;"
                     "INSERT INTO words SELECT n + 6000, word FROM t");
    CHECK(rows_of(session, "SELECT count(DISTINCT word) FROM words") == text_rows{{"5006"}});
    CHECK(rows_of(session, "SELECT word FROM words WHERE n IN (5, 6001)") == text_rows{{"w2"}, {"a long prefix 2916"}});
}

TEST_CASE("EXPLAIN ANALYZE counts each operator's rows, and those that a join's keys drop") {
    sql_session session = numbers();
    rows_of(session, "CREATE TABLE wanted AS SELECT n FROM t WHERE n <= 10");
    std::string plan;
    for (text_row const& line : rows_of(session.in_chunks(small_chunk, 2),
                                        "EXPLAIN ANALYZE SELECT few FROM t JOIN wanted USING (n) GROUP BY few")) {
        plan += line[0] + '\n';
    }
    CHECK_THAT(plan, ContainsSubstring("(3 rows, "));
    CHECK_THAT(plan, ContainsSubstring("wanted  (10 rows, "));
    CHECK_THAT(plan, ContainsSubstring("5990 dropped by join keys"));
    CHECK_THAT(plan, ContainsSubstring(" ms)"));
}

TEST_CASE("a join on an OR of equalities finds each pair once") {
    sql_session session = numbers();
    rows_of(session,
            "CREATE TABLE a AS SELECT * FROM t WHERE n <= 150; CREATE TABLE b AS SELECT * FROM t WHERE n <= 60");
    for (std::string const condition :
         {"a.n = b.more OR a.gappy = b.gappy OR b.few = a.few AND a.n > b.n", "a.gappy IN (b.n, b.gappy, b.more)",
          "a.n = b.n OR a.word = b.word OR a.few > b.n"}) {
        std::string const opaque = "CASE WHEN " + condition + " THEN 1 ELSE 0 END > 0";
        for (std::string const start : {"SELECT a.n, b.n FROM a JOIN b ON (", "SELECT a.n, b.n FROM a FULL JOIN b ON (",
                                        "SELECT n FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE "}) {
            INFO(start << condition);
            CHECK(sorted(rows_of(session, start + condition + ")")) == sorted(rows_of(session, start + opaque + ")")));
        }
    }
}

TEST_CASE("a bound that fails for some rows stays behind its guard") {
    sql_session session = numbers();
    rows_of(session,
            "CREATE TABLE a AS SELECT * FROM t WHERE n <= 150; CREATE TABLE b AS SELECT * FROM t WHERE n <= 60");
    for (std::string const condition :
         {"a.few + b.few > b.few AND b.n < 60 / a.few", "a.few + b.few > a.few AND a.n < 60 / b.few"}) {
        std::string const join = "SELECT a.n, b.n FROM a LEFT JOIN b ON ";
        std::string const opaque = "CASE WHEN " + condition + " THEN 1 ELSE 0 END > 0";
        CHECK(rows_of(session, join + condition) == rows_of(session, join + opaque));
    }
}

TEST_CASE("what threads share, and what the keys of a join skip, changes no row") {
    sql_session session = numbers();
    rows_of(session, "CREATE TABLE days AS SELECT NULLIF(n, 4100) AS n FROM t; UPDATE days SET n = 5000 WHERE n = 7;"
                     "CREATE TABLE some_days AS SELECT NULLIF(n, 5001) AS n FROM t WHERE n BETWEEN 4990 AND 5001");
    for (std::string const query :
         {"SELECT a.n, b.n FROM t AS a LEFT JOIN t AS b ON a.word = b.word AND a.gappy = b.gappy",
          "SELECT n FROM t WHERE word NOT IN (SELECT NULLIF(word, 'x') FROM t WHERE few = 1)",
          "SELECT a.n, b.word FROM t AS a JOIN t AS b ON a.more = b.n WHERE b.n < 50",
          "SELECT * FROM days JOIN some_days USING (n)",
          "SELECT days.n FROM days JOIN some_days ON days.n IS NOT DISTINCT FROM some_days.n",
          "SELECT * FROM (SELECT n FROM days UNION ALL SELECT n FROM t WHERE few = 0) AS u JOIN some_days USING (n)",
          "SELECT n, count(*) FROM (SELECT more AS n FROM t UNION ALL SELECT 5 UNION ALL SELECT few FROM t) GROUP BY n",
          "SELECT n FROM days UNION ALL SELECT t.n FROM some_days FULL JOIN t USING (n)",
          "SELECT n FROM days WHERE n = (SELECT max(n) FROM some_days)",
          "SELECT sum(n) OVER (PARTITION BY more ORDER BY few), lag(word) OVER (ORDER BY sparse) FROM t",
          "SELECT n FROM (SELECT n, row_number() OVER (PARTITION BY more ORDER BY gappy) AS r FROM t) WHERE r < 3"}) {
        INFO(query);
        text_rows const in_one_piece = rows_of(session.in_chunks(1'000'000, 1), query);
        CHECK(!in_one_piece.empty());
        CHECK(rows_of(session.in_chunks(small_chunk, 3), query) == in_one_piece);
    }
}

TEST_CASE("a large set operation gives the rows that a small one would") {
    sql_session session = numbers();
    rows_of(session, "CREATE TABLE large AS SELECT t.* FROM t, generate_series(1, 10)");
    for (std::string const operation : {" UNION ", " INTERSECT ", " EXCEPT "}) {
        std::string const right = operation + "SELECT gappy, few FROM t WHERE n < 30";
        CHECK(rows_of(session, "SELECT gappy, few FROM large" + right)
              == rows_of(session, "SELECT gappy, few FROM t" + right));
    }
}
