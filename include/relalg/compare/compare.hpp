#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/outline.hpp>
#include <relalg/database/database.hpp>
#include <relalg/value/api.hpp>

#include <iterator>

namespace relalg {

/// Searches for rows that the tables of `schema` could hold, and on which two queries differ. The queries may be in any
/// language. Columns are matched by position, and order counts only where both queries sort.
///
/// Throws where a query does not fit the schema. The database's memory limit and its ways of cancelling apply.
RELALG_API compare_result compare(database const& schema, statement const& first, statement const& second,
                                  compare_options const& options = {});

}  // namespace relalg
