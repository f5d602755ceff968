// The `relalg` program: SQL, relational algebra or RBQL over delimited files, from a script or at a prompt.

#include "algebra_interpreter.hpp"
#include "destination.hpp"
#include "interpreter.hpp"
#include "options.hpp"
#include "printer.hpp"
#include "rbql_session.hpp"
#include "repl.hpp"
#include "session.hpp"
#include "sources.hpp"
#include "subcommands.hpp"

#include <relalg/value/error.hpp>

#include <unistd.h>

#include <exception>
#include <iostream>
#include <string>
#include <variant>

namespace shell {
namespace {

bool is_at_prompt(options const& chosen) {
    return !chosen.text && !chosen.script_path && isatty(STDIN_FILENO) != 0;
}

std::string script_of(options const& chosen) {
    return chosen.text ? *chosen.text : read_script(chosen.script_path.value_or(standard_input));
}

bool run_algebra(options const& chosen, session& tables, printer& out) {
    algebra_interpreter runner(chosen.language, tables, out);
    if (is_at_prompt(chosen)) {
        run_repl(runner, tables);
        return true;
    }
    return runner.run_script(script_of(chosen));
}

bool run_sql(options const& chosen, session& tables, printer& out) {
    interpreter runner(tables, out);
    if (is_at_prompt(chosen)) {
        run_repl(runner, tables);
        return true;
    }
    return runner.run(script_of(chosen));
}

bool run_on_tables(options const& chosen, printer& out) {
    session tables(chosen, out);
    for (source const& given : chosen.sources) {
        tables.load(given);
    }
    if (chosen.saved_table) {
        tables.save_next_result(*chosen.saved_table, chosen.replaces_table);
    }
    bool const succeeded = (chosen.language == query_language::sql ? run_sql : run_algebra)(chosen, tables, out);
    tables.check_nothing_awaits_saving();
    return succeeded;
}

bool run_rbql(options const& chosen, printer& out) {
    rbql_session runner(chosen, out);
    if (is_at_prompt(chosen)) {
        run_repl(runner);
        return true;
    }
    return runner.run(script_of(chosen));
}

/// Returns whether every file and statement succeeded. A mistake at the prompt does not count.
bool run_statements(options const& chosen, destination& to) {
    printer out(chosen, to, is_at_prompt(chosen));
    try {
        return chosen.language == query_language::rbql ? run_rbql(chosen, out) : run_on_tables(chosen, out);
    } catch (relalg::error const& failure) {
        out.error(failure.what());
        return false;
    }
}

exit_status run_program(int count, char const* const* arguments) {
    if (subcommand const* const named = count > 1 ? find_subcommand(arguments[1]) : nullptr) {
        return named->run(count - 1, arguments + 1);
    }
    std::variant<options, exit_status> const parsed = parse_options(count, arguments);
    if (auto const* const status = std::get_if<exit_status>(&parsed)) {
        return *status;
    }
    auto const& chosen = std::get<options>(parsed);
    if (auto const complaint = chosen.language == query_language::rbql ? misuse_of_rbql(chosen) : std::nullopt) {
        std::cerr << *complaint << '\n';
        return exit_status::wrong_usage;
    }
    try {
        destination to(chosen.output_path);
        bool const succeeded = run_statements(chosen, to);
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
