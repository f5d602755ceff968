#pragma once

#include "arguments/options.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shell {

struct serve_options {
    /// The sources, the SQL that is run before serving, and the memory and threads that a request may use.
    options tables;

    std::optional<std::string> assignment;  ///< Its file or folder, in place of the sources.

    std::string host = "127.0.0.1";
    std::uint16_t port = 8080;
    std::vector<std::string> allowed_hosts;
    bool writable = false;

    std::string language = "sql";  ///< Of a request that names none.
    double time_limit = 10;        ///< In seconds.
    std::size_t max_rows = 100'000;
    std::size_t max_request = std::size_t{1} << 20;
};

/// As `parse_options`, for the arguments of `relalg serve`.
std::variant<serve_options, exit_status> parse_serve_options(int count, char const* const* arguments);

}  // namespace shell
