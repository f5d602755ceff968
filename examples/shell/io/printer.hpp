#pragma once

#include "arguments/options.hpp"
#include "io/destination.hpp"

#include <relalg/output/row_writer.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace relalg {
class table;
}

namespace shell {

std::string counted_rows(std::size_t count);

void print_warning(std::string_view message);

/// Reports what each statement did, in the chosen format.
class printer {
public:
    using row_writer = relalg::detail::row_writer;

    printer(options const& chosen, destination& to, bool at_prompt)
        : options_(chosen), to_(to), at_prompt_(at_prompt) {}

    /// With `--timer`, the next report gives the time since this call.
    void start_timer();

    void rows(relalg::table const& result);
    void changed(std::size_t count);
    void error(std::string_view message);

    /// A command's answer: bare lines in the table format, and in any other a table with one column.
    void lines(std::string const& column, std::vector<std::string> const& texts);

    /// False where there have been only counts of changed rows, and errors.
    [[nodiscard]] bool has_printed_result() const { return has_printed_result_; }

    [[nodiscard]] bool is_json() const { return options_.format == output_format::json; }

    /// Whole lines in place of a result. Only a terminal has their control characters escaped.
    void text(std::string_view written);

    /// One line of JSON in place of a result.
    void json_object(std::string line);

    /// A result that `write` sends straight to the output, which errors call by the name that it is given.
    void streamed(std::function<void(std::ostream&, std::string const&)> const& write);

    /// A result in JSON that need not fit in memory. `write` adds the records, and returns the names of the columns.
    /// Nothing is printed if it throws.
    void streamed_json(std::function<std::vector<std::string>(row_writer&)> const& write);

private:
    using clock = std::chrono::steady_clock;

    void stop_timer();
    [[nodiscard]] std::string timer_member() const;
    void checked(std::function<void()> const& write);
    void write_rows(relalg::table const& result);
    void write_delimited(relalg::table const& result, char delimiter);
    void write_text_table(relalg::table const& result);
    void separate_results();
    void end_result();
    void end_report();

    options const& options_;
    destination& to_;
    bool at_prompt_;
    bool has_printed_result_ = false;
    std::optional<clock::time_point> started_;
    std::optional<double> seconds_;
};

}  // namespace shell
