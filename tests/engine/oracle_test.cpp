// Random queries must give the rows that SQLite gives. RELALG_ORACLE_SEEDS=N runs N seeds in place of a few.

#include "engine/random_sql.hpp"
#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace {

using text_rows = std::vector<relalg::test::text_row>;

class sqlite_session {
public:
    sqlite_session() {
        sqlite3* opened = nullptr;
        int const status = sqlite3_open(":memory:", &opened);
        connection_.reset(opened);
        REQUIRE(status == SQLITE_OK);
        // Some of SQLite's optimizations have given wrong rows for RIGHT and FULL joins.
        sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, opened, ~0U);
        sqlite3_progress_handler(opened, 1000, is_out_of_steps, &thousands_of_steps_);
    }

    /// Nothing where SQLite refuses the statement, or needs millions of steps for it.
    std::optional<text_rows> run(std::string const& text) {
        text_rows rows;
        thousands_of_steps_ = 0;
        int const status = sqlite3_exec(connection_.get(), text.c_str(), add_row, &rows, nullptr);
        return status == SQLITE_OK ? std::optional(rows) : std::nullopt;
    }

private:
    static int is_out_of_steps(void* thousands) { return ++*static_cast<int*>(thousands) > 2000 ? 1 : 0; }

    static int add_row(void* rows, int width, char** cells, char** /*names*/) {
        relalg::test::text_row& row = static_cast<text_rows*>(rows)->emplace_back();
        for (int i = 0; i < width; ++i) {
            row.emplace_back(cells[i] != nullptr ? cells[i] : "NULL");
        }
        return 0;
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
    int thousands_of_steps_ = 0;
};

/// With `chunk_rows`, each query also runs on several threads, which must change nothing, not even the order.
void compare_with_sqlite(unsigned seed, std::size_t large_rows, int queries, std::size_t chunk_rows = 0) {
    relalg::test::random_sql random(seed, large_rows);
    std::string const tables = random.tables();
    relalg::test::sql_session ours;
    sqlite_session sqlite;
    REQUIRE(ours.run(tables).error.empty());
    REQUIRE(sqlite.run(tables));

    int compared = 0;
    for (int i = 0; i < queries; ++i) {
        auto const [text, ordered] = random.next();
        std::optional<text_rows> expected = sqlite.run(text.sqlite);
        if (!expected) {
            continue;
        }
        ++compared;
        INFO("seed " << seed << "\n" << (large_rows == 0 ? tables : "") << text.ours);
        relalg::test::sql_outcome found = (chunk_rows > 0 ? ours.in_chunks(chunk_rows, 1) : ours).run(text.ours);
        if (chunk_rows > 0) {
            CHECK(ours.in_chunks(chunk_rows, 3).run(text.ours).rows == found.rows);
        }
        if (!ordered) {
            std::sort(found.rows.begin(), found.rows.end());
            std::sort(expected->begin(), expected->end());
        }
        INFO("For SQLite: " << text.sqlite);
        INFO(found.error);
        CHECK(found.error.empty());
        CHECK(found.rows == *expected);
    }
    CHECK(compared > queries / 2);
}

unsigned seeds_or(unsigned usual) {
    char const* const wanted = std::getenv("RELALG_ORACLE_SEEDS");
    return wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : usual;
}

}  // namespace

TEST_CASE("random queries over small tables agree with SQLite") {
    for (unsigned seed = 0; seed < seeds_or(20); ++seed) {
        compare_with_sqlite(seed, 0, 50);
    }
}

TEST_CASE("random queries over several batches agree with SQLite") {
    for (unsigned seed = 0; seed < seeds_or(20); seed += 10) {
        compare_with_sqlite(seed, 4500, 40);
    }
}

TEST_CASE("random queries in chunks agree with SQLite, on one thread and on three") {
    for (unsigned seed = 0; seed < seeds_or(6); ++seed) {
        compare_with_sqlite(1'000'000 + seed, 0, 40, 1 + seed % 3);
    }
    for (unsigned seed = 0; seed < seeds_or(6); seed += 10) {
        compare_with_sqlite(1'000'000 + seed, 4500, 30, 300);
    }
}
