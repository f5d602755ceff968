#include "grading/compare.hpp"

#include "api/api_json.hpp"
#include "grading/comparison.hpp"
#include "io/sources.hpp"

#include <relalg/io/escape.hpp>
#include <relalg/output/json_writer.hpp>
#include <relalg/table/write_table.hpp>

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <variant>

namespace shell {
namespace {

/// As the shell reports any statement.
json_value json_outcome(relalg::query_outcome const& outcome, reply_budget& budget) {
    auto const* const rows = std::get_if<relalg::table>(&outcome);
    if (rows == nullptr) {
        return {{"error", std::get<relalg::error>(outcome).what()}};
    }
    return {{"columns", json_array(rows->columns(), &relalg::table_column::name)},
            {"rows", json_of_rows(*rows, rows->size(), budget)}};
}

void write_as_json(std::ostream& out, relalg::compare_result const& result, std::string const& summary) {
    reply_budget budget = reply_budget::unlimited();
    json_value verdict{{"differ", result.counterexample.has_value()}};
    if (auto const& found = result.counterexample) {
        verdict["tables"] = json_value::object();
        for (relalg::named_table const& each : found->tables) {
            verdict["tables"][each.name] = json_of_rows(each.rows, each.rows.size(), budget);
        }
        verdict["kind"] = name_of(found->kind);
        if (found->cause != relalg::difference_cause::other) {
            verdict["cause"] = name_of(found->cause);
        }
        verdict["first"] = json_outcome(found->first, budget);
        verdict["second"] = json_outcome(found->second, budget);
    }
    verdict.update({{"databases", result.databases_tried}, {"summary", summary}});
    out << line_of(verdict);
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
