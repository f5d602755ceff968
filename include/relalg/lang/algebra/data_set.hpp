#pragma once

#include <relalg/database/database.hpp>
#include <relalg/value/api.hpp>

#include <string>
#include <string_view>
#include <vector>

// RelaX's data-set files: groups, each with headers, perhaps examples, and then assignments.
namespace relalg {
namespace detail::algebra {

/// Whether the start of a file is that of a data set.
RELALG_API bool starts_data_set(std::string_view text);

RELALG_API std::vector<std::string> groups_of_data_set(std::string text);

}  // namespace detail::algebra

/// Adds the relations of a RelaX data set as tables, all or none. `group` may be empty where there is only one.
RELALG_API void add_data_set(database& to, std::string text, std::string_view group = {});

}  // namespace relalg
