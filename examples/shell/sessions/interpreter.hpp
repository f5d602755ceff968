#pragma once

#include "io/printer.hpp"
#include "sessions/session.hpp"

#include <array>
#include <string_view>

namespace shell {

inline constexpr std::array<std::string_view, 7> command_names{".help",   ".quit", ".replace", ".save",
                                                               ".schema", ".show", ".tables"};

/// Runs input that mixes SQL with the shell's own commands.
class interpreter {
public:
    interpreter(session& on, printer& out) : session_(on), out_(out) {}

    /// Returns whether every statement and command succeeded.
    bool run(std::string_view input);

    [[nodiscard]] bool has_quit() const { return has_quit_; }

private:
    bool try_command(std::string_view line);
    void run_command(std::string_view name, std::string_view argument);
    void print_schema(std::string_view table);

    session& session_;
    printer& out_;
    bool has_quit_ = false;
};

}  // namespace shell
