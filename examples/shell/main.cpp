// The `relalg` program: SQL, relational algebra or RBQL over delimited files, from a script or at a prompt.

#include "arguments/languages.hpp"
#include "arguments/options.hpp"
#include "io/destination.hpp"
#include "io/printer.hpp"
#include "io/sources.hpp"
#include "sessions/algebra_interpreter.hpp"
#include "sessions/interpreter.hpp"
#include "sessions/rbql_session.hpp"
#include "sessions/session.hpp"
#include "subcommands.hpp"
#include "terminal/repl.hpp"

#include <relalg/value/error.hpp>

#include <unistd.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <iterator>
#include <string>
#include <variant>
#include <vector>

namespace shell {
namespace {

bool is_at_prompt(options const& chosen) {
    return !chosen.text && !chosen.script_path && isatty(STDIN_FILENO) != 0;
}

std::string script_of(options const& chosen) {
    return chosen.text ? *chosen.text : read_script(chosen.script_path.value_or(standard_input));
}

bool run_algebra(options const& chosen, session& tables, printer& out) {
    algebra_interpreter runner(languages.at(chosen.language), tables, out);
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
    bool const succeeded = (chosen.language == "sql" ? run_sql : run_algebra)(chosen, tables, out);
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
bool run_statements(options const& chosen, printer& out) {
    try {
        return chosen.language == "rbql" ? run_rbql(chosen, out) : run_on_tables(chosen, out);
    } catch (relalg::error const& failure) {
        out.error(failure.what());
        return false;
    }
}

/// A result may replace a CSV source, but not the script or a database.
std::vector<std::string> irreplaceable_inputs(options const& chosen) {
    std::vector<std::string> paths{chosen.script_path.value_or("")};
    for (source const& given : chosen.sources) {
        std::ranges::copy(database_files_of(given), std::back_inserter(paths));
    }
    return paths;
}

bool run_to_destination(options const& chosen) {
    destination to(chosen.output_path, irreplaceable_inputs(chosen));
    printer out(chosen, to, is_at_prompt(chosen));
    if (!run_statements(chosen, out)) {
        to.flush();
        return false;
    }
    if (to.replaces_file() && !out.has_printed_result()) {
        std::string const outcome = "nothing was written to " + to.name() + ", since no result was printed";
        if (!chosen.saved_table && !is_at_prompt(chosen)) {
            throw output_failure(outcome + "; end the script with a query");
        }
        print_warning(outcome);
        return true;
    }
    to.commit();
    return true;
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
    if (auto const complaint = chosen.language == "rbql" ? misuse_of_rbql(chosen) : std::nullopt) {
        std::cerr << *complaint << '\n';
        return exit_status::wrong_usage;
    }
    try {
        return run_to_destination(chosen) ? exit_status::fine : exit_status::failed;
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
