// The C++ interface to live databases. tests/shell/live_*_test.sh have what the shell can show.
#include "dialects/cases.hpp"
#include "oracle/seed_count.hpp"
#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/database/sql_text.hpp>
#include <relalg/postgresql.hpp>
#include <relalg/sqlite.hpp>

#include <boost/hana/adapt_struct.hpp>
#include <libpq-fe.h>
#include <sqlite3.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

// [struct]
struct shop_sale {
    int id;
    std::string region;
    std::optional<double> price;
};
BOOST_HANA_ADAPT_STRUCT(shop_sale, id, region, price);
// [/struct]

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using ra::dialect;
using ra::error_kind;
using ra::test::failure_of;

/// A database of 10,000 sales, and a session on it that is not relalg's.
class test_shop {
public:
    explicit test_shop(dialect kind) {
        if (kind == dialect::sqlite) {
            sqlite3* opened = nullptr;
            REQUIRE(sqlite3_open(file_.c_str(), &opened) == SQLITE_OK);
            sqlite_.reset(opened);
        } else {
            char const* const url = std::getenv("RELALG_TEST_POSTGRESQL");
            INFO("run this under tests/harness/with_postgresql");
            REQUIRE(url != nullptr);
            url_ = url + std::string("&options=-c%20jit%3Doff");  // Compiling a deep query takes the server seconds.
            server_.reset(PQconnectdb(url));
            execute("SET client_min_messages = error; DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        }
        execute("CREATE TABLE sales(id INTEGER PRIMARY KEY, region TEXT, price DOUBLE PRECISION);"
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
                "INSERT INTO sales SELECT i, 'r' || (i % 4), NULLIF(i % 100, 0) FROM n");
    }

    test_shop(test_shop const&) = delete;
    test_shop& operator=(test_shop const&) = delete;
    ~test_shop() { std::filesystem::remove(file_); }

    void execute(char const* script) const {
        if (sqlite_) {
            REQUIRE(sqlite3_exec(sqlite_.get(), script, nullptr, nullptr, nullptr) == SQLITE_OK);
        } else {
            PQclear(PQexec(server_.get(), script));
            REQUIRE(PQerrorMessage(server_.get()) == std::string());
        }
    }

    void lock() const { execute(sqlite_ ? "BEGIN EXCLUSIVE" : "BEGIN; LOCK TABLE sales"); }

    [[nodiscard]] ra::connection open(ra::connection_options const& options = {}) const {
        return sqlite_ ? ra::open_sqlite(file_, options) : ra::open_postgresql(url_, options);
    }

private:
    std::filesystem::path file_ =
        std::filesystem::temp_directory_path() / ("relalg_live_" + std::to_string(std::random_device()()));
    std::string url_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> sqlite_{nullptr, sqlite3_close};
    std::unique_ptr<PGconn, void (*)(PGconn*)> server_{nullptr, PQfinish};
};

std::int64_t only_integer(ra::table const& rows) {
    return rows[0].get<std::int64_t>(0);
}

/// The first `local_tables` stay here, so that plans are split.
void check_cases_on(test_shop const& stored, ra::test::case_set const& cases, std::size_t local_tables) {
    ra::connection const other = stored.open();
    ra::test::sql_session ours;
    ra::test::sql_session live;
    REQUIRE(ours.run(cases.tables).error.empty());
    for (std::size_t i = 0; i < cases.table_names.size(); ++i) {
        std::string const& name = cases.table_names[i];
        ra::table const rows = ours.tables().query("SELECT * FROM " + ra::detail::quoted_name(name));
        stored.execute(("DROP TABLE IF EXISTS " + ra::detail::dialects::quoted_name(name, dialect::sqlite)).c_str());
        other.save(name, ra::limit(rows, 1));
        other.save(name, rows, ra::if_exists::replace);
        i < local_tables ? live.tables().add(name, rows) : live.tables().add(name, other.table(name));
    }
    for (ra::test::query_case const& query : cases.queries) {
        if (query.is_noted("not on") && query.text.find("rownum") != std::string::npos) {
            continue;  // A remote table's rows have no order to be numbered in.
        }
        INFO(query.text);
        auto const run_on = [&](ra::test::sql_session& session) {
            return query.is_algebra ? session.run_algebra(query.text) : session.run(query.text);
        };
        ra::test::sql_outcome const theirs = run_on(live);
        check_answer(query, run_on(ours), {theirs.columns, theirs.rows, theirs.error});
    }
}

TEST_CASE("the query cases give the same rows through a connection") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    for (std::size_t local_tables = 0; local_tables < 2; ++local_tables) {
        INFO(stored.open().label() << ", with local tables: " << local_tables);
        check_cases_on(stored, ra::test::listed_cases(), local_tables);
        for (unsigned seed = 0; seed < relalg::test::oracle::seed_count(2); ++seed) {
            INFO("seed " << seed);
            check_cases_on(stored, ra::test::random_cases(seed, 50), local_tables);
        }
    }
}

TEST_CASE("operators on a remote table run there, as far as a lambda") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    ra::connection const shop = stored.open();

    // [operators]
    ra::remote_table const sales = shop.table("sales");
    auto const totals =
        sales | views::restrict("price"_c > 97) | views::group_by(ra::by("region"_c), ra::sum("price"_c).as("total"));
    std::string const plan = ra::explain_split(totals);
    // [/operators]
    CHECK(plan.starts_with("on " + shop.label()));
    CHECK_THAT(plan, ContainsSubstring("GROUP BY"));
    CHECK(ra::materialize(totals)
          == ra::materialize(ra::materialize(sales) | views::restrict("price"_c > 97)
                             | views::group_by(ra::by("region"_c), ra::sum("price"_c).as("total"))));

    int calls = 0;
    auto const is_even = [&calls](ra::table_row const& row) { return ++calls > 0 && row.get<int>("id") % 2 == 0; };
    auto const mixed = sales | views::restrict(is_even) | views::restrict("id"_c <= 10);
    CHECK(ra::materialize(mixed).size() == 5);
    CHECK(calls == 10);

    std::vector<std::size_t> sizes;
    // [batches]
    ra::for_each_batch(sales | views::restrict(is_even), [&](ra::table const& some) { sizes.push_back(some.size()); });
    // [/batches]
    CHECK(sizes == std::vector<std::size_t>{1024, 1024, 1024, 1024, 904});

    calls = 0;
    CHECK(ra::materialize(sales | views::restrict(is_even) | views::limit(1)).size() == 1);
    CHECK(calls < 10000);
}

TEST_CASE("a database reads remote tables as they are then, beside its own") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    ra::connection const shop = stored.open();

    // [database]
    ra::database db;
    shop.add_to(db);                       // every table and view
    db.add("again", shop.table("sales"));  // or one, under any name
    // [/database]
    db.add_function("same", [](std::int64_t id) { return id; });
    char const* const two_parts = "SELECT COUNT(*) FROM sales a JOIN again b ON same(a.id) = b.id";
    CHECK(only_integer(db.query(two_parts)) == 10000);

    stored.execute("DELETE FROM sales WHERE id > 9000");
    auto other_thread = std::async(std::launch::async, [&] { return db.query(two_parts); });
    CHECK(only_integer(db.query(two_parts)) == 9000);
    CHECK(only_integer(other_thread.get()) == 9000);
    CHECK(failure_of([&] { shop.add_to(db); }) == error_kind::name);
}

TEST_CASE("one query sees one state of a database") {
    dialect const kind = GENERATE(dialect::sqlite, dialect::postgresql);
    test_shop const stored(kind);
    stored.execute(kind == dialect::sqlite ? "PRAGMA journal_mode = WAL" : "");
    stored.execute(
        "CREATE TABLE a(n INTEGER); CREATE TABLE b(n INTEGER); INSERT INTO a VALUES (0); INSERT INTO b VALUES (0)");
    ra::connection const shop = stored.open();
    auto const transfer = [&](auto const& /*read*/) {
        stored.execute("UPDATE a SET n = n - 1; UPDATE b SET n = n + 1");
        return true;
    };

    ra::database db;
    shop.add_to(db);
    db.add_function("transfer", [&](std::int64_t n) { return transfer(n); });
    CHECK(
        only_integer(db.query("SELECT sum(n) FROM (SELECT n FROM a WHERE transfer(n) UNION ALL SELECT n FROM b) AS t"))
        == 0);

    using amount = ra::attr<"n", int>;
    auto const both = views::union_all(views::restrict(shop.table<amount>("a"), transfer), shop.table<amount>("b"));
    CHECK(ra::to<std::vector<int>>(both) == std::vector{-1, 1});
    std::vector<int> iterated;
    for (auto const& row : both) {
        iterated.push_back(row["n"_c]);
    }
    CHECK(iterated == std::vector{-2, 2});
}

TEST_CASE("a table's heading is never out of date") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    ra::connection const shop = stored.open();
    ra::database db;
    shop.add_to(db);
    ra::remote_table const sales = shop.table("sales");
    CHECK(db.query("SELECT * FROM sales").columns().size() == 3);

    stored.execute("ALTER TABLE sales ADD note TEXT");
    CHECK(db.query("SELECT * FROM sales").columns().size() == 4);
    CHECK(ra::materialize(sales).columns().size() == 3);

    stored.execute("DROP TABLE sales; CREATE TABLE sales(id TEXT, region TEXT, price DOUBLE PRECISION); INSERT INTO "
                   "sales(id) VALUES ('007')");
    CHECK(db.query("SELECT id FROM sales")[0].get<std::string>(0) == "007");
    CHECK_THROWS_WITH(ra::materialize(sales), ContainsSubstring("\"sales.id\" has been changed"));
}

TEST_CASE("a declared heading is checked, and gives typed rows") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    ra::connection const shop = stored.open();

    // [typed]
    auto const sales = shop.table<shop_sale>("sales");
    auto const ids = shop.table<ra::attr<"id", std::int64_t>>("sales");
    auto const first = ra::push_down(sales | views::restrict("id"_c < 3) | views::order_by("id"_c));
    // [/typed]
    CHECK(std::ranges::distance(ids) == 10000);
    CHECK(ra::to<std::vector<shop_sale>>(first).at(1).region == "r2");
    CHECK((*first.begin())["price"_c] == 1.0);
    CHECK_THAT(ra::explain_split(first), ContainsSubstring("WHERE"));

    auto const is_unpriced = [](auto const& row) { return !row["price"_c]; };
    CHECK(std::ranges::distance(ra::push_down(sales | views::restrict(is_unpriced))) == 100);

    CHECK_THROWS_WITH((shop.table<ra::attr<"prize", double>>("sales")), ContainsSubstring("price"));
    CHECK_THROWS_WITH((shop.table<ra::attr<"region", int>>("sales")), ContainsSubstring("declared as integer"));
    CHECK_THROWS_WITH(shop.table("sale"), ContainsSubstring("sales"));
    auto const never_null = shop.table<ra::attr<"price", double>>("sales");
    CHECK_THROWS_WITH(std::ranges::distance(never_null), ContainsSubstring("std::optional"));
}

TEST_CASE("a saved table has the same values, and a save that fails changes nothing") {
    dialect const kind = GENERATE(dialect::sqlite, dialect::postgresql);
    test_shop const stored(kind);
    ra::connection const shop = stored.open();

    ra::table const awkward = ra::database().query(
        "SELECT * FROM (VALUES (TRUE, -9223372036854775807 - 1, 0.1, ?, DATE '0001-02-03', TIME '04:05:06.7',"
        " TIMESTAMP '2024-02-29 23:59:59.000001'), (NULL, NULL, ?, '', NULL, NULL, NULL))"
        " AS t(\"select\", \"a\"\"b\", \"$1 {x}\", \"'; --\", d, t, at)",
        "\\N\t'é\r\n\\.", -std::numeric_limits<double>::infinity());
    CHECK(shop.save("Odd \"one\"", awkward) == 2);
    CHECK(shop.table("Odd \"one\"").columns() == awkward.columns());
    CHECK(ra::materialize(shop.table("Odd \"one\"")) == awkward);

    CHECK(failure_of([&] { shop.save("sales", awkward); }) == error_kind::name);
    bool const is_sqlite = kind == dialect::sqlite;
    ra::table const refused =
        ra::database().query("SELECT 1 AS id, ? AS region, ? AS price", std::string(is_sqlite ? 0 : 1, '\0'),
                             std::numeric_limits<double>::quiet_NaN());
    CHECK(failure_of([&] { shop.save("sales", refused, ra::if_exists::replace); }) == error_kind::value);
    CHECK(ra::materialize(shop.table("sales")).size() == 10000);

    // [save]
    shop.save("sales", shop.table("sales") | views::restrict("id"_c <= 7), ra::if_exists::replace);
    // [/save]
    CHECK(ra::materialize(shop.table("sales")).size() == 7);
}

TEST_CASE("limits hold while the database works or waits") {
    test_shop const stored(GENERATE(dialect::sqlite, dialect::postgresql));
    ra::database db;
    stored.open({.lock_timeout = 1h}).add_to(db);
    ra::remote_table const impatient = stored.open({.lock_timeout = 50ms}).table("sales");
    char const* const endless = "SELECT COUNT(*) FROM sales a, sales b, sales c WHERE a.price <> b.price + c.price";

    SECTION("time") {
        db.options().time_limit = 100ms;
        CHECK(failure_of([&] { db.query(endless); }) == error_kind::limit);
        stored.lock();
        CHECK(failure_of([&] { db.query("SELECT id FROM sales"); }) == error_kind::limit);
        CHECK_THROWS_WITH(ra::materialize(impatient), ContainsSubstring("locked"));
        stored.execute("ROLLBACK");
        db.options().time_limit = 0ms;
    }
    SECTION("cancelling") {
        std::atomic<bool> cancel = false;
        db.options().cancel = &cancel;
        auto running = std::async(std::launch::async, [&] { return failure_of([&] { db.query(endless); }); });
        running.wait_for(100ms);
        cancel = true;
        CHECK(running.get() == error_kind::cancelled);
        db.options().cancel = nullptr;
    }
    SECTION("memory") {
        db.options().memory_limit = 20'000;
        CHECK(failure_of([&] { db.query("SELECT * FROM sales"); }) == error_kind::limit);
    }
    CHECK(only_integer(db.query("SELECT COUNT(*) FROM sales")) == 10000);
}

TEST_CASE("a connection that is lost among the rows is an error") {
    test_shop const stored(dialect::postgresql);
    stored.execute("CREATE VIEW many AS SELECT a.id FROM sales a, sales b");
    auto const many = stored.open().table<ra::attr<"id", std::int64_t>>("many");
    auto row = many.begin();
    stored.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                   " WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'");
    CHECK_THROWS_WITH(std::ranges::distance(row, many.end()), ContainsSubstring("was lost"));
    CHECK(many.begin() != many.end());
}

TEST_CASE("SQLite's columns are checked again once the file changes") {
    test_shop const stored(dialect::sqlite);
    stored.execute("CREATE INDEX by_price ON sales(price); CREATE TABLE days(day TEXT, open INTEGER);"
                   "INSERT INTO days VALUES ('2024-2-9', 1)");
    ra::connection const shop = stored.open();
    auto const cheap = shop.table("sales") | views::restrict("price"_c == 1) | views::project_all("id"_c);
    CHECK(ra::materialize(cheap).size() == 100);
    stored.execute("UPDATE sales SET price = 'one' WHERE id = 1");
    CHECK_THROWS_WITH(ra::materialize(cheap), ContainsSubstring("\"sales.price\" is double, but holds 'one'"));

    ra::remote_table const days = shop.table("days", {{"open", ra::data_type::boolean}, {"day", ra::data_type::date}});
    CHECK(ra::materialize(days) == ra::database().query("SELECT TRUE AS open, DATE '2024-02-09' AS day"));
}

}  // namespace
