#include "options.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <limits>
#include <map>

namespace shell {
namespace {

/// The values that are checked or translated before they become `options`.
struct typed_values {
    std::vector<std::string> sources;
    std::string language = "sql";
    std::optional<std::string> format;
    std::optional<std::string> delimiter;
};

std::map<std::string, query_language> const languages{{"sql", query_language::sql}, {"rbql", query_language::rbql}};

std::map<std::string, output_format> const formats{{"table", output_format::table},
                                                   {"csv", output_format::csv},
                                                   {"tsv", output_format::tsv},
                                                   {"json", output_format::json},
                                                   {"markdown", output_format::markdown}};

/// CLI11 would take a negative size for a huge one. The transform that is added last runs first.
std::string refuse_negative(std::string const& size) {
    return size.find('-') == std::string::npos ? "" : "a size cannot be negative";
}

void declare(CLI::App& app, options& chosen, typed_values& typed) {
    app.add_option("SOURCE", typed.sources, "A CSV file, NAME=FILE, a folder of CSV files, or - for standard input")
        ->type_name("");
    CLI::Option* const text = app.add_option("-c", chosen.text, "Run these statements");
    app.add_option("-f", chosen.script_path, "Run the statements in this file")->type_name("SCRIPT")->excludes(text);
    app.add_option("--language", typed.language, "The language of the statements; sql by default")
        ->type_name("NAME")
        ->check(CLI::IsMember(languages));
    app.add_option("--format", typed.format, "How results are written; table by default")
        ->type_name("NAME")
        ->check(CLI::IsMember(formats));
    app.add_option("-o,--output", chosen.output_path,
                   "Write results to this file, which is replaced whole or not at all")
        ->type_name("FILE");
    app.add_flag("--spreadsheet", chosen.spreadsheet, "In CSV and TSV, keep text that starts like a formula as text");
    app.add_option("--delimiter", typed.delimiter, "What separates the fields of the sources: a character, or tab")
        ->type_name("CHAR");
    app.add_option("--encoding", chosen.encoding, "The encoding of the sources, such as windows-1252; UTF-8 by default")
        ->type_name("NAME");
    app.add_flag("--keep-going", chosen.keep_going, "Go on after a statement that fails");
    app.add_flag("--timer", chosen.timer, "Report the time that each statement takes");
    app.add_option("--threads", chosen.threads, "Use at most this many threads")
        ->type_name("N")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
    app.add_option("--memory-limit", chosen.memory_limit, "The memory that one statement may hold, such as 512MB")
        ->type_name("SIZE")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->transform(CLI::Validator(refuse_negative, ""));
    app.footer("With neither -c nor -f, statements come from standard input: at a prompt, if it is a terminal.");
}

char delimiter_named(std::string const& name) {
    if (name == "tab" || name == "\\t") {
        return '\t';
    }
    if (name.size() != 1) {
        throw CLI::ValidationError("--delimiter", "give one ASCII character, or tab");
    }
    return name.front();
}

void check_standard_input_is_read_once(options const& chosen) {
    auto const tables = std::ranges::count(chosen.sources, standard_input, &source::path);
    bool const has_script = !chosen.text && chosen.script_path.value_or(standard_input) == standard_input;
    if (tables > 1) {
        throw CLI::ValidationError("standard input can be only one table");
    }
    if (tables == 1 && has_script) {
        throw CLI::ValidationError("standard input is a table, so give the statements with -c TEXT or -f SCRIPT");
    }
}

}  // namespace

std::variant<options, exit_status> parse_options(int count, char const* const* arguments) {
    CLI::App app("Runs SQL over CSV files and tables in memory.", "relalg");
    options chosen;
    typed_values typed;
    declare(app, chosen, typed);
    try {
        app.parse(count, arguments);
        chosen.language = languages.at(typed.language);
        chosen.format = formats.at(typed.format.value_or("table"));
        chosen.format_was_given = typed.format.has_value();
        if (typed.delimiter) {
            chosen.delimiter = delimiter_named(*typed.delimiter);
        }
        for (std::string const& argument : typed.sources) {
            chosen.sources.push_back(parse_source(argument));
        }
        check_standard_input_is_read_once(chosen);
    } catch (CLI::ParseError const& stop) {
        return app.exit(stop) == 0 ? exit_status::fine : exit_status::wrong_usage;
    }
    return chosen;
}

}  // namespace shell
