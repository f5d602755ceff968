#include "terminal/repl.hpp"

#include "io/input.hpp"
#include "io/interrupt.hpp"
#include "terminal/completion.hpp"
#include "terminal/line_editor.hpp"

#include <relalg/value/utf8.hpp>

#include <functional>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>

namespace shell {
namespace {

using relalg::detail::without_spaces_around;

/// What the prompt needs of a language.
struct prompted_language {
    std::string_view greeting;
    std::function<bool(std::string_view entry)> is_unfinished;
    completer complete;
    std::function<bool(std::string const& entry)> run;  ///< Returns whether to go on.
};

/// Reads lines until they are whole statements. Ctrl-C drops them, and so gives empty text. Nothing at the end.
std::optional<std::string> read_entry(line_editor& editor, prompted_language const& language) {
    std::string entry;
    do {
        std::optional<std::string> const line = editor.read(entry.empty() ? "relalg> " : "   ...> ");
        bool const was_interrupted = interrupted.exchange(false);
        if (!line) {
            std::cerr << '\n';
            return was_interrupted ? std::optional(std::string()) : std::nullopt;
        }
        entry += *line;
    } while (language.is_unfinished(entry));
    return entry;
}

void converse(prompted_language const& language) {
    catch_interrupts();
    line_editor editor(language.complete);
    std::cerr << language.greeting << '\n';
    while (std::optional<std::string> const entry = read_entry(editor, language)) {
        if (std::string const text(without_spaces_around(*entry)); !text.empty()) {
            editor.remember(text);
            if (!language.run(*entry)) {
                break;
            }
            interrupted = false;
        }
    }
}

}  // namespace

void run_repl(interpreter& runner, session const& names) {
    converse({.greeting = "End each statement with a semicolon. Type .help for help, and .quit to leave.",
              .is_unfinished = is_unfinished,
              .complete = [&](std::string_view line) { return complete(line, names); },
              .run =
                  [&](std::string const& entry) {
                      runner.run(entry);
                      return !runner.has_quit();
                  }});
}

void run_repl(algebra_interpreter& runner, session const& names) {
    converse({.greeting = runner.is_relax() ? "Type an expression or an assignment on each line, and .quit to leave."
                                            : R"(End each statement with a semicolon. Type \help; for help.)",
              .is_unfinished = [&](std::string_view entry) { return runner.is_unfinished(entry); },
              .complete = [&](std::string_view line) { return complete_name(line, names); },
              .run =
                  [&](std::string const& entry) {
                      runner.run_entry(entry);
                      return !runner.has_quit();
                  }});
}

void run_repl(rbql_session& runner) {
    converse({.greeting = "Type one query on each line, and .quit to leave.",
              .is_unfinished = [](std::string_view /*entry*/) { return false; },
              .complete = complete_rbql,
              .run =
                  [&](std::string const& entry) {
                      if (without_spaces_around(entry) == ".quit") {
                          return false;
                      }
                      runner.run(entry);
                      return true;
                  }});
}

}  // namespace shell
