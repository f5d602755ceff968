#pragma once

#include "sessions/session.hpp"

#include <cstddef>
#include <functional>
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

/// Is given the line up to the cursor.
using completer = std::function<completion(std::string_view line)>;

/// Offers commands, and SQL's keywords, tables and columns.
completion complete(std::string_view line, session const& names);

/// Offers tables and columns.
completion complete_name(std::string_view line, session const& names);

/// Offers RBQL's keywords.
completion complete_rbql(std::string_view line);

}  // namespace shell
