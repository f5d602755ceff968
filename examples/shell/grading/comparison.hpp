#pragma once

#include "arguments/comparison_options.hpp"

#include <relalg/compare.hpp>

#include <functional>
#include <string>
#include <variant>

// What `relalg compare` and `relalg grade` share.
namespace shell {

/// Runs `job` unless the options have a status instead. Whatever it throws is reported as trouble.
exit_status run_comparison(std::variant<comparison_options, exit_status> const& parsed,
                           std::function<exit_status(comparison_options const&, std::ostream&)> const& job);

relalg::database schema_of(comparison_options const& chosen);

/// Declares the keys that tables from files obey, and says which. Warnings end here, since a search would repeat them.
void prepare_for_search(relalg::database& schema);

relalg::compare_options search_of(comparison_options const& chosen);

/// One of `languages`.
std::string language_of(std::string const& path, comparison_options const& chosen);

/// The query in a file, which must fit the schema. Its errors and warnings name the file.
relalg::statement query_in(std::string const& path, relalg::database schema, comparison_options const& chosen);

}  // namespace shell
