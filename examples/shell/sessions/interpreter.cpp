#include "sessions/interpreter.hpp"

#include "io/input.hpp"
#include "sessions/show.hpp"

#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace shell {
namespace {

std::vector<std::string> help_lines() {
    return {".help           Show this text",
            ".quit           Leave, as Ctrl-D does",
            ".replace TABLE  As .save, in place of the table's rows if there is one",
            ".save TABLE     Make the next query's result a new table of the database source",
            ".schema [NAME]  Show the declaration of one table or view, or of all",
            ".show WHAT      Print each query's rows, unicode, ascii, latex, tree, dot, steps or rewrites,",
            "                or its SQL for sqlite, postgresql or spark",
            ".tables         List the tables and views",
            "End a statement with a semicolon. Tab completes a word, and Ctrl-C cancels."};
}

std::string_view without_quotes(std::string_view name) {
    bool const is_quoted = name.size() > 1 && name.front() == name.back() && (name[0] == '"' || name[0] == '\'');
    return is_quoted ? name.substr(1, name.size() - 2) : name;
}

}  // namespace

bool interpreter::run(std::string_view input) {
    bool succeeded = true;
    auto const goes_on = [&] { return !has_quit_ && (succeeded || session_.keeps_going()); };
    std::size_t lines_done = 0;
    while (!input.empty() && goes_on()) {
        std::optional<std::string_view> const command = find_command(input);
        std::string_view const statements(input.data(), command ? command->data() : input.data() + input.size());
        succeeded &= session_.run(std::string(statements), lines_done + 1);
        if (!command || !goes_on()) {
            break;
        }
        succeeded &= try_command(*command);
        lines_done += static_cast<std::size_t>(std::ranges::count(statements, '\n'));
        input.remove_prefix(statements.size() + command->size());
    }
    return succeeded;
}

bool interpreter::try_command(std::string_view line) {
    using relalg::detail::without_spaces_around;
    line = without_spaces_around(line);
    line.remove_suffix(line.ends_with(';') ? 1 : 0);
    std::string_view const name = line.substr(0, line.find_first_of(" \t"));
    try {
        run_command(name, without_quotes(without_spaces_around(line.substr(name.size()))));
        return true;
    } catch (relalg::error const& failure) {
        out_.error(failure.what());
        return false;
    }
}

void interpreter::run_command(std::string_view name, std::string_view argument) {
    if (std::ranges::find(command_names, name) == command_names.end()) {
        relalg::detail::fail(relalg::error_kind::name, "no such command \"", name, "\"; .help lists them");
    }
    if (name == ".schema") {
        print_schema(argument);
    } else if (name == ".save" || name == ".replace") {
        session_.save_next_result(argument, name == ".replace");
    } else if (name == ".show") {
        session_.show(show_choice(argument));
    } else if (!argument.empty()) {
        relalg::detail::fail(relalg::error_kind::syntax, name, " takes nothing more on its line");
    } else if (name == ".tables") {
        out_.lines("name", session_.names());
    } else if (name == ".help") {
        out_.lines("help", help_lines());
    } else {
        has_quit_ = true;
    }
}

void interpreter::print_schema(std::string_view table) {
    std::vector<std::string> declarations;
    for (std::string const& name : table.empty() ? session_.names() : std::vector{std::string(table)}) {
        try {
            declarations.emplace_back(relalg::detail::without_spaces_around(session_.schema(name)));
        } catch (relalg::error const& failure) {
            if (!table.empty()) {
                throw;
            }
            print_warning("\"" + name + "\" cannot be read: " + failure.what());
        }
    }
    out_.lines("schema", declarations);
}

}  // namespace shell
