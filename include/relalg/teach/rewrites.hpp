#pragma once

#include <relalg/teach/steps.hpp>
#include <relalg/value/api.hpp>

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

namespace relalg {

/// One change that the optimizer made to a query.
struct rewrite {
    std::string law;
    std::string formula;
    std::vector<step> steps;  ///< Those of `plan`.

    /// The intermediate rows: those that go into or come out of any operator but σ, π and ρ, which cost little.
    std::size_t rows_before = 0;
    std::size_t rows_after = 0;

    query_plan plan;  ///< After the change.
};

/// What the optimizer does to the query, in order. It runs every step of every form of the query. The database's limits
/// apply, and its time limit is for all of that together.
RELALG_API std::vector<rewrite> rewrites(query_plan const& query, std::size_t first_rows = 5);

}  // namespace relalg
