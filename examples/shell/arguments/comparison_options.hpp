#pragma once

#include "arguments/options.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shell {

/// What `relalg compare` and `relalg grade` are told.
struct comparison_options {
    /// The format, the output and the memory limit.
    options common;

    std::vector<std::string> schema;  ///< Empty where an assignment is graded.
    std::vector<std::string> assumptions;
    std::string first;                ///< A, the reference or the assignment.
    std::vector<std::string> others;  ///< B, the answers or the submissions.

    /// Of a file whose extension does not say.
    std::optional<std::string> language;

    std::optional<std::uint64_t> seed;
    std::optional<std::size_t> databases;
    std::optional<double> seconds;

    bool for_gradescope = false;
};

/// These are as `parse_options`, for the arguments of a subcommand.
std::variant<comparison_options, exit_status> parse_compare_options(int count, char const* const* arguments);
std::variant<comparison_options, exit_status> parse_grade_options(int count, char const* const* arguments);

}  // namespace shell
