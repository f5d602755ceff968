#include "arguments/comparison_options.hpp"

#include "arguments/common_options.hpp"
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
        ->allow_extra_args(false)
        ->required();
    app.add_option("--language", chosen.language, "Of a query whose file does not end in .sql, .relax or .radb")
        ->type_name("NAME")
        ->check(CLI::IsMember({"sql", "relax", "radb"}));
    declare_double_quoted_text(app, chosen.common);
    app.add_option("--seed", chosen.seed, "Another seed tries other databases; 1 by default")
        ->type_name("N")
        ->check(CLI::Range(std::int64_t{0}, largest).description(""));
    app.add_option("--databases", chosen.databases, "Try at most this many databases; 100000 by default")
        ->type_name("N")
        ->check(CLI::Range(std::int64_t{1}, largest).description(""));
    app.add_option("--time-limit", chosen.seconds, "Search for at most this long; 2 by default")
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
    CLI::App app("Compares each answer with a reference, and writes a CSV row for each.", "relalg grade");
    comparison_options chosen;
    app.add_option("REFERENCE", chosen.first, "A file that holds the right query")->type_name("")->required();
    app.add_option("ANSWERS", chosen.others, "Files that hold one query each, or folders of them")
        ->type_name("")
        ->required();
    declare_search(app, chosen);
    app.add_option("-o,--output", chosen.common.output_path,
                   "Write to this file, which is replaced whole or not at all")
        ->type_name("FILE");
    app.footer("Status: 0 if every answer passes, 1 if some do not, 2 if they could not be graded.");
    return parsed_by(app, chosen, count, arguments);
}

}  // namespace shell
