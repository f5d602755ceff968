#include "sessions/rbql_session.hpp"

#include "io/interrupt.hpp"
#include "io/sources.hpp"
#include "sessions/run_each.hpp"

#include <relalg/database/contents.hpp>
#include <relalg/rbql.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

namespace shell {
namespace {

namespace rbql = relalg::detail::rbql;

/// The first source that has no name, or else standard input.
std::string input_path(options const& chosen) {
    auto const unnamed = std::ranges::find(chosen.sources, "", &source::name);
    return unnamed == chosen.sources.end() ? standard_input : unnamed->path;
}

/// A source goes by its name, or by its stem if it was given none. Anything else is a path.
std::string path_to_join(options const& chosen, std::string const& written) {
    for (source const& given : chosen.sources) {
        if (written == (given.name.empty() ? std::filesystem::path(given.path).stem().string() : given.name)) {
            return given.path;
        }
    }
    return written;
}

/// Someone who gives `*.tsv` may expect all the files to be read.
void warn_of_unread_source(options const& chosen, rbql::query const& query) {
    auto const is_unnamed = [](source const& given) { return given.name.empty(); };
    if (std::ranges::count_if(chosen.sources, is_unnamed) > (query.join ? 2 : 1)) {
        print_warning("only " + name_in_messages(input_path(chosen)) + " is the input; other files serve for JOIN");
    }
}

void print_result(rbql::query_run& run, options const& chosen, printer& out) {
    if (chosen.format == output_format::json) {
        out.streamed_json([&](printer::row_writer& writer) {
            rbql::write_values(run, writer);
            return run.column_names();
        });
    } else if (chosen.format == output_format::csv || chosen.format == output_format::tsv) {
        char const delimiter = chosen.format == output_format::csv ? ',' : '\t';
        out.streamed(
            [&](std::ostream& to, std::string const& name) { rbql::write_delimited(run, to, name, delimiter, true); });
    } else if (chosen.format_was_given) {
        out.rows(rbql::to_table(run));
    } else {
        out.streamed([&](std::ostream& to, std::string const& name) { rbql::write_as_read(run, to, name); });
    }
}

}  // namespace

std::optional<std::string> misuse_of_rbql(options const& chosen) {
    if (chosen.saved_table || std::ranges::any_of(chosen.sources, is_database)) {
        return "RBQL reads and writes only files; a database takes sql, relax or radb";
    }
    bool const reads_script = !chosen.text && chosen.script_path.value_or(standard_input) == standard_input;
    if (reads_script && input_path(chosen) == standard_input) {
        return "standard input holds the records, so give the query with -c TEXT or -f SCRIPT, or name a file";
    }
    relalg::csv_options const& reading = chosen.reading;
    if (reading.skip.value_or(0) > 0 || reading.header.value_or(false)) {
        return "RBQL takes the first record as data, so it has no --header or --skip; write WHERE NR > 1";
    }
    if (chosen.show != "rows") {
        return "--show is for SQL and the algebra, not for RBQL";
    }
    if (!reading.types.empty() || !reading.null_words.empty() || reading.decimal_mark || reading.date_order) {
        return "RBQL reads every field as text, so it has no --type, --null, --decimal-mark or --date-order";
    }
    return std::nullopt;
}

bool rbql_session::run(std::string const& queries) {
    auto const open = [this](std::string const& path) -> rbql::open_file {
        if (path == standard_input && std::exchange(has_read_standard_input_, true)) {
            relalg::detail::fail(relalg::error_kind::file, "standard input can be read only once; give a file instead");
        }
        return {open_source(path, options_), name_in_messages(path)};
    };
    relalg::rbql_options const settings{.delimiter = options_.delimiter,
                                        .quotes = options_.reading.quotes ? std::nullopt : std::optional(false),
                                        .spreadsheet = options_.spreadsheet,
                                        .on_warning = print_warning,
                                        .cancel = &interrupted,
                                        .memory_limit = options_.memory_limit};
    rbql::surroundings const around{
        .options = settings,
        .functions = {},
        .open_input = [&] { return open(input_path(options_)); },
        .open_joined = [&](std::string const& written) { return open(path_to_join(options_, written)); }};

    relalg::detail::indexed_text const script(queries);
    relalg::detail::lexer words(script.text, rbql::spellings);
    return run_each(options_, out_, [&] {
        std::optional<rbql::query> const query = rbql::parse_next(words, script);
        if (query) {
            warn_of_unread_source(options_, *query);
            rbql::query_run records(*query, script, around);
            print_result(records, options_, out_);
        }
        return query.has_value();
    });
}

}  // namespace shell
