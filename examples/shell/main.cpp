// The `relalg` program: SQL over CSV files, from a script or at a prompt.

#include "destination.hpp"
#include "interpreter.hpp"
#include "options.hpp"
#include "printer.hpp"
#include "repl.hpp"
#include "session.hpp"
#include "sources.hpp"

#include <relalg/value/error.hpp>

#include <unistd.h>

#include <exception>
#include <iostream>
#include <string>
#include <variant>

namespace shell {
namespace {

/// Returns whether every file and statement succeeded. A mistake at the prompt does not count.
bool load_and_run(options const& chosen, destination& to) {
    bool const at_prompt = !chosen.text && !chosen.script_path && isatty(STDIN_FILENO) != 0;
    printer out(chosen, to, at_prompt);
    session tables(chosen, out);
    interpreter runner(tables, out);
    try {
        for (source const& given : chosen.sources) {
            tables.load(given);
        }
        if (at_prompt) {
            run_repl(runner, tables);
            return true;
        }
        return runner.run(chosen.text ? *chosen.text : read_script(chosen.script_path.value_or(standard_input)));
    } catch (relalg::error const& failure) {
        out.error(failure.what());
        return false;
    }
}

exit_status run_program(int count, char const* const* arguments) {
    std::variant<options, exit_status> const parsed = parse_options(count, arguments);
    if (auto const* const status = std::get_if<exit_status>(&parsed)) {
        return *status;
    }
    try {
        auto const& chosen = std::get<options>(parsed);
        destination to(chosen.output_path);
        bool const succeeded = load_and_run(chosen, to);
        succeeded ? to.commit() : to.flush();
        return succeeded ? exit_status::fine : exit_status::failed;
    } catch (std::exception const& failure) {
        std::cerr << "error: " << failure.what() << '\n';
        return exit_status::failed;
    }
}

}  // namespace
}  // namespace shell

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    return static_cast<int>(shell::run_program(count, arguments));
}
