#include "grading/grade.hpp"

#include "grading/comparison.hpp"
#include "io/sources.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/output/csv_writer.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <system_error>
#include <variant>
#include <vector>

namespace shell {
namespace {

/// Whether a file in a folder of answers is there for another reason.
bool is_beside_the_answers(std::filesystem::path const& file, comparison_options const& chosen) {
    auto const is_the_same = [&](std::string const& other) {
        std::error_code unknown;
        return std::filesystem::equivalent(file, other, unknown);
    };
    return is_the_same(chosen.first) || std::ranges::any_of(chosen.schema, is_the_same)
           || is_the_same(chosen.common.output_path.value_or(""));
}

/// Those in the folders within it too, as a course's website hands them out. Hidden files are left out.
void add_answers_in(std::filesystem::path const& folder, comparison_options const& chosen,
                    std::vector<std::string>& paths) {
    std::error_code unreadable;
    std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(folder, unreadable), {});
    if (unreadable) {
        paths.push_back(folder.string());
    }
    std::ranges::sort(entries);
    for (std::filesystem::directory_entry const& entry : entries) {
        if (entry.path().filename().string().starts_with('.') || is_beside_the_answers(entry, chosen)) {
            continue;
        }
        if (!entry.is_symlink() && entry.is_directory()) {
            add_answers_in(entry, chosen, paths);
        } else {
            paths.push_back(entry.path().string());
        }
    }
}

std::vector<std::string> answers_of(comparison_options const& chosen) {
    std::vector<std::string> paths;
    for (std::string const& given : chosen.others) {
        std::error_code cause;
        if (std::filesystem::is_directory(given, cause)) {
            add_answers_in(given, chosen, paths);
        } else if (cause) {
            relalg::detail::fail_on_file("open", given, cause);
        } else {
            paths.push_back(given);
        }
    }
    if (paths.empty()) {
        relalg::detail::fail(relalg::error_kind::file, "there is no answer in ", chosen.others.front());
    }
    return paths;
}

/// Neither a pipe nor a huge file may hold up the other answers.
std::string read_answer(std::string const& path) {
    constexpr std::uintmax_t most_bytes = 1U << 20U;
    std::error_code cause;
    std::uintmax_t const size = std::filesystem::file_size(path, cause);
    if (cause) {
        relalg::detail::fail_on_file("read", path, cause);
    }
    if (size > most_bytes) {
        relalg::detail::fail(relalg::error_kind::limit, "the file is larger than 1 MiB");
    }
    return read_script(path);
}

relalg::assessment assess_file(std::string const& path, relalg::database const& schema,
                               relalg::statement const& reference, comparison_options const& chosen) {
    std::string answer;
    try {
        answer = read_answer(path);
    } catch (relalg::error const& failure) {
        return {relalg::verdict::error, failure.what()};
    }
    return relalg::grade(schema, reference, std::move(answer), language_of(path, chosen), search_of(chosen));
}

/// Its first rows, on one line. An error is in the reason already.
std::string outcome_in_a_cell(relalg::query_outcome const& outcome) {
    constexpr std::size_t most_rows_listed = 20;
    auto const* const rows = std::get_if<relalg::table>(&outcome);
    if (rows == nullptr || rows->empty()) {
        return rows == nullptr ? "an error" : "no rows";
    }
    std::string text;
    for (std::size_t row = 0; row < std::min(rows->size(), most_rows_listed); ++row) {
        std::vector<relalg::value> cells;
        for (std::size_t position = 0; position < rows->columns().size(); ++position) {
            cells.push_back((*rows)[row][position]);
        }
        text += (row > 0 ? ", " : "") + relalg::detail::compare::sql_of(cells);
    }
    return rows->size() > most_rows_listed ? text + ", and " + std::to_string(rows->size() - most_rows_listed) + " more"
                                           : text;
}

/// A row stays on one line, in UTF-8, whatever the answer or its name holds.
void write_assessment(relalg::detail::csv_writer& writer, std::string const& path, relalg::assessment const& result) {
    constexpr std::array verdicts{"pass", "wrong", "error"};
    std::array<std::string, 6> cells{path, verdicts.at(static_cast<std::size_t>(result.verdict)),
                                     result.reason.substr(0, result.reason.find('\n'))};
    if (auto const& found = result.counterexample) {
        std::string inserts = relalg::insert_statements(*found);
        std::ranges::replace(inserts, '\n', ' ');
        cells[3] = inserts.empty() ? "empty tables" : inserts.substr(0, inserts.size() - 1);
        cells[4] = outcome_in_a_cell(found->first);
        cells[5] = outcome_in_a_cell(found->second);
    }
    for (std::string const& cell : cells) {
        writer.add_field(relalg::detail::escaped_for_terminal(cell));
    }
    writer.end_record();
    writer.flush();
}

exit_status grade_files(comparison_options const& chosen, std::ostream& out) {
    relalg::database const schema = schema_of(chosen);
    relalg::statement const reference = query_in(chosen.first, schema, chosen);
    std::vector<std::string> const answers = answers_of(chosen);

    relalg::detail::csv_writer writer(out, chosen.common.output_path.value_or("to standard output"), ',',
                                      {.spreadsheet = true, .typed = false});
    writer.begin(std::vector<relalg::detail::output_column>{
        {"answer"}, {"verdict"}, {"reason"}, {"counterexample"}, {"expected"}, {"actual"}});
    bool all_pass = true;
    for (std::string const& path : answers) {
        relalg::assessment const result = assess_file(path, schema, reference, chosen);
        write_assessment(writer, path, result);
        all_pass = all_pass && result.verdict == relalg::verdict::pass;
    }
    return all_pass ? exit_status::fine : exit_status::failed;
}

}  // namespace

exit_status run_grade(int count, char const* const* arguments) {
    return run_comparison(parse_grade_options(count, arguments), grade_files);
}

}  // namespace shell
