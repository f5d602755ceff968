// usage: bench_small SETUP QUERY
// Holds the contest of a small query. A run parses, plans and runs it, and copies out its rows.
#include "contest.hpp"
#include "sqlite_database.hpp"

#include <relalg/database.hpp>

#include <cstddef>
#include <cstdint>
#include <iostream>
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
    bench::sqlite_database const theirs;
    theirs.execute(setup);
    bench::hold_contest(
        {{"relalg", [&] { return bench::ask(ours, query); }}, {"sqlite", [&] { return theirs.prepare(query)(); }}},
        {.rounds = 15, .runs_per_round = 500});
}
