#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/search.hpp>
#include <relalg/database/database.hpp>

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

namespace relalg {

/// Searches for rows that the tables of `schema` could hold, and on which two queries differ. The queries may be in any
/// language. Columns are matched by position, and order counts only where both queries sort.
///
/// Throws where a query does not fit the schema. The database's memory limit and its ways of cancelling apply.
inline compare_result compare(database const& schema, statement const& first, statement const& second,
                              compare_options const& options = {}) {
    detail::database_contents const& contents = detail::database_access::contents_of(schema);
    detail::parsed_statement const& one = detail::parsed_form(first);
    detail::parsed_statement const& other = detail::parsed_form(second);
    std::vector<std::string> names = detail::compare::outline_of(contents, one).tables;
    std::ranges::copy(detail::compare::outline_of(contents, other).tables, std::back_inserter(names));
    detail::compare::schema_model const model(contents, names);
    return detail::compare::search(model, one, other, options).run();
}

}  // namespace relalg
