#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace bench {

struct named_query {
    std::string name;
    std::string text;

    /// Of several, the first clears up and is not timed, and the last gives the answer.
    [[nodiscard]] std::size_t statements() const { return static_cast<std::size_t>(std::ranges::count(text, ';')); }
};

struct suite {
    std::string name;
    /// Statements that run first and are not timed.
    std::string setup;
    std::vector<named_query> queries;
};

/// Reads a script in which each query follows a line `-- name: NAME`. What comes before the first is the setup.
suite read_suite(std::filesystem::path const& file);

/// TPC-H's queries of the given numbers, named q1 and so on.
suite read_tpch(std::filesystem::path const& folder, std::vector<int> const& numbers);

}  // namespace bench
