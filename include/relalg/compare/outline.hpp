#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/value/api.hpp>

#include <string>
#include <vector>

namespace relalg::detail::compare {

struct query_outline {
    std::vector<std::string> tables;  ///< Those that it reads.
    bool sorts = false;
};

/// Throws whatever is wrong with the query, and gives its warnings.
RELALG_API query_outline outline_of(database_contents const& contents, parsed_statement const& query);

}  // namespace relalg::detail::compare
