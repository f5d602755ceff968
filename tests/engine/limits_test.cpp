// Long and deep statements either run or give a limit error. None may overflow the stack, or take a time that doubles
// with its length.

#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace {

using Catch::Matchers::ContainsSubstring;

/// `count` copies of `pattern`. In each, `#` is its number from 1 and `@` the number before.
std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int i = 1; i <= count; ++i) {
        for (char const c : pattern) {
            text += c == '#' ? std::to_string(i) : c == '@' ? std::to_string(i - 1) : std::string(1, c);
        }
    }
    return text;
}

std::string nested(std::string_view before, std::string const& core, std::string_view after, int depth) {
    return repeated(before, depth) + core + repeated(after, depth);
}

relalg::test::sql_outcome run(std::string const& text) {
    return relalg::test::sql_session().run("CREATE TABLE t (a INTEGER); INSERT INTO t VALUES (1), (2);" + text);
}

/// The first value of the result, or else the error.
std::string answer(std::string const& text) {
    relalg::test::sql_outcome const outcome = run(text);
    return outcome.rows.empty() ? outcome.error : outcome.rows[0][0];
}

}  // namespace

TEST_CASE("long statements run") {
    CHECK(answer("SELECT a" + repeated(" + a", 990) + " FROM t") == "991");
    CHECK(answer("SELECT count(*) FROM t WHERE a = 0" + repeated(" OR a = 2 * #", 3000)) == "1");
    CHECK(answer("SELECT count(*) FROM t WHERE a IN (0" + repeated(", #", 10000) + ")") == "2");
    CHECK(answer("SELECT count(*) FROM (SELECT 0" + repeated(" UNION ALL SELECT #", 2000) + ") v") == "2001");
    CHECK(answer("SELECT count(*) FROM (SELECT 0" + repeated(" UNION ALL SELECT # UNION SELECT @", 1000) + ") v")
          == "1001");
    CHECK(answer("SELECT a FROM t" + repeated(" EXCEPT SELECT 1 - #", 2000) + " EXCEPT SELECT 1") == "2");
    CHECK(answer("SELECT a FROM t" + repeated(" INTERSECT SELECT 2", 2000)) == "2");
    CHECK(answer("SELECT count(*) FROM t WHERE a > 0" + repeated(" AND a <> 2 * #", 3000)) == "1");
    CHECK(answer("SELECT length(concat('x'" + repeated(", a", 3000) + ")) FROM t") == "3001");
    CHECK(answer("INSERT INTO t VALUES ((SELECT 3))" + repeated(", (#)", 300) + "; SELECT count(*) FROM t") == "303");
    CHECK(answer("SELECT " + nested("(SELECT ", "a", ")", 60) + " FROM t") == "1");
}

TEST_CASE("work does not double with each level") {
    CHECK(answer("SELECT 0" + repeated(" + (SELECT max(a) FROM t WHERE a <= o.a)", 60) + " FROM t o") == "60");
    CHECK(answer("WITH w0 AS (SELECT a FROM t)" + repeated(", w# AS (SELECT a FROM w@ JOIN w@ x USING (a))", 60)
                 + " SELECT count(*) FROM w60")
          == "2");
    std::string const doubled = nested("(SELECT x + x AS x FROM ", "(SELECT a * 1.0 AS x FROM t) v", ") v", 60);
    CHECK(answer("SELECT count(*) FROM " + doubled + " WHERE x > 0") == "2");
    CHECK(answer("SELECT count(*) FROM t WHERE a IN (SELECT x FROM " + doubled + ")") == "0");
}

TEST_CASE("a join of 64 tables makes no product") {
    std::string const query =
        "SELECT count(*) FROM t t0" + repeated(", t t#", 63) + " WHERE TRUE" + repeated(" AND t@.a = t#.a", 63);
    CHECK(answer(query) == "2");
    auto const lines = run("EXPLAIN " + query).rows;
    auto const is_join = [](relalg::test::text_row const& line) { return line[0].find("⋈[") != std::string::npos; };
    CHECK(std::count_if(lines.begin(), lines.end(), is_join) == 63);
}

TEST_CASE("what is too long or too deep gives a limit error") {
    auto const refuses = [](std::string const& text, char const* cause) {
        CHECK_THAT(answer(text), ContainsSubstring(cause));
    };
    refuses("SELECT " + nested("(", "1", ")", 5000), "200 levels");
    refuses("SELECT " + repeated("NOT ", 5000) + "TRUE", "200 levels");
    refuses("SELECT * FROM " + nested("(SELECT * FROM ", "t", ") v", 5000), "200 levels");
    refuses("CREATE VIEW v0 AS SELECT 1;" + repeated("CREATE VIEW v# AS SELECT * FROM v@;", 210), "200 levels");
    refuses("SELECT 1" + repeated(" + 1", 5000), "1000 operators");
    refuses("SELECT 1" + repeated(" UNION SELECT 1 EXCEPT SELECT 2", 2500), "1500 operators deep");
    refuses("CREATE TABLE w (a INT" + repeated(", c# INT", 32767) + ")", "32767 columns");
    refuses("VALUES (1" + repeated(", 1", 32767) + ")", "32767 columns");
    refuses("SELECT 1 FROM t" + repeated(", t", 5000), "1000 operators");
    refuses("SELECT " + nested("(SELECT ", "1", repeated(" + 1", 900) + ")", 20), "1500 operators deep");
    refuses("SELECT 1" + repeated(", (SELECT 1)", 1100), "1000 subqueries");
    refuses("CREATE VIEW v0 AS SELECT 1 AS a;" + repeated("CREATE VIEW v# AS SELECT x.a FROM v@ x, v@ y;", 40),
            "4000 tables");
    refuses("SELECT * FROM " + nested("(SELECT *, *, *, *, *, *, *, *, *, *, * FROM ", "t", ") v", 20),
            "32767 columns");
    refuses("SELECT " + nested("nullif(", "a", ", 0)", 60) + " FROM t", "10000 parts");
    refuses("SELECT greatest(1" + repeated(", #", 100) + ")", "100 arguments");
}

TEST_CASE("a wide table can be filled, read and summed") {
    std::string const wide = "CREATE TABLE w (c0 INT" + repeated(", c# INT", 1999) + "); INSERT INTO w (c0"
                             + repeated(", c#", 1999) + ") VALUES (0" + repeated(", #", 1999) + ");";
    CHECK(run(wide + "SELECT DISTINCT * FROM w").rows.at(0).back() == "1999");
    CHECK(run(wide + "SELECT sum(c0)" + repeated(", sum(c#)", 1999) + " FROM w").rows.at(0).back() == "1999");
}

TEST_CASE("names and expressions mean the same in lists that are long enough to be indexed") {
    std::string const wide = "CREATE TABLE w (c0 INT" + repeated(", c# INT", 199) + "); INSERT INTO w VALUES (0"
                             + repeated(", #", 199) + "), (1" + repeated(", -#", 199) + ");";
    auto const last_of = [&](std::string const& query) { return run(wide + query).rows.at(0).back(); };
    CHECK(last_of("SELECT c0" + repeated(", W.C#", 199) + " FROM w") == "199");
    CHECK(last_of("SELECT * FROM w NATURAL JOIN w x WHERE x.c0 = 1") == "-199");
    CHECK(last_of("SELECT c0" + repeated(", c# + 1", 199) + " FROM w ORDER BY w.c199 + 1, c198 * 2") == "-198");
    CHECK(last_of("SELECT c0" + repeated(", c# * 2 AS x#", 199) + ", c199 * 2 + max(c1) + max(c1) FROM w GROUP BY c0"
                  + repeated(", x#", 199))
          == "400");
    CHECK(last_of("UPDATE w SET c199 = 5" + repeated(", c# = #", 198) + ", C199 = 7; SELECT * FROM w") == "7");
    CHECK_THAT(answer(wide + "SELECT c150 FROM w, w x"), ContainsSubstring("ambiguous"));
    CHECK_THAT(answer(wide + "SELECT * FROM w GROUP BY c0" + repeated(", c#", 198)),
               ContainsSubstring("\"c199\" must be in GROUP BY"));
}

TEST_CASE("a long constant is left to the run, which makes it once for a batch") {
    CHECK_THAT(run("EXPLAIN SELECT length(repeat('x', 5000)) + a FROM t").rows.end()[-2][0],
               ContainsSubstring("repeat('x', 5000)"));
    relalg::test::sql_session session(200000);
    CHECK(session
              .run("SELECT count(*) FROM (VALUES ('')" + repeated(", ('#')", 1000)
                   + ") v (s) WHERE s < repeat('x', 1000000) || 'y'")
              .rows.at(0)
              .at(0)
          == "1001");
}

TEST_CASE("the memory limit holds for every operator, and leaves the database usable") {
    relalg::test::sql_session session(200000);
    session.run("CREATE TABLE t AS WITH RECURSIVE n (a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM n WHERE a < 1000) "
                "SELECT a FROM n");
    std::string const pairs = "(SELECT x.a * 1000 + y.a AS a FROM t x, t y) pairs";
    std::string const endless = "WITH RECURSIVE n (i) AS (SELECT a FROM t UNION ALL SELECT i + 1 FROM n)";
    for (std::string const& runaway : {
             "SELECT * FROM " + pairs,
             "SELECT count(*) FROM (SELECT a FROM " + pairs + " GROUP BY a) v",
             "SELECT count(*) FROM (SELECT a FROM " + pairs + " ORDER BY a DESC LIMIT 900000) v",
             "SELECT count(*) FROM (SELECT a FROM " + pairs + " UNION SELECT 0) v",
             "SELECT count(*) FROM (SELECT 0 EXCEPT SELECT a FROM " + pairs + ") v",
             "SELECT count(*) FROM t FULL JOIN " + pairs + " USING (a)",
             "SELECT count(DISTINCT a) FROM " + pairs,
             "SELECT median(a) FROM " + pairs,
             "INSERT INTO t SELECT a FROM " + pairs,
             endless + " SELECT count(*) FROM n",
             std::string("WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT max(i) FROM n"),
             std::string("SELECT count(s) FROM (SELECT max(repeat('x', 1000) || a) AS s FROM t GROUP BY a) v"),
             std::string("SELECT sum(length(repeat('wide' || a, 20000))) FROM t"),
             std::string("SELECT length(repeat('x', 40000000))"),
             std::string("SELECT length(lpad('x', 40000000, 'y'))"),
             std::string("SELECT length(rpad('x', 40000000, 'y'))"),
             std::string("SELECT length(replace(repeat('a', 6400), 'a', repeat('b', 6400)))"),
             std::string("SELECT length(repeat('x', 15000000) || repeat('y', 15000000))"),
             std::string("SELECT repeat('x', 30000000) FROM t"),
             "INSERT INTO t SELECT length(s) FROM (VALUES ('')" + repeated(", (repeat('#', 1000000))", 5000)
                 + ") v (s)",
             std::string("SELECT a, max(repeat('x', 30000000)) FROM t GROUP BY a"),
         }) {
        INFO(runaway);
        CHECK_THAT(session.run(runaway).error, ContainsSubstring("memory"));
        CHECK(session.run("SELECT count(*) FROM t").rows.at(0).at(0) == "1000");
    }
}

TEST_CASE("a time limit ends a search that would take hours") {
    std::string const text = "repeat('a', 20000000)";
    std::string const near_miss = "repeat('a', 10000000) || 'b'";
    std::vector<std::string> const searches{
        text + " LIKE '%' || repeat('_a', 5000000) || 'b'",
        text + " LIKE '%' || " + near_miss,
        "instr(" + text + ", " + near_miss + ")",
        "replace(" + text + ", " + near_miss + ", '')",
        "trim(" + text + ", repeat('b', 10000000) || 'a')",
        "'" + std::string(2000000, 'a') + "' LIKE '%" + repeated("_a", 500000) + "b'",
    };
    relalg::test::sql_session session;
    session.limit_time(std::chrono::milliseconds(300));
    for (std::string const& search : searches) {
        INFO(search.substr(0, 100));
        CHECK_THAT(session.run("SELECT " + search).error, ContainsSubstring("more time than its limit"));
    }
}

TEST_CASE("a search finds a part wherever it lies in a long text") {
    CHECK(answer("WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 2100), "
                 "texts AS (SELECT i, repeat('a', i) || 'abc' || repeat('a', 2100 - i) AS s FROM n) "
                 "SELECT count(*) FROM texts WHERE instr(s, 'abc') = i + 1 AND s LIKE '%abc%' AND s NOT LIKE '%ca%c%' "
                 "AND replace(s, 'abc', '') = repeat('a', 2100)")
          == "2101");
}
