#pragma once

#include "arguments/options.hpp"

#include <string>
#include <string_view>

namespace shell {

/// A job that the program's first argument names. Each has options of its own.
struct subcommand {
    std::string_view name;
    std::string_view summary;

    /// The arguments start with the subcommand's name.
    exit_status (*run)(int count, char const* const* arguments);
};

/// Null where there is none of that name.
subcommand const* find_subcommand(std::string_view name);

/// A line for each, for the program's help.
std::string describe_subcommands();

}  // namespace shell
