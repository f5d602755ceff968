#pragma once

#include "arguments/options.hpp"
#include "io/sources.hpp"

#include <CLI/CLI.hpp>

namespace shell {

/// Prints the help, or the complaint. That may quote an argument, so it is withheld where it could show a password.
inline exit_status report(CLI::App const& app, CLI::ParseError const& stop) {
    CLI::ValidationError const withheld(
        "a database's URL is out of place, and is not shown since it may hold a password");
    return app.exit(has_url_syntax(stop.what()) ? withheld : stop) == 0 ? exit_status::fine : exit_status::wrong_usage;
}

}  // namespace shell
