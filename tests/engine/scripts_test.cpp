// Runs each of scripts/*.sql on a new database. A statement ends at a line that ends in `;`, and the `-->` lines after
// it are what it must give. With RELALG_REFRESH set, those lines are rewritten instead.

#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

std::string line_of(relalg::test::text_row const& cells) {
    std::string line;
    for (std::string const& cell : cells) {
        line += (&cell == cells.data() ? "" : " | ") + cell;
    }
    return line + "\n";
}

std::string describe(relalg::test::sql_outcome const& outcome) {
    std::string text;
    for (std::string const& warning : outcome.warnings) {
        text += "warning: " + warning + "\n";
    }
    if (!outcome.error.empty()) {
        return text + "error: " + outcome.error + "\n";
    }
    if (outcome.columns.empty()) {
        return outcome.changed == 0 ? text : text + std::to_string(outcome.changed) + " changed\n";
    }
    text += line_of(outcome.columns);
    for (relalg::test::text_row const& row : outcome.rows) {
        text += line_of(row);
    }
    return text;
}

std::string as_comments(std::string const& text) {
    std::istringstream lines(text);
    std::string comments;
    for (std::string line; std::getline(lines, line);) {
        line.insert(0, "--> ");
        comments += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return comments;
}

struct step {
    std::string comments;
    std::string statement;
    std::string expected;
};

std::vector<step> read_steps(std::filesystem::path const& path) {
    std::ifstream file(path);
    std::vector<step> steps;
    for (std::string line; std::getline(file, line);) {
        bool const is_output = line.starts_with("-->");
        if (steps.empty() || (!is_output && steps.back().statement.ends_with(";\n"))) {
            steps.emplace_back();
        }
        step& last = steps.back();
        bool const is_comment = last.statement.empty() && (line.empty() || line.starts_with("--"));
        std::string& input = is_comment ? last.comments : last.statement;
        (is_output ? last.expected : input) += line + "\n";
    }
    return steps;
}

}  // namespace

TEST_CASE("each script gives the output that is written in it") {
    bool const refresh = std::getenv("RELALG_REFRESH") != nullptr;
    auto const folder = std::filesystem::path(__FILE__).replace_filename("scripts");
    std::size_t statements = 0;
    for (auto const& entry : std::filesystem::directory_iterator(folder)) {
        relalg::test::sql_session session;
        std::string refreshed;
        for (step const& next : read_steps(entry.path())) {
            INFO(entry.path().filename().string() << ": " << next.statement);
            std::string const found = as_comments(describe(session.run(next.statement)));
            refreshed += next.comments + next.statement + found;
            ++statements;
            if (!refresh) {
                CHECK(found == next.expected);
            }
        }
        if (refresh) {
            std::ofstream(entry.path()) << refreshed;
        }
    }
    CHECK(statements > 0);
}
