#pragma once

// Reads what the contestants print, and checks that they agree.

#include <map>
#include <string>
#include <vector>

namespace bench {

using text_rows = std::vector<std::vector<std::string>>;

struct result {
    /// Only the lines of a contest have one.
    std::string name;
    double seconds = 0;
    text_rows rows;
};

/// The output of the shell under `--format json --timer`, or of a contest.
std::vector<result> read_json_lines(std::string const& output);

/// The output of DuckDB or SQLite under `.timer on`, with tabs between cells.
std::vector<result> read_timed_lists(std::string const& output);

/// Holds each answer to a question against the first: the same rows in the same order, with fractions alike to nine
/// digits. It reports a difference at once, on standard error.
class referee {
public:
    void hear(std::string const& question, std::string const& contestant, text_rows const& rows);

    int differences() const { return differences_; }

private:
    struct testimony {
        std::string contestant;
        text_rows rows;
    };

    std::map<std::string, testimony> first_answers_;
    int differences_ = 0;
};

}  // namespace bench
