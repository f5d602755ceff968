#include "grading/marks.hpp"

#include "grading/processes.hpp"
#include "io/sources.hpp"

#include <relalg/compare.hpp>
#include <relalg/io/escape.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <sstream>
#include <system_error>
#include <utility>
#include <variant>

namespace shell {
namespace {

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

/// The form in which a process reports: a line for each member of a `mark`.
std::string lines_of(relalg::assessment const& result) {
    std::vector<std::string> parts{std::to_string(static_cast<int>(result.verdict)),
                                   result.reason.substr(0, result.reason.find('\n'))};
    if (auto const& found = result.counterexample) {
        std::string inserts = relalg::insert_statements(*found);
        std::ranges::replace(inserts, '\n', ' ');
        parts.push_back(inserts.empty() ? "empty tables" : inserts.substr(0, inserts.size() - 1));
        parts.push_back(outcome_in_a_cell(found->first));
        parts.push_back(outcome_in_a_cell(found->second));
    }
    std::string lines;
    for (std::string const& part : parts) {
        lines.append(relalg::detail::escaped_for_terminal(part)).append("\n");
    }
    return lines;
}

mark mark_in(std::optional<std::string> const& lines) {
    if (!lines) {
        return {relalg::verdict::error, "marking the answer took too long, or more memory than there is"};
    }
    std::istringstream in(*lines);
    std::string verdict;
    mark made;
    for (std::string* const part : {&verdict, &made.reason, &made.counterexample, &made.expected, &made.actual}) {
        std::getline(in, *part);
    }
    made.verdict = static_cast<relalg::verdict>(std::stoi(verdict));
    return made;
}

}  // namespace

answer read_answer(std::string const& path, std::size_t question, std::optional<std::string> language) {
    constexpr std::uintmax_t most_bytes = 1U << 20U;
    answer made{question, std::move(language)};
    try {
        // Only a regular file has a size, so a pipe is never waited for.
        std::error_code cause;
        std::uintmax_t const size = std::filesystem::file_size(path, cause);
        if (cause) {
            relalg::detail::fail_on_file("read", path, cause);
        }
        if (size > most_bytes) {
            relalg::detail::fail(relalg::error_kind::limit, "the file is larger than 1 MiB");
        }
        made.text = read_script(path);
        made.text.erase(made.text.find_last_not_of(" \t\r\n") + 1);
    } catch (relalg::error const& failure) {
        made.fault = failure.what();
    }
    return made;
}

std::vector<mark> mark_all(std::span<answer const> answers, std::chrono::milliseconds search_time,
                           std::function<relalg::assessment(answer const&)> const& assess) {
    std::vector<answer> distinct(answers.begin(), answers.end());
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

    auto const job = [&](std::size_t number) {
        answer const& given = distinct[number];
        return lines_of(given.fault.empty() ? assess(given) : relalg::assessment{relalg::verdict::error, given.fault});
    };
    auto const limit = std::chrono::ceil<std::chrono::seconds>(8 * search_time) + std::chrono::seconds(20);
    std::vector<std::optional<std::string>> const reports = run_in_processes(distinct.size(), limit, job);

    std::vector<mark> marks;
    for (answer const& given : answers) {
        auto const place = std::ranges::lower_bound(distinct, given) - distinct.begin();
        marks.push_back(mark_in(reports[static_cast<std::size_t>(place)]));
    }
    return marks;
}

exit_status status_of(std::span<mark const> marks) {
    bool const all_pass =
        std::ranges::all_of(marks, [](mark const& each) { return each.verdict == relalg::verdict::pass; });
    return all_pass ? exit_status::fine : exit_status::failed;
}

}  // namespace shell
