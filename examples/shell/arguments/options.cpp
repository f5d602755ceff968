#include "arguments/options.hpp"
#include "arguments/common_options.hpp"
#include "arguments/serve_options.hpp"

#include "arguments/languages.hpp"
#include "arguments/usage_error.hpp"
#include "sessions/show.hpp"
#include "subcommands.hpp"

#include <relalg/database/contents.hpp>
#include <relalg/database/script.hpp>
#include <relalg/engine/storage/limits.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>
#include <relalg/version.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <map>
#include <set>
#include <system_error>

namespace shell {
namespace {

/// The values that are checked or translated before they become `options`.
struct typed_values {
    std::vector<std::string> sources;
    std::optional<std::string> format;
    std::optional<std::string> delimiter;
    std::optional<std::string> decimal_mark;
    std::optional<std::string> date_order;
    std::vector<std::string> types;
};

std::map<std::string, output_format> const formats{{"table", output_format::table},
                                                   {"csv", output_format::csv},
                                                   {"tsv", output_format::tsv},
                                                   {"json", output_format::json},
                                                   {"markdown", output_format::markdown}};

std::map<std::string, char> const decimal_marks{{"point", '.'}, {".", '.'}, {"comma", ','}, {",", ','}};

std::map<std::string, relalg::date_order> const date_orders{{"dmy", relalg::date_order::day_first},
                                                            {"mdy", relalg::date_order::month_first},
                                                            {"ymd", relalg::date_order::year_first}};

std::string version() {
    return std::to_string(RELALG_VERSION_MAJOR) + "." + std::to_string(RELALG_VERSION_MINOR) + "."
           + std::to_string(RELALG_VERSION_PATCH);
}

std::optional<std::string> format_of_file(std::string const& path) {
    std::map<std::string, std::string> const by_extension{
        {".csv", "csv"}, {".tsv", "tsv"}, {".json", "json"}, {".md", "markdown"}};
    for (auto const& [extension, format] : by_extension) {
        if (has_extension(path, extension)) {
            return format;
        }
    }
    return std::nullopt;
}

void declare_sources(CLI::App& app, typed_values& typed) {
    app.add_option(
           "SOURCE", typed.sources,
           "A CSV file, NAME=FILE, a folder of CSV files, - for standard input, sqlite:FILE or a postgresql:// URL")
        ->type_name("");
}

void declare_threads(CLI::App& app, options& chosen) {
    app.add_option("--threads", chosen.threads, "Use at most this many threads")
        ->type_name("N")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
}

void declare(CLI::App& app, options& chosen, typed_values& typed) {
    declare_sources(app, typed);
    CLI::Option* const text = app.add_option("-c", chosen.text, "Run these statements");
    app.add_option("-f", chosen.script_path, "Run the statements in this file")->type_name("SCRIPT")->excludes(text);
    std::set<std::string> language_names{"rbql"};
    for (auto const& [name, language] : languages) {
        language_names.insert(name);
    }
    app.add_option("--language", chosen.language, "The language of the statements; sql by default")
        ->type_name("NAME")
        ->check(CLI::IsMember(language_names));
    app.add_option("--format", typed.format, "How results are written; by default as -o's extension says, or table")
        ->type_name("NAME")
        ->check(CLI::IsMember(formats));
    app.add_option("--show", chosen.show, "Print this of each query, in place of its rows")
        ->type_name("WHAT")
        ->check(CLI::IsMember(show_choices));
    app.add_option("-o,--output", chosen.output_path,
                   "Write results to this file, which is replaced whole or not at all")
        ->type_name("FILE");
    CLI::Option* const save =
        app.add_option("--save", chosen.saved_table, "Make the first result a new table of the database source")
            ->type_name("TABLE");
    app.add_flag("--replace", chosen.replaces_table, "Let --save replace a table's rows")->needs(save);
    declare_double_quoted_text(app, chosen);
    app.add_flag("--spreadsheet", chosen.spreadsheet, "In CSV and TSV, keep text that starts like a formula as text");
    app.add_flag("--keep-going", chosen.keep_going, "Go on after a statement that fails");
    app.add_flag("--timer", chosen.timer, "Report the time that each statement takes");
    declare_threads(app, chosen);
    declare_size(app, "--memory-limit", chosen.memory_limit, "The memory that one statement may hold, such as 512MB");
    app.set_version_flag("--version", "relalg " + version());
    app.footer("With neither -c nor -f, statements come from standard input: at a prompt, if it is a terminal.\n\n"
               + describe_subcommands());
}

void declare_serving(CLI::App& app, serve_options& chosen, typed_values& typed) {
    options& tables = chosen.tables;
    declare_sources(app, typed);
    CLI::Option* const text = app.add_option("-c", tables.text, "Run this SQL first, to make tables and views");
    app.add_option("-f", tables.script_path, "Run the SQL in this file first")->type_name("SCRIPT")->excludes(text);
    app.add_option("--assignment", chosen.assignment,
                   "Serve an assignment's tables and questions, without its references")
        ->type_name("FILE")
        ->excludes("SOURCE", "-c", "-f");
    app.add_option("--language", chosen.language, "The language that the page starts in; sql by default")
        ->type_name("NAME")
        ->check(CLI::IsMember(languages));
    app.add_option("--port", chosen.port, "8080 by default; 0 takes any that is free")->type_name("N");
    app.add_option("--host", chosen.host, "The address to listen on; by default 127.0.0.1, for this machine only")
        ->type_name("ADDRESS");
    app.add_option("--allow-host", chosen.allowed_hosts, "A name by which clients reach the server; once for each")
        ->type_name("NAME")
        ->allow_extra_args(false);
    app.add_flag("--writable", chosen.writable, "Let requests change the tables in memory");
    declare_double_quoted_text(app, tables);

    app.option_defaults()->group("Limits of one request");
    constexpr double seconds_in_a_day = 24 * 60 * 60;
    app.add_option("--time-limit", chosen.time_limit, "10 by default")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, seconds_in_a_day).description(""));
    tables.memory_limit = std::size_t{512} << 20;
    declare_size(app, "--memory-limit", tables.memory_limit, "512MB by default");
    app.add_option("--max-rows", chosen.max_rows, "The rows in a reply; 100000 by default")
        ->type_name("N")
        ->check(CLI::Validator(refuse_negative, ""));
    declare_size(app, "--max-request", chosen.max_request, "The size of its body; 1MB by default");
    declare_threads(app, tables);
}

void declare_reading(CLI::App& app, options& chosen, typed_values& typed) {
    app.option_defaults()->group("Reading files, where a guess is wrong");
    relalg::csv_options& reading = chosen.reading;
    app.add_option("--encoding", chosen.encoding, "The encoding, such as windows-1252; UTF-8 by default")
        ->type_name("NAME");
    app.add_option("--delimiter", typed.delimiter, "What separates the fields: a character, or tab")->type_name("CHAR");
    app.add_flag_callback(
        "--no-quotes", [&reading] { reading.quotes = false; }, "A quote is a character like any other");
    app.add_option("--skip", reading.skip, "The number of lines above the header")
        ->type_name("N")
        ->check(CLI::Validator(refuse_negative, ""));
    CLI::Option* const header = app.add_flag_callback(
        "--header", [&reading] { reading.header = true; }, "The first row names the columns");
    app.add_flag_callback(
           "--no-header", [&reading] { reading.header = false; }, "The first row is data")
        ->excludes(header);
    app.add_flag("--keep-empty-rows", reading.keep_empty_rows, "A row of empty cells is a row of NULLs");
    app.add_option("--decimal-mark", typed.decimal_mark, "point or comma")
        ->type_name("NAME")
        ->check(CLI::IsMember(decimal_marks).description(""));
    app.add_option("--date-order", typed.date_order, "dmy, mdy or ymd")
        ->type_name("ORDER")
        ->check(CLI::IsMember(date_orders).description(""));
    app.add_option("--type", typed.types, "The type of a column; give it once for each")
        ->type_name("[TABLE.]COLUMN=TYPE")
        ->allow_extra_args(false);
    app.add_option("--null", reading.null_words, "A cell that is NULL in any column; give it once for each")
        ->type_name("TEXT")
        ->allow_extra_args(false);
    app.add_flag("--all-text", reading.all_text, "Every column without a --type is text");
}

relalg::table_column typed_column(std::string const& argument) {
    std::size_t const equals = argument.rfind('=');
    try {
        if (equals != std::string::npos) {
            relalg::statement const declared =
                relalg::detail::parse_one("CREATE TABLE t (c " + argument.substr(equals + 1) + ")");
            return {argument.substr(0, equals), relalg::detail::parsed_form(declared).syntax.definitions[0].type};
        }
    } catch (relalg::error const&) {
        // The message below says more than a syntax error would.
    }
    throw CLI::ValidationError(
        "--type", "give COLUMN=TYPE, with boolean, integer, decimal(P,S), double, text, date, time or timestamp");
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

void translate_sources(typed_values const& typed, options& chosen) {
    for (std::string const& argument : typed.sources) {
        chosen.sources.push_back(parse_source(argument));
    }
    if (typed.delimiter) {
        chosen.delimiter = delimiter_named(*typed.delimiter);
    }
    if (typed.decimal_mark) {
        chosen.reading.decimal_mark = decimal_marks.at(*typed.decimal_mark);
    }
    if (typed.date_order) {
        chosen.reading.date_order = date_orders.at(*typed.date_order);
    }
    for (std::string const& argument : typed.types) {
        chosen.reading.types.push_back(typed_column(argument));
    }
}

void check_no_source_is_a_query(typed_values const& typed) {
    for (std::string const& argument : typed.sources) {
        std::error_code unknown;
        if (relalg::detail::equal_ignoring_case(argument.substr(0, 7), "select ")
            && !std::filesystem::exists(argument, unknown)) {
            throw CLI::ValidationError("a query needs -c before it");
        }
    }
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
    CLI::App app("Runs SQL, relational algebra or RBQL over CSV files and tables in memory.", "relalg");
    options chosen;
    typed_values typed;
    declare(app, chosen, typed);
    declare_reading(app, chosen, typed);
    try {
        app.parse(count, arguments);
        if (!typed.format && chosen.output_path) {
            typed.format = format_of_file(*chosen.output_path);
        }
        chosen.format = formats.at(typed.format.value_or("table"));
        chosen.format_was_given = typed.format.has_value();
        translate_sources(typed, chosen);
        check_no_source_is_a_query(typed);
        check_standard_input_is_read_once(chosen);
    } catch (CLI::ParseError const& stop) {
        return report(app, stop);
    }
    return chosen;
}

std::variant<serve_options, exit_status> parse_serve_options(int count, char const* const* arguments) {
    CLI::App app("Serves a page for writing queries, and answers queries over HTTP.", "relalg serve");
    serve_options chosen;
    typed_values typed;
    declare_serving(app, chosen, typed);
    declare_reading(app, chosen.tables, typed);
    try {
        app.parse(count, arguments);
        translate_sources(typed, chosen.tables);
        chosen.tables.memory_limit =
            relalg::detail::query_limits{.memory_limit = chosen.tables.memory_limit}.memory_allowed();
    } catch (CLI::ParseError const& stop) {
        return report(app, stop);
    }
    return chosen;
}

}  // namespace shell
