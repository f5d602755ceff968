#include "io/printer.hpp"

#include "io/spool.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/write_table.hpp>

#include <algorithm>
#include <array>
#include <iostream>
#include <utility>

namespace shell {
namespace {

using relalg::detail::json_writer;
using relalg::detail::write_table;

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

}  // namespace

std::string counted_rows(std::size_t count) {
    return std::to_string(count) + (count == 1 ? " row" : " rows");
}

void print_warning(std::string_view message) {
    std::cerr << "warning: " + escaped_lines(message) + '\n';
}

void printer::start_timer() {
    if (options_.timer) {
        started_ = clock::now();
    }
}

void printer::rows(relalg::table const& result) {
    stop_timer();
    checked([&] { write_rows(result); });
    end_result();
}

void printer::changed(std::size_t count) {
    stop_timer();
    if (options_.format == output_format::json) {
        to_.stream() << "{\"changed\":" << count << timer_member() << "}\n";
    } else if (at_prompt_ && count > 0) {
        std::cerr << counted_rows(count) + " changed\n";
    }
    end_report();
}

void printer::error(std::string_view message) {
    stop_timer();
    std::cerr << "error: " + escaped_lines(message) + '\n';
    if (options_.format == output_format::json) {
        std::string line = "{\"error\":";
        relalg::detail::append_json_string(line, message);
        to_.stream() << line << timer_member() << "}\n";
    }
    end_report();
}

void printer::lines(std::string const& column, std::vector<std::string> const& texts) {
    started_.reset();
    if (options_.format == output_format::table) {
        separate_results();
        for (std::string const& text : texts) {
            to_.stream() << escaped_lines(text) << '\n';
        }
        end_result();
    } else {
        relalg::detail::row_store cells(std::array{relalg::data_type::text});
        for (std::string const& text : texts) {
            cells.append_value(0, text);
            cells.end_row();
        }
        rows(relalg::detail::make_table(std::array{std::string_view(column)}, std::move(cells)));
    }
}

void printer::text(std::string_view written) {
    stop_timer();
    separate_results();
    to_.stream() << (to_.is_terminal() ? escaped_lines(written) : std::string(written));
    end_result();
}

void printer::json_object(std::string line) {
    stop_timer();
    to_.stream() << line.insert(line.rfind('}'), timer_member());
    end_result();
}

void printer::streamed(std::function<void(std::ostream&, std::string const&)> const& write) {
    checked([&] { write(to_.stream(), to_.name()); });
    stop_timer();
    end_result();
}

void printer::streamed_json(std::function<std::vector<std::string>(row_writer&)> const& write) {
    spool held;
    std::ostream holding(&held);
    json_writer records(holding, "a temporary file");
    std::vector<std::string> const names = write(records);
    stop_timer();
    std::vector<relalg::detail::output_column> heading;
    heading.reserve(names.size());
    for (std::string const& name : names) {
        heading.push_back({name});
    }
    checked([&] {
        json_writer line(to_.stream(), to_.name());
        line.begin(heading);
        held.copy_to(to_.stream());
        to_.check();
        line.finish_with(timer_member());
    });
    end_result();
}

void printer::stop_timer() {
    if (auto const start = std::exchange(started_, std::nullopt)) {
        seconds_ = std::chrono::duration<double>(clock::now() - *start).count();
    }
}

std::string printer::timer_member() const {
    return seconds_ ? ",\"seconds\":" + relalg::detail::to_text(*seconds_) : "";
}

/// Keeps a failure of the output from passing for one of the statement, after which the shell might go on.
void printer::checked(std::function<void()> const& write) {
    try {
        write();
    } catch (relalg::error const& failure) {
        if (!to_.stream()) {
            throw output_failure(failure.what());
        }
        throw;
    }
}

void printer::write_rows(relalg::table const& result) {
    switch (options_.format) {
    case output_format::csv: write_delimited(result, ','); break;
    case output_format::tsv: write_delimited(result, '\t'); break;
    case output_format::json: {
        json_writer writer(to_.stream(), to_.name());
        write_table(writer, result);
        writer.finish_with(timer_member());
        break;
    }
    case output_format::markdown: {
        separate_results();
        relalg::detail::markdown_writer writer(to_.stream(), to_.name());
        write_table(writer, result);
        break;
    }
    case output_format::table: write_text_table(result); break;
    }
}

void printer::write_delimited(relalg::table const& result, char delimiter) {
    relalg::detail::csv_writer writer(to_.stream(), to_.name(), delimiter, {.spreadsheet = options_.spreadsheet});
    write_table(writer, result);
}

void printer::write_text_table(relalg::table const& result) {
    separate_results();
    std::ostream& out = to_.stream();
    std::size_t const shown = to_.is_terminal() ? std::min(result.size(), most_rows_on_terminal) : result.size();
    relalg::detail::print_table(out, result, shown);
    if (shown < result.size()) {
        out << '(' << counted_rows(result.size()) << ", " << shown << " shown)\n";
    } else if (at_prompt_) {
        out << '(' << counted_rows(result.size()) << ")\n";
    }
}

void printer::separate_results() {
    if (has_printed_result_ && !at_prompt_) {
        to_.stream() << '\n';
    }
}

void printer::end_result() {
    has_printed_result_ = true;
    end_report();
}

void printer::end_report() {
    std::optional<double> const seconds = std::exchange(seconds_, std::nullopt);
    if (seconds && options_.format != output_format::json) {
        std::cerr << "time: " + std::to_string(*seconds) + " s\n";
    }
    at_prompt_ || to_.is_terminal() ? to_.flush() : to_.check();
}

}  // namespace shell
