#pragma once

#include <relalg/database/database.hpp>
#include <relalg/value/api.hpp>

#include <string>
#include <vector>

namespace relalg {

/// Declares constraints that the rows obey, for each table that was loaded from a file or a range and so has few or
/// none. `compare` then makes up only rows that obey them too. Returns a sentence for each table that gained any.
RELALG_API std::vector<std::string> infer_keys(database& tables);

}  // namespace relalg
