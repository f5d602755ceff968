#pragma once

// Regular expressions for SQL at run time. They are apart from `database.hpp`, since Boost.Regex is slow to compile.

#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/database/regex_functions.hpp>

namespace relalg {

/// Lets a database's SQL use `~`, `REGEXP`, `regexp_like` and `regexp_replace`.
inline void add_regular_expressions(database& to) {
    detail::add_regex_functions(detail::database_access::contents_of(to).functions);
}

}  // namespace relalg
