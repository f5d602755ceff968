#pragma once

#include "arguments/options.hpp"
#include "io/printer.hpp"
#include "sessions/interpreter.hpp"
#include "sessions/session.hpp"

#include <relalg/lang/algebra/parse.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace shell {

/// Runs RelaX or radb over a session's tables, and keeps their assignments and views.
class algebra_interpreter {
public:
    algebra_interpreter(relalg::language language, session& on, printer& out);
    algebra_interpreter(algebra_interpreter const&) = delete;
    algebra_interpreter& operator=(algebra_interpreter const&) = delete;
    ~algebra_interpreter();

    /// Returns whether every statement succeeded. A script of RelaX must end in a query.
    bool run_script(std::string text);

    /// Runs what was typed at the prompt, which may be one of the shell's own commands.
    void run_entry(std::string const& text);

    /// Whether more lines must follow: radb waits for a semicolon, and RelaX for its brackets to close.
    [[nodiscard]] bool is_unfinished(std::string_view entry) const;

    [[nodiscard]] bool is_relax() const;
    [[nodiscard]] bool has_quit() const;

private:
    class runner;

    interpreter commands_;
    std::unique_ptr<runner> runner_;
};

}  // namespace shell
