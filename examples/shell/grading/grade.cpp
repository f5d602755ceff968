#include "grading/grade.hpp"

#include "arguments/languages.hpp"
#include "course/marking.hpp"
#include "grading/comparison.hpp"
#include "grading/grade_assignment.hpp"
#include "grading/marks.hpp"
#include "grading/sheet.hpp"
#include "io/sources.hpp"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <system_error>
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

exit_status grade_files(comparison_options const& chosen, std::ostream& out) {
    relalg::database const schema = schema_of(chosen);
    relalg::statement const reference = query_in(chosen.first, schema, chosen);
    relalg::compare_options const search = search_of(chosen);
    for (relalg::statement const& assumption : search.assumptions) {
        about("--assume", [&] { outline_of(schema, assumption); });
    }
    std::vector<std::string> const paths = answers_of(chosen);
    std::vector<answer> answers;
    answers.reserve(paths.size());
    for (std::string const& path : paths) {
        answers.push_back(read_answer(path, 0, language_of(path, chosen)));
    }
    std::vector<mark> const marks = mark_all(answers, search.time_limit, [&](answer const& given) {
        return relalg::grade(schema, reference, given.text, languages.at(given.language.value_or("sql")), search);
    });

    sheet rows(out, chosen, {"answer", "verdict", "reason", "counterexample", "expected", "actual"});
    for (std::size_t i = 0; i < paths.size(); ++i) {
        mark const& each = marks[i];
        rows.add({paths[i], std::string(name_of(each.verdict)), each.reason, each.counterexample, each.expected,
                  each.actual});
    }
    return status_of(marks);
}

exit_status grade_either(comparison_options const& chosen, std::ostream& out) {
    return (chosen.schema.empty() ? grade_assignment : grade_files)(chosen, out);
}

}  // namespace

exit_status run_grade(int count, char const* const* arguments) {
    return run_comparison(parse_grade_options(count, arguments), grade_either);
}

}  // namespace shell
