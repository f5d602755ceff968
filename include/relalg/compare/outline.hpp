#pragma once

#include <relalg/database/contents.hpp>
#include <relalg/value/api.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace relalg::detail::compare {

struct query_outline {
    std::vector<std::string> tables;       ///< Those that it reads.
    std::set<std::string_view> operators;  ///< By the names that an assignment gives them.
};

/// Throws whatever is wrong with the query, and gives its warnings.
RELALG_API query_outline outline_of(database_contents const& contents, parsed_statement const& query);

}  // namespace relalg::detail::compare
