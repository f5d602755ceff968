#include "printer.hpp"

#include "json.hpp"
#include "markdown.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/write_table.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <utility>

namespace shell {
namespace {

constexpr std::size_t most_rows_on_terminal = 40;

/// Keeps the text's line breaks, and escapes any other character that a terminal would act on.
std::string escaped_lines(std::string_view text) {
    std::string shown;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find_first_of("\n\t");
        shown += relalg::detail::escaped_for_terminal(text.substr(0, end));
        if (end != std::string_view::npos) {
            shown += text[end];
        }
    }
    return shown;
}

std::string counted_rows(std::size_t count) {
    return std::to_string(count) + (count == 1 ? " row" : " rows");
}

void check_output() {
    if (!std::cout) {
        throw output_failure(std::string("cannot write to standard output: ") + std::strerror(errno));
    }
}

void write_delimited(relalg::table const& result, char delimiter) {
    relalg::detail::csv_writer writer(std::cout, "to standard output", delimiter);
    try {
        relalg::detail::write_table(writer, result);
    } catch (relalg::error const&) {
        check_output();
        throw;
    }
}

}  // namespace

void print_warning(std::string_view message) {
    std::cerr << "warning: " + escaped_lines(message) + '\n';
}

printer::printer(options const& chosen, bool at_prompt)
    : options_(chosen), at_prompt_(at_prompt), to_terminal_(isatty(STDOUT_FILENO) != 0) {}

void printer::start_timer() {
    if (options_.timer) {
        started_ = clock::now();
    }
}

void printer::rows(relalg::table const& result) {
    stop_timer();
    write_rows(result);
    end_report();
}

void printer::changed(std::size_t count) {
    stop_timer();
    if (options_.format == output_format::json) {
        json_ = "{\"changed\":" + std::to_string(count);
    } else if (at_prompt_ && count > 0) {
        std::cerr << counted_rows(count) + " changed\n";
    }
    end_report();
}

void printer::error(std::string_view message) {
    stop_timer();
    std::cerr << "error: " + escaped_lines(message) + '\n';
    if (options_.format == output_format::json) {
        json_ = "{\"error\":";
        append_json_string(json_, message);
    }
    end_report();
}

void printer::lines(std::string const& column, std::vector<std::string> const& texts) {
    started_.reset();
    if (options_.format == output_format::table) {
        separate_results();
        for (std::string const& text : texts) {
            std::cout << escaped_lines(text) << '\n';
        }
    } else {
        relalg::detail::row_store cells(std::array{relalg::data_type::text});
        for (std::string const& text : texts) {
            cells.append_value(0, text);
            cells.end_row();
        }
        write_rows(relalg::detail::make_table(std::array{std::string_view(column)}, std::move(cells)));
    }
    end_report();
}

void printer::flush() {
    std::cout.flush();
    check_output();
}

void printer::stop_timer() {
    if (auto const start = std::exchange(started_, std::nullopt)) {
        seconds_ = std::chrono::duration<double>(clock::now() - *start).count();
    }
}

void printer::write_rows(relalg::table const& result) {
    switch (options_.format) {
    case output_format::csv: write_delimited(result, ','); break;
    case output_format::tsv: write_delimited(result, '\t'); break;
    case output_format::json:
        json_ = "{";
        write_json_members(std::cout, json_, result);
        break;
    case output_format::markdown:
        separate_results();
        write_markdown(std::cout, result);
        break;
    case output_format::table:
        separate_results();
        write_text_table(result);
        break;
    }
}

void printer::write_text_table(relalg::table const& result) const {
    std::size_t const shown = to_terminal_ ? std::min(result.size(), most_rows_on_terminal) : result.size();
    relalg::detail::print_table(std::cout, result, shown);
    if (shown < result.size()) {
        std::cout << '(' << counted_rows(result.size()) << ", " << shown << " shown)\n";
    } else if (at_prompt_) {
        std::cout << '(' << counted_rows(result.size()) << ")\n";
    }
}

void printer::separate_results() {
    if (std::exchange(has_written_result_, true) && !at_prompt_) {
        std::cout << '\n';
    }
}

void printer::end_report() {
    std::optional<double> const seconds = std::exchange(seconds_, std::nullopt);
    if (options_.format == output_format::json) {
        if (seconds) {
            relalg::detail::append_real(json_ += ",\"seconds\":", *seconds);
        }
        std::cout << (json_ += "}\n");
    } else if (seconds) {
        std::cerr << "time: " + std::to_string(*seconds) + " s\n";
    }
    if (to_terminal_) {
        std::cout.flush();
    }
    check_output();
}

}  // namespace shell
