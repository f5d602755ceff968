// usage: bench_small SETUP QUERY
// Holds the contest of a small query. A run parses, plans and runs it, and copies out its rows.
#include "contest.hpp"

#include <relalg/database.hpp>

#include <sqlite3.h>

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>

namespace bench {
namespace {

cell cell_of(relalg::value const& value) {
    if (auto const* const integer = std::get_if<std::int64_t>(&value)) {
        return *integer;
    }
    if (auto const* const real = std::get_if<double>(&value)) {
        return *real;
    }
    return std::get<std::string>(value);
}

cell_rows ask(relalg::database const& database, char const* query) {
    relalg::table const answer = database.query(query);
    cell_rows rows;
    for (auto const& row : answer) {
        auto& cells = rows.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            cells.push_back(cell_of(row[column]));
        }
    }
    return rows;
}

class sqlite_peer {
public:
    explicit sqlite_peer(char const* setup) {
        sqlite3* opened = nullptr;
        int const status = sqlite3_open(":memory:", &opened);
        connection_.reset(opened);
        check(status);
        check(sqlite3_exec(opened, setup, nullptr, nullptr, nullptr));
    }

    cell_rows ask(char const* query) const {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), query, -1, &statement, nullptr));
        cell_rows rows;
        while (sqlite3_step(statement) == SQLITE_ROW) {
            auto& cells = rows.emplace_back();
            for (int column = 0; column < sqlite3_column_count(statement); ++column) {
                cells.push_back(cell_at(statement, column));
            }
        }
        check(sqlite3_finalize(statement));
        return rows;
    }

private:
    static cell cell_at(sqlite3_stmt* statement, int column) {
        switch (sqlite3_column_type(statement, column)) {
        case SQLITE_INTEGER: return std::int64_t{sqlite3_column_int64(statement, column)};
        case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
        default: return reinterpret_cast<char const*>(sqlite3_column_text(statement, column));
        }
    }

    void check(int status) const {
        if (status != SQLITE_OK) {
            throw std::runtime_error(sqlite3_errmsg(connection_.get()));
        }
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: bench_small SETUP QUERY\n";
        return 2;
    }
    char const* const setup = argv[1];
    char const* const query = argv[2];

    relalg::database ours;
    ours.execute(setup);
    bench::sqlite_peer const theirs(setup);
    bench::hold_contest(
        {{"relalg", [&] { return bench::ask(ours, query); }}, {"sqlite", [&] { return theirs.ask(query); }}},
        {.rounds = 15, .runs_per_round = 500});
}
