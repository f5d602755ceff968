// usage: bench_remote sqlite FILE | bench_remote postgresql
// Fills a database with 3 million sales, scans them through a lambda, and holds the contest of a grouped query. A run
// opens the database, so nothing that relalg remembers helps it. The second form runs under with_postgresql.
#include "contest.hpp"

#include <relalg/postgresql.hpp>
#include <relalg/sqlite.hpp>

#include <libpq-fe.h>
#include <sqlite3.h>
#include <sys/resource.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench::remote {
namespace {

constexpr char const* filling = R"(
    CREATE TABLE sales(id BIGINT, region TEXT, quantity INTEGER, price DOUBLE PRECISION);
    WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < 3000000)
    INSERT INTO sales SELECT i, 'region ' || (100 + i * 7919 % 199), i * 31 % 10 + 1, i * 17 % 10007 / 4.0 FROM n;
    ANALYZE)";

constexpr char const* grouped_query = R"(
    SELECT region, COUNT(*) AS sales, SUM(quantity * price) AS revenue
    FROM sales WHERE quantity > 5 GROUP BY region ORDER BY region)";

std::vector<cell> total_from(char const* const* texts) {
    return {texts[0], std::int64_t{std::stoll(texts[1])}, std::stod(texts[2])};
}

cell_rows by_hand_on_sqlite(std::string const& file, char const* script) {
    sqlite3* opened = nullptr;
    sqlite3_open(file.c_str(), &opened);
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> const link(opened, sqlite3_close);
    auto const add = [](void* rows, int /*count*/, char** texts, char** /*names*/) {
        static_cast<cell_rows*>(rows)->push_back(total_from(texts));
        return 0;
    };
    cell_rows rows;
    if (sqlite3_exec(opened, script, add, &rows, nullptr) != SQLITE_OK) {
        throw std::runtime_error(sqlite3_errmsg(opened));
    }
    return rows;
}

cell_rows by_hand_on_postgresql(std::string const& url, char const* script) {
    std::unique_ptr<PGconn, void (*)(PGconn*)> const link(PQconnectdb(url.c_str()), PQfinish);
    std::unique_ptr<PGresult, void (*)(PGresult*)> const answer(PQexec(link.get(), script), PQclear);
    if (*PQerrorMessage(link.get()) != '\0') {
        throw std::runtime_error(PQerrorMessage(link.get()));
    }
    cell_rows rows;
    for (int row = 0; row < PQntuples(answer.get()); ++row) {
        auto const at = [&](int column) -> char const* { return PQgetvalue(answer.get(), row, column); };
        rows.push_back(total_from(std::vector{at(0), at(1), at(2)}.data()));
    }
    return rows;
}

cell_rows through_relalg(relalg::connection const& shop) {
    relalg::database tables;
    shop.add_to(tables);
    cell_rows rows;
    for (relalg::table_row const& row : tables.query(grouped_query)) {
        rows.push_back({row.get<std::string>(0), row.get<std::int64_t>(1), row.get<double>(2)});
    }
    return rows;
}

/// The rows that the lambda saw and kept, and the process's peak resident size in MiB.
cell_rows scan_through_lambda(relalg::connection const& shop) {
    namespace views = relalg::views;
    std::int64_t seen = 0;
    auto const is_large = [&seen](relalg::table_row const& row) {
        ++seen;
        return row.get<std::int64_t>("quantity") > 5;
    };
    relalg::table const kept = relalg::materialize(shop.table("sales") | views::restrict(is_large)
                                                   | views::group_by(relalg::by(), relalg::count().as("n")));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return {{seen, kept[0].get<std::int64_t>(0), static_cast<double>(usage.ru_maxrss) / 1024}};
}

void measure(std::function<relalg::connection()> const& open, std::function<cell_rows()> const& by_hand) {
    hold_contest({{"scan", [&] { return scan_through_lambda(open()); }}}, {.rounds = 1, .by_wall_clock = true});
    hold_contest({{"relalg", [&] { return through_relalg(open()); }}, {"hand", by_hand}},
                 {.rounds = 7, .by_wall_clock = true});
}

}  // namespace
}  // namespace bench::remote

int main(int argc, char** argv) {
    using namespace bench::remote;
    std::vector<std::string> const words(argv, argv + argc);
    char const* const url = std::getenv("RELALG_TEST_POSTGRESQL");
    if (words.size() == 3 && words[1] == "sqlite") {
        std::string const& file = words[2];
        std::filesystem::remove(file);
        by_hand_on_sqlite(file, filling);
        measure([&] { return relalg::open_sqlite(file); }, [&] { return by_hand_on_sqlite(file, grouped_query); });
    } else if (words.size() == 2 && words[1] == "postgresql" && url != nullptr) {
        by_hand_on_postgresql(url, filling);
        by_hand_on_postgresql(url, "VACUUM");
        measure([&] { return relalg::open_postgresql(url); },
                [&] { return by_hand_on_postgresql(url, grouped_query); });
    } else {
        std::cerr << "usage: bench_remote sqlite FILE | tests/harness/with_postgresql bench_remote postgresql\n";
        return 2;
    }
}
