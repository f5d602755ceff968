// When an allocation or a user's function throws, a database is left as it was. Leaks are for the sanitizers to find.
#include "support/catch.hpp"
#include "support/injected_failure.hpp"
#include "support/sql_session.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace {

using relalg::test::fail_each_step;
using relalg::test::sql_session;
using session_change = std::function<void(sql_session&)>;

std::int64_t fragile_twice(std::int64_t n) {
    relalg::test::may_fail();
    return 2 * n;
}

sql_session session_after(std::string const& script) {
    sql_session made;
    made.add_function("twice", fragile_twice);
    REQUIRE(made.run(script).error.empty());
    return made;
}

/// Its columns are full, so each must grow. `name` is packed and `port` is coded.
sql_session const& fleet() {
    static sql_session const original = session_after(R"(
        CREATE TABLE ship (id INTEGER PRIMARY KEY, name TEXT UNIQUE, tons DOUBLE, port TEXT, flag TEXT);
        INSERT INTO ship (id, name, tons) SELECT n, 's' || n, n FROM (VALUES (1), (2), (3), (4), (5), (6), (7)) v (n);
        CREATE VIEW big AS SELECT * FROM ship WHERE tons > 3;
        CREATE VIEW a_view_with_a_long_name AS SELECT name FROM big;
        CREATE INDEX by_port ON ship (port))");
    return original;
}

sql_session copy_of_fleet() {
    sql_session copy;
    copy.assign(fleet());
    return copy;
}

/// A change that throws leaves the database as it was, and can then be made again.
void check_all_or_nothing(session_change const& change, std::function<sql_session()> const& make = copy_of_fleet) {
    sql_session changed = make();
    std::string const before = changed.contents();
    change(changed);
    std::string const after = changed.contents();

    auto const check = [&](sql_session& tried, bool threw) {
        if (threw) {
            REQUIRE(tried.contents() == before);
            change(tried);
        }
        REQUIRE(tried.contents() == after);
    };
    CHECK(before != after);
    CHECK(fail_each_step(make, change, check) > 0);
}

session_change running(std::string const& statement) {
    return [statement](sql_session& on) { on.run(statement); };
}

TEST_CASE("a statement that throws changes nothing") {
    std::string const statement =
        GENERATE("INSERT INTO ship VALUES (8, NULL, 1.5, 'Ayr', NULL), (twice(9), 'tern', NULL, NULL, 'red')",
                 "UPDATE ship SET id = twice(id), port = 'Ayr' WHERE id > 5", "DELETE FROM ship WHERE id > 5",
                 "CREATE TABLE crew (id INTEGER PRIMARY KEY CHECK (id > 0), ship INTEGER REFERENCES ship)",
                 "CREATE TABLE small AS SELECT name FROM ship", "CREATE UNIQUE INDEX by_tons ON ship (tons)",
                 "CREATE OR REPLACE VIEW big AS SELECT 1 AS name", "DROP TABLE ship CASCADE", "DROP VIEW big CASCADE",
                 "DROP INDEX by_port");
    CAPTURE(statement);
    check_all_or_nothing(running(statement));
}

TEST_CASE("a statement that throws leaves the indexes of a table that changes in place") {
    auto const make = [] {
        sql_session owner = copy_of_fleet();
        owner.run("INSERT INTO ship (id, port) VALUES (8, 'Ayr')");  // It stops sharing the rows and the indexes.
        return owner;
    };
    check_all_or_nothing(running("INSERT INTO ship (id, name, port) VALUES (9, 'tern', 'Cork')"), make);
    check_all_or_nothing(running("UPDATE ship SET id = id + 1, name = name || 'x', port = 'Cork', tons = NULL"), make);
    check_all_or_nothing(running("DELETE FROM ship WHERE id = 3"), make);
}

TEST_CASE("a table, a function or a whole database is added whole or not at all") {
    std::vector<std::string> const words{"a word that is too long to be held in place", "b"};
    std::string const path = std::filesystem::path(__FILE__).parent_path() / "../../examples/data/authors.csv";
    sql_session const other = session_after("CREATE TABLE a (x INTEGER); CREATE TABLE b (y TEXT)");

    check_all_or_nothing([&](sql_session& to) { to.add("word", words); });
    check_all_or_nothing([&](sql_session& to) { to.add_csv("author", path); });
    check_all_or_nothing([](sql_session& to) { to.add_function("double", fragile_twice); });
    check_all_or_nothing([&](sql_session& to) { to.assign(other); });
}

TEST_CASE("a query on threads that fails anywhere neither hangs nor gives a wrong answer") {
    auto const make = [] { return copy_of_fleet().in_chunks(4, 2); };
    check_all_or_nothing(running("CREATE TABLE pairs AS SELECT a.name, count(*) AS n "
                                 "FROM ship a JOIN ship b USING (tons) GROUP BY a.name"),
                         make);
}

}  // namespace
