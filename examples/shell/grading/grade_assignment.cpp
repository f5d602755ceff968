#include "grading/grade_assignment.hpp"

#include "course/assignment.hpp"
#include "course/marking.hpp"
#include "grading/comparison.hpp"
#include "grading/marks.hpp"
#include "grading/sheet.hpp"
#include "grading/submissions.hpp"
#include "io/json.hpp"
#include "io/listed.hpp"
#include "io/printer.hpp"
#include "io/sources.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <span>
#include <sstream>
#include <string>
#include <system_error>
#include <vector>

namespace shell {
namespace {

assignment assignment_of(comparison_options const& chosen) {
    if (language_named_by(chosen.first)) {
        relalg::detail::fail(relalg::error_kind::file, "--schema is required with a reference such as ", chosen.first);
    }
    return open_assignment(chosen.first);
}

std::vector<submission> submissions_of(comparison_options const& chosen, assignment const& work) {
    std::vector<submission> all;
    for (std::string const& given : chosen.others) {
        std::error_code cause;
        bool const is_folder = std::filesystem::is_directory(given, cause);
        if (cause) {
            relalg::detail::fail_on_file("open", given, cause);
        }
        for (auto const& entry :
             is_folder && !chosen.for_gradescope ? entries_of(given) : std::vector{std::filesystem::path(given)}) {
            if (!std::filesystem::equivalent(entry, chosen.common.output_path.value_or(""), cause)) {
                all.push_back(read_submission(entry, work));
            }
        }
    }
    for (submission& each : all) {
        if (std::ranges::count(all, each.student, &submission::student) > 1) {
            each.remarks.emplace_back("another row has the same student");
        }
    }
    if (all.empty()) {
        relalg::detail::fail(relalg::error_kind::file, "there is no submission in ", chosen.others.front());
    }
    if (chosen.for_gradescope && all.size() > 1) {
        relalg::detail::fail(relalg::error_kind::file, "Gradescope's results are those of one submission");
    }
    return all;
}

double score_of(question const& asked, mark const& given) {
    return given.verdict == relalg::verdict::pass ? asked.points : 0;
}

/// Without the noise that a sum of tenths has in its last digits.
std::string points_as_text(double points) {
    constexpr int digits = 12;
    std::ostringstream text;
    text.precision(digits);
    text << points;
    return text.str();
}

std::string feedback_on(mark const& given) {
    if (given.counterexample.empty()) {
        return given.reason;
    }
    return given.reason + ". Made-up database: " + given.counterexample + " Expected: " + given.expected
           + ". Actual: " + given.actual + ".";
}

std::string total_of(assignment const& work, std::span<mark const> marks) {
    double total = 0;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        total += score_of(work.questions[i], marks[i]);
    }
    return points_as_text(total);
}

std::vector<std::string> heading_for(assignment const& work) {
    std::vector<std::string> heading{"student", "total"};
    for (char const* const suffix : {" points", " feedback"}) {
        for (question const& each : work.questions) {
            heading.push_back(each.name + suffix);
        }
    }
    heading.emplace_back("remarks");
    return heading;
}

std::vector<std::string> row_for(submission const& handed_in, assignment const& work, std::span<mark const> marks) {
    std::vector<std::string> row{handed_in.student, total_of(work, marks)};
    for (std::size_t i = 0; i < marks.size(); ++i) {
        row.push_back(points_as_text(score_of(work.questions[i], marks[i])));
    }
    for (mark const& each : marks) {
        row.push_back(each.verdict == relalg::verdict::pass ? "" : feedback_on(each));
    }
    row.push_back(listed(handed_in.remarks));
    return row;
}

json_value gradescope_results(submission const& handed_in, assignment const& work, std::span<mark const> marks) {
    json_value tests = json_value::array();
    for (std::size_t i = 0; i < marks.size(); ++i) {
        question const& asked = work.questions[i];
        tests.push_back({{"name", asked.name},
                         {"score", score_of(asked, marks[i])},
                         {"max_score", asked.points},
                         {"status", marks[i].verdict == relalg::verdict::pass ? "passed" : "failed"},
                         {"output", feedback_on(marks[i])},
                         {"output_format", "text"}});
    }
    return {{"score", verbatim_json(total_of(work, marks))},
            {"output", relalg::detail::escaped_for_terminal(listed(handed_in.remarks))},
            {"output_format", "text"},
            {"tests", tests}};
}

}  // namespace

exit_status grade_assignment(comparison_options const& chosen, std::ostream& out) {
    assignment const work = assignment_of(chosen);
    relalg::database schema = database_of(work, {.on_warning = print_warning,
                                                 .memory_limit = chosen.common.memory_limit,
                                                 .double_quoted_text = chosen.common.double_quoted_text});
    prepare_for_search(schema);
    relalg::compare_options search = search_of(chosen);
    if (!chosen.seconds) {
        search.time_limit = search_time_of_answer;
    }

    std::vector<submission> const submissions = submissions_of(chosen, work);
    std::vector<answer> answers;
    for (submission const& each : submissions) {
        std::ranges::copy(each.answers, std::back_inserter(answers));
    }
    std::vector<mark> const marks = mark_all(answers, search.time_limit, [&](answer const& given) {
        return mark_answer(schema, work.questions[given.question], given.text,
                           given.language ? given.language : chosen.language, search);
    });

    if (chosen.for_gradescope) {
        out << line_of(gradescope_results(submissions.front(), work, marks));
        return exit_status::fine;
    }
    sheet rows(out, chosen, heading_for(work));
    for (std::size_t i = 0; i < submissions.size(); ++i) {
        rows.add(
            row_for(submissions[i], work, std::span(marks).subspan(i * work.questions.size(), work.questions.size())));
    }
    return status_of(marks);
}

}  // namespace shell
