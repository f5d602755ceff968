#include "repl.hpp"

#include "input.hpp"
#include "interrupt.hpp"
#include "line_editor.hpp"

#include <relalg/value/utf8.hpp>

#include <iostream>
#include <optional>
#include <string>

namespace shell {
namespace {

/// Reads lines until they are whole statements. Ctrl-C drops them, and so gives empty text. Nothing at the end.
std::optional<std::string> read_entry(line_editor& editor) {
    std::string entry;
    do {
        std::optional<std::string> const line = editor.read(entry.empty() ? "relalg> " : "   ...> ");
        bool const was_interrupted = interrupted.exchange(false);
        if (!line) {
            std::cerr << '\n';
            return was_interrupted ? std::optional(std::string()) : std::nullopt;
        }
        entry += *line;
    } while (is_unfinished(entry));
    return entry;
}

}  // namespace

void run_repl(interpreter& runner, session const& names) {
    catch_interrupts();
    line_editor editor(names);
    std::cerr << "End each statement with a semicolon. Type .help for help, and .quit to leave.\n";
    while (!runner.has_quit()) {
        std::optional<std::string> const entry = read_entry(editor);
        if (!entry) {
            break;
        }
        if (std::string const text(relalg::detail::without_spaces_around(*entry)); !text.empty()) {
            editor.remember(text);
            runner.run(*entry);
            interrupted = false;
        }
    }
}

}  // namespace shell
