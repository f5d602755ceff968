#pragma once

#include "options.hpp"

#include <chrono>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace relalg {
class table;
}

namespace shell {

/// Standard output takes no more, so it is of no use to go on.
class output_failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

void print_warning(std::string_view message);

/// Reports what each statement did, in the chosen format.
class printer {
public:
    printer(options const& chosen, bool at_prompt);

    /// With `--timer`, the next report gives the time since this call.
    void start_timer();

    void rows(relalg::table const& result);
    void changed(std::size_t count);
    void error(std::string_view message);

    /// A command's answer: bare lines in the table format, and in any other a table with one column.
    void lines(std::string const& column, std::vector<std::string> const& texts);

    /// Throws `output_failure` if anything could not be written.
    static void flush();

private:
    using clock = std::chrono::steady_clock;

    void stop_timer();
    void write_rows(relalg::table const& result);
    void write_text_table(relalg::table const& result) const;
    void separate_results();
    void end_report();

    options const& options_;
    bool at_prompt_;
    bool to_terminal_;
    bool has_written_result_ = false;
    std::optional<clock::time_point> started_;
    std::optional<double> seconds_;
    std::string json_;  ///< The part of the current line that is not yet written.
};

}  // namespace shell
