#include "arguments/comparison_options.hpp"

#include "arguments/common_options.hpp"
#include "arguments/languages.hpp"
#include "arguments/usage_error.hpp"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <limits>

namespace shell {
namespace {

void declare_search(CLI::App& app, comparison_options& chosen) {
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    app.add_option("--schema", chosen.schema, "A .sql script that creates the tables, or a SOURCE; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--assume", chosen.assumptions, "A query in --language that must give a row; may be repeated")
        ->type_name("QUERY")
        ->allow_extra_args(false)
        ->needs("--schema");
    app.add_option("--language", chosen.language, "Of a query whose file does not end in a language's name")
        ->type_name("NAME")
        ->check(CLI::IsMember(languages));
    declare_double_quoted_text(app, chosen.common);
    app.add_option("--seed", chosen.seed, "Another seed tries other databases; 1 by default")
        ->type_name("N")
        ->check(CLI::Range(std::int64_t{0}, largest).description(""));
    app.add_option("--databases", chosen.databases, "Try at most this many databases; 100000 by default")
        ->type_name("N")
        ->check(CLI::Range(std::int64_t{1}, largest).description(""));
    app.add_option("--time-limit", chosen.seconds,
                   "Search for at most this long; 2 by default, and 0.5 for an assignment")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 86400.0).description(""));
    declare_size(app, "--memory-limit", chosen.common.memory_limit, "What one query may hold; 256MB by default");
}

std::variant<comparison_options, exit_status> parsed_by(CLI::App& app, comparison_options const& chosen, int count,
                                                        char const* const* arguments) {
    try {
        app.parse(count, arguments);
    } catch (CLI::ParseError const& stop) {
        return report(app, stop);
    }
    return chosen;
}

}  // namespace

std::variant<comparison_options, exit_status> parse_compare_options(int count, char const* const* arguments) {
    CLI::App app("Searches for a small database on which two queries differ.", "relalg compare");
    comparison_options chosen;
    app.add_option("A", chosen.first, "A file that holds one query")->type_name("")->required();
    app.add_option("B", chosen.others.emplace_back(), "Another")->type_name("")->required();
    declare_search(app, chosen);
    app.get_option("--schema")->required();
    auto const set_format = [&](std::string const& name) {
        chosen.common.format = name == "json" ? output_format::json : output_format::table;
    };
    app.add_option_function<std::string>("--format", set_format, "How the result is written; table by default")
        ->type_name("NAME")
        ->check(CLI::IsMember({"table", "json"}));
    app.footer("Status: 0 if no difference is found, 1 if one is, 2 for any trouble.");
    return parsed_by(app, chosen, count, arguments);
}

std::variant<comparison_options, exit_status> parse_grade_options(int count, char const* const* arguments) {
    CLI::App app("With --schema, compares each answer with a reference, and writes a CSV row for each.\n"
                 "Without, marks the submissions to an assignment, and writes a row for each student.",
                 "relalg grade");
    comparison_options chosen;
    app.add_option("REFERENCE", chosen.first, "A file that holds the right query, or an assignment's file or folder")
        ->type_name("")
        ->required();
    app.add_option("ANSWERS", chosen.others,
                   "Files that hold one query each, or folders of them; or a folder with an entry for each student")
        ->type_name("")
        ->required();
    declare_search(app, chosen);
    app.add_option("-o,--output", chosen.common.output_path,
                   "Write to this file, which is replaced whole or not at all")
        ->type_name("FILE");
    auto const set_format = [&](std::string const& name) { chosen.for_gradescope = name == "gradescope"; };
    app.add_option_function<std::string>("--format", set_format,
                                         "csv by default; gradescope marks one student's folder")
        ->type_name("NAME")
        ->check(CLI::IsMember({"csv", "gradescope"}))
        ->excludes("--schema");
    app.footer("Status: 0 if every answer passes, 1 if some do not, 2 if they could not be graded.");
    return parsed_by(app, chosen, count, arguments);
}

}  // namespace shell
