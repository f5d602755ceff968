#pragma once

#include <relalg/query/query_plan.hpp>
#include <relalg/value/api.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace relalg {

/// One operator of a query, and what it gives.
struct step {
    std::string label;                ///< Its line in the tree.
    std::vector<std::size_t> inputs;  ///< Earlier steps. That of an assignment's expression may have several readers.
    std::size_t row_count = 0;
    table first_rows;

    /// Why it has no rows to show, if it fails when run alone. The query may never reach the rows that make it fail.
    std::string error{};

    /// Its label is that of an operator on sets, but as in SQL it removes no duplicates.
    bool keeps_duplicates = false;
};

/// Runs each operator of the query's tree. Inputs come before their readers, and the root last. The database's limits
/// apply, and its time limit is for all the steps together.
RELALG_API std::vector<step> steps(query_plan const& query, std::size_t first_rows = 5);

}  // namespace relalg
