#pragma once

#include "course/assignment.hpp"

#include <relalg/compare/grade.hpp>
#include <relalg/compare/outline.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// Marking one answer, for the page and for `relalg grade` alike.
namespace shell {

/// How long a right answer is searched for a mistake.
inline constexpr std::chrono::milliseconds search_time_of_answer{500};

/// The one of `languages` that a file's extension names.
std::optional<std::string> language_named_by(std::string const& path);

/// Throws whatever is wrong with the query, and gives its warnings.
relalg::detail::compare::query_outline outline_of(relalg::database const& tables, relalg::statement const& query);

std::string_view name_of(relalg::verdict verdict);

/// As `relalg::grade`, within what the question allows and assumes. Without a `language`, the answer is in the first
/// allowed one that can read it.
relalg::assessment mark_answer(relalg::database const& schema, question const& asked, std::string const& answer,
                               std::optional<std::string> const& language, relalg::compare_options search);

}  // namespace shell
