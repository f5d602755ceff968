#pragma once

#include "arguments/options.hpp"
#include "io/printer.hpp"

#include <optional>
#include <string>

namespace shell {

/// Why RBQL cannot run with these options, if it cannot.
std::optional<std::string> misuse_of_rbql(options const& chosen);

/// Runs RBQL queries over the sources, which each query reads anew.
class rbql_session {
public:
    rbql_session(options const& chosen, printer& out) : options_(chosen), out_(out) {}

    /// Prints the outcome of each query, and returns whether all succeeded.
    bool run(std::string const& queries);

private:
    options const& options_;
    printer& out_;
    bool has_read_standard_input_ = false;
};

}  // namespace shell
