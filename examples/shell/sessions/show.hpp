#pragma once

#include <array>
#include <string_view>

namespace relalg {
class database;
class statement;
}  // namespace relalg

namespace shell {

class printer;

/// What a query can print: its rows, or something about it in their place.
inline constexpr std::array<std::string_view, 11> show_choices{
    "rows", "unicode", "ascii", "latex", "tree", "dot", "steps", "rewrites", "sqlite", "postgresql", "spark"};

/// The one of `show_choices` that has this name. Throws where there is none.
std::string_view show_choice(std::string_view name);

/// Prints what was chosen of a query. Returns false, and does nothing, where the statement is to be run instead.
bool show_in_place_of_rows(std::string_view choice, relalg::database const& tables, relalg::statement const& query,
                           printer& out);

}  // namespace shell
