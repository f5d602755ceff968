// The SQL that to_sql writes must give relalg's rows on SQLite and on PostgreSQL. RELALG_ORACLE_SEEDS=N runs N sets of
// random queries in place of a few.

#include "dialects/cases.hpp"
#include "oracle/decimal_terms.hpp"
#include "oracle/seed_count.hpp"

#include <relalg/dialects/function_forms.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <libpq-fe.h>
#include <sqlite3.h>

#include <cstdlib>
#include <memory>

namespace {

using relalg::data_type;
using relalg::dialect;
using relalg::test::answer;
using relalg::test::sql_outcome;
using relalg::test::text_row;

/// Runs one statement at a time, with text for its parameters `$1`, `$2` and so on.
class client : public relalg::test::other_database {
public:
    void load(std::string const& table, sql_outcome const& contents) override {
        std::string name;
        std::string heading;
        std::string values;
        relalg::detail::append_quoted(name, table, '"');
        for (std::size_t i = 0; i < contents.columns.size(); ++i) {
            relalg::detail::append_quoted(heading += i > 0 ? ", " : "", contents.columns[i], '"');
            heading += " " + type_of(contents, i);
            values += (i > 0 ? ", $" : "$") + std::to_string(i + 1);
        }
        REQUIRE(execute("CREATE TEMPORARY TABLE " + name + " (" + heading + ")", {}).error.empty());
        std::string const insert = "INSERT INTO " + name + " VALUES (" + values + ")";
        for (text_row const& row : contents.rows) {
            std::vector<char const*> cells;
            for (std::size_t i = 0; i < row.size(); ++i) {
                char const* const truth = row[i] == "true" ? "1" : "0";
                cells.push_back(row[i] == "NULL"                          ? nullptr
                                : contents.types[i] == data_type::boolean ? truth
                                                                          : row[i].c_str());
            }
            REQUIRE(execute(insert, cells).error.empty());
        }
    }

    std::vector<answer> run(std::vector<std::string> const& queries) override {
        std::vector<answer> answers;
        answers.reserve(queries.size());
        for (std::string const& query : queries) {
            answers.push_back(execute(query, {}));
        }
        return answers;
    }

    virtual answer execute(std::string const& text, std::vector<char const*> const& values) = 0;

private:
    static std::string type_of(sql_outcome const& table, std::size_t column) {
        switch (table.types[column]) {
        case data_type::integer: return relalg::test::fits_32_bits(table, column) ? "integer" : "bigint";
        case data_type::real: return "double precision";
        default: return relalg::detail::full_type_name(table.types[column]);
        }
    }
};

class sqlite_client final : public client {
public:
    static constexpr dialect language = dialect::sqlite;

    sqlite_client() {
        sqlite3* opened = nullptr;
        int const status = sqlite3_open(":memory:", &opened);
        connection_.reset(opened);
        REQUIRE(status == SQLITE_OK);
    }

    answer execute(std::string const& text, std::vector<char const*> const& values) override {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection_.get(), text.c_str(), -1, &prepared, nullptr) != SQLITE_OK) {
            return {{}, {}, sqlite3_errmsg(connection_.get())};
        }
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> const owner(prepared, sqlite3_finalize);
        for (std::size_t i = 0; i < values.size(); ++i) {
            sqlite3_bind_text(prepared, static_cast<int>(i + 1), values[i], -1, nullptr);
        }
        answer given;
        int const width = sqlite3_column_count(prepared);
        for (int i = 0; i < width; ++i) {
            given.columns.emplace_back(sqlite3_column_name(prepared, i));
        }
        int status = SQLITE_OK;
        while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
            text_row& row = given.rows.emplace_back();
            for (int i = 0; i < width; ++i) {
                auto const* const cell = sqlite3_column_text(prepared, i);
                row.push_back(cell != nullptr ? std::string(cell, cell + sqlite3_column_bytes(prepared, i)) : "NULL");
            }
        }
        given.error = status == SQLITE_DONE ? "" : sqlite3_errmsg(connection_.get());
        return given;
    }

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

class postgresql_client final : public client {
public:
    static constexpr dialect language = dialect::postgresql;

    postgresql_client() {
        char const* const url = std::getenv("RELALG_TEST_POSTGRESQL");
        INFO("Run this under tests/harness/with_postgresql");
        REQUIRE(url != nullptr);
        connection_.reset(PQconnectdb(url));
        REQUIRE(PQstatus(connection_.get()) == CONNECTION_OK);
        // The tables have no statistics, so the planner would take them for large ones and compile each query.
        REQUIRE(execute("SET jit = off", {}).error.empty());
    }

    answer execute(std::string const& text, std::vector<char const*> const& values) override {
        std::unique_ptr<PGresult, void (*)(PGresult*)> const result(
            PQexecParams(connection_.get(), text.c_str(), static_cast<int>(values.size()), nullptr, values.data(),
                         nullptr, nullptr, 0),
            PQclear);
        answer given{{},
                     std::vector<text_row>(static_cast<std::size_t>(PQntuples(result.get()))),
                     PQresultErrorMessage(result.get())};
        for (int column = 0; column < PQnfields(result.get()); ++column) {
            given.columns.emplace_back(PQfname(result.get(), column));
            for (int row = 0; text_row & cells : given.rows) {
                cells.emplace_back(PQgetisnull(result.get(), row, column) != 0 ? "NULL"
                                                                               : PQgetvalue(result.get(), row, column));
                ++row;
            }
        }
        return given;
    }

private:
    std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
};

}  // namespace

TEMPLATE_TEST_CASE("the listed queries give the same rows", "", sqlite_client, postgresql_client) {
    TestType other;
    CHECK(check_cases(relalg::test::listed_cases(), TestType::language, other) > 100);
}

TEMPLATE_TEST_CASE("random queries give the same rows", "", sqlite_client, postgresql_client) {
    for (unsigned seed = 0; seed < relalg::test::oracle::seed_count(6); ++seed) {
        INFO("seed " << seed);
        TestType other;
        CHECK(check_cases(relalg::test::random_cases(seed, 50), TestType::language, other) > 25);
    }
}

TEST_CASE("random decimal arithmetic agrees with PostgreSQL") {
    std::size_t compared = 0;
    for (unsigned seed = 0; seed < relalg::test::oracle::seed_count(6); ++seed) {
        relalg::test::oracle::dice rolled(seed);
        relalg::test::oracle::decimal_terms random(rolled);
        std::string const script = random.table();
        postgresql_client other;
        relalg::test::sql_session ours;
        REQUIRE(ours.run(script).error.empty());
        REQUIRE(other.execute(script.substr(0, script.find(';')), {}).error.empty());
        REQUIRE(other.execute(script.substr(script.find(';') + 1), {}).error.empty());
        for (int i = 0; i < 60; ++i) {
            std::string const a = random.term(i % 3);
            std::string const b = random.term(0);
            std::string const query = relalg::detail::dialects::joined(
                i % 2 == 0 ? "SELECT x, y, x < y" : "SELECT sum(x), min(y), count(DISTINCT x)", " FROM (SELECT ", a,
                " AS x, ", b, " AS y FROM t) AS s");
            INFO("seed " << seed << ": " << query);
            sql_outcome const expected = ours.run(query);
            if (expected.error.find("38") == std::string::npos) {
                REQUIRE(expected.error.empty());
                auto const values_of = [&](std::vector<text_row> const& rows) {
                    return relalg::test::comparable(rows, expected.types, false);
                };
                CHECK(values_of(expected.rows) == values_of(other.execute(query, {}).rows));
                CHECK(values_of(expected.rows)
                      == values_of(other.execute(ours.to_sql(query, false, dialect::postgresql), {}).rows));
                ++compared;
            }
        }
    }
    CHECK(compared > 300);
}

TEMPLATE_TEST_CASE("a literal holds any text", "", sqlite_client, postgresql_client) {
    std::string text = "é😀''\\'${x}";
    for (char c = TestType::language == dialect::sqlite ? 0 : 1; c < 127; ++c) {
        text += {c, '7'};
    }
    std::string const select = "SELECT " + relalg::detail::dialects::text_literal(text, TestType::language);
    TestType other;
    CHECK(other.execute(select, {}).rows == std::vector<text_row>{{text}});
    if (TestType::language == dialect::postgresql) {
        REQUIRE(other.execute("SET standard_conforming_strings = off", {}).error.empty());
        CHECK(other.execute(select, {}).rows == std::vector<text_row>{{text}});
    }
}

TEST_CASE("a refusal names the dialect and the cause") {
    relalg::test::sql_session session;
    session.run("CREATE TABLE t (s TEXT, x DOUBLE)");
    CHECK_THROWS_WITH(session.to_sql("SELECT reverse(s) FROM t", false, dialect::sqlite),
                      "SQLite cannot express reverse(text)");
    CHECK_THROWS_WITH(session.to_sql("SELECT x || s FROM t", false, dialect::spark),
                      "Spark cannot express a cast from double to text");
    CHECK_THROWS_WITH(relalg::detail::dialects::text_literal({"\0", 1}, dialect::postgresql),
                      "PostgreSQL cannot express text with a NUL character");
    CHECK_THROWS_WITH(relalg::detail::dialects::text_literal("\xC3'", dialect::postgresql),
                      "PostgreSQL cannot express text that is not UTF-8");
}

TEST_CASE("every form is of a function that exists") {
    for (auto const& row : relalg::detail::dialects::forms::functions) {
        CHECK(relalg::detail::is_function(row.name));
    }
    for (auto const& row : relalg::detail::dialects::forms::aggregates) {
        CHECK(relalg::detail::find_aggregate(row.name) != relalg::detail::not_found);
    }
}
