#pragma once

#include "session.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace shell {

/// The ways to finish the word before the cursor.
struct completion {
    std::string_view typed;  ///< That word so far.
    std::vector<std::string> choices;

    /// The longest text that all choices start with, whatever its case.
    [[nodiscard]] std::string_view common_start() const;
};

/// Offers commands, keywords, tables and columns. `line` ends at the cursor.
completion complete(std::string_view line, session const& names);

}  // namespace shell
