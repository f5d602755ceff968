#pragma once

#include <optional>
#include <string_view>

// How the shell's input divides into SQL and commands.
namespace shell {

/// Whether text starts with one of the shell's own commands.
bool starts_command(std::string_view text);

/// The first command: from a dot and a letter that stand where a statement could start, to the end of that line.
std::optional<std::string_view> find_command(std::string_view input);

/// Whether `input` stops within a statement, a quote or a comment, so that more must follow.
bool is_unfinished(std::string_view input);

}  // namespace shell
