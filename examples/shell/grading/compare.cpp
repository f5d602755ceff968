#include "grading/compare.hpp"

#include "grading/comparison.hpp"
#include "io/sources.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/output/json_writer.hpp>
#include <relalg/table/write_table.hpp>

#include <array>
#include <cstddef>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>
#include <variant>

namespace shell {
namespace {

std::string json_string(std::string_view text) {
    std::string quoted;
    relalg::detail::append_json_string(quoted, text);
    return quoted;
}

/// `[[…],[…]]`.
std::string json_rows(relalg::table const& rows) {
    std::ostringstream text;
    relalg::detail::json_writer writer(text, "");
    relalg::detail::column_views const columns = relalg::detail::data_of(rows).rows->views();
    for (relalg::detail::row_id row = 0; row < rows.size(); ++row) {
        relalg::detail::write_row(writer, columns, row);
    }
    return "[" + text.str() + "]";
}

/// As the shell reports any statement.
std::string json_outcome(relalg::query_outcome const& outcome) {
    if (auto const* const failure = std::get_if<relalg::error>(&outcome)) {
        return "{\"error\":" + json_string(failure->what()) + "}";
    }
    std::ostringstream text;
    relalg::write_json(text, std::get<relalg::table>(outcome));
    std::string line = text.str();
    line.pop_back();
    return line;
}

void write_as_json(std::ostream& out, relalg::compare_result const& result, std::string const& summary) {
    constexpr std::array kinds{"rows", "order", "columns", "error"};
    out << "{\"differ\":" << (result.counterexample ? "true" : "false");
    if (auto const& found = result.counterexample) {
        out << ",\"tables\":{";
        for (relalg::named_table const& each : found->tables) {
            out << (&each == found->tables.data() ? "" : ",") << json_string(each.name) << ':' << json_rows(each.rows);
        }
        out << "},\"kind\":" << json_string(kinds.at(static_cast<std::size_t>(found->kind)))
            << ",\"first\":" << json_outcome(found->first) << ",\"second\":" << json_outcome(found->second);
    }
    out << ",\"databases\":" << result.databases_tried << ",\"summary\":" << json_string(summary) << "}\n";
}

void write_titled(std::ostream& out, std::string_view title, relalg::query_outcome const& outcome) {
    constexpr std::size_t most_rows_shown = 40;
    out << '\n' << relalg::detail::escaped_for_terminal(title);
    if (auto const* const failure = std::get_if<relalg::error>(&outcome)) {
        out << " fails: " << relalg::detail::escaped_for_terminal(failure->what()) << '\n';
    } else if (auto const& rows = std::get<relalg::table>(outcome); rows.empty()) {
        out << " has no rows\n";
    } else {
        relalg::detail::print_table(
            out << (rows.size() > most_rows_shown ? " has " + std::to_string(rows.size()) + " rows\n" : "\n"), rows,
            most_rows_shown);
    }
}

exit_status compare_files(comparison_options const& chosen, std::ostream& out) {
    relalg::database const schema = schema_of(chosen);
    relalg::statement const first = query_in(chosen.first, schema, chosen);
    relalg::statement const second = query_in(chosen.others.front(), schema, chosen);
    relalg::compare_result const result = relalg::compare(schema, first, second, search_of(chosen));

    std::string const first_name = name_in_messages(chosen.first);
    std::string const second_name = name_in_messages(chosen.others.front());
    std::string const summary = relalg::summary(result, first_name, second_name);
    if (chosen.common.format == output_format::json) {
        write_as_json(out, result, summary);
    } else if (auto const& found = result.counterexample) {
        out << "On this database, " << relalg::detail::escaped_for_terminal(summary) << ".\n";
        for (auto const& [name, rows] : found->tables) {
            write_titled(out, name, rows);
        }
        write_titled(out, first_name, found->first);
        write_titled(out, second_name, found->second);
    } else {
        out << summary << '\n';
    }
    return result.counterexample ? exit_status::failed : exit_status::fine;
}

}  // namespace

exit_status run_compare(int count, char const* const* arguments) {
    return run_comparison(parse_compare_options(count, arguments), compare_files);
}

}  // namespace shell
