#pragma once

// Times several ways of answering one query, in one process.

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace bench {

using cell = std::variant<std::int64_t, double, std::string>;
using cell_rows = std::vector<std::vector<cell>>;

struct contestant {
    std::string name;
    std::function<cell_rows()> run;
    /// Comes before each round, and is not timed.
    std::function<void()> prepare = [] {};
};

/// A contestant whose rows are structs, for which there is a function `cells_of`.
template <class Query, class Data>
contestant enter(std::string const& name, Query query, Data const& data) {
    return {name, [query, &data] {
                cell_rows rows;
                for (auto const& row : query(data)) {
                    rows.push_back(cells_of(row));
                }
                return rows;
            }};
}

struct schedule {
    int rounds = 15;
    int runs_per_round = 1;
    /// In place of CPU time, for work that another process does.
    bool by_wall_clock = false;
};

/// Runs the contestants in turn. Then prints a line of JSON for each, with its `name`, its `rows`, and the `seconds` of
/// CPU time that a run took in its best round.
void hold_contest(std::vector<contestant> const& contestants, schedule plan = {});

}  // namespace bench
