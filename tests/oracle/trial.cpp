#include "oracle/trial.hpp"

#include "oracle/shrink.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace relalg::test::oracle {
namespace {

/// Tiny tables under complex queries try the rules, and larger ones under simple queries the kernels. The largest fill
/// several batches, and pass the most values that a dictionary of text takes.
std::size_t most_rows_for(unsigned seed) {
    if (seed % 200 == 9) {
        return 9000;
    }
    return seed % 3 == 2 ? 50 : 0;
}

std::optional<finding> finding_of(specimen const& tried) {
    tally ignored;
    return referee(tried.tables, ignored).examine(tried.query());
}

std::string as_comment(sql_outcome const& outcome) {
    if (!outcome.error.empty()) {
        return "--   error: " + outcome.error.substr(0, outcome.error.find('\n')) + "\n";
    }
    std::string text;
    for (text_row const& row : outcome.rows) {
        text += "--  ";
        for (std::string const& cell : row) {
            text += " " + cell + (&cell == &row.back() ? "\n" : " |");
        }
    }
    return text;
}

std::string report_of(specimen small, finding const& found) {
    std::string const query = small.query().text.ours;
    std::erase_if(small.tables, [&](random_table const& table) {
        return (query + found.other_text).find(" " + table.name) == std::string::npos;
    });
    return script_of(small.tables) + query + ";\n" + as_comment(found.usual) + "-- It differs: " + found.check + "\n"
           + (found.other_text.empty() ? "" : "/* " + found.other_text + " */\n") + as_comment(found.other);
}

}  // namespace

std::string first_fault(unsigned seed, tally& counts) {
    dice rolled(seed);
    std::size_t const most_rows = most_rows_for(seed);
    specimen tried;
    if (most_rows > 0) {
        tried.allowed = {.most_fuel = 2, .prefers_joins = true};
    }
    tried.tables = small_tables(rolled);
    fill(tried.tables, rolled, most_rows);

    referee judge(tried.tables, counts);
    for (unsigned i = 0; i < queries_per_seed; ++i) {
        rolled.take_recording();
        std::optional<finding> const found = judge.examine(query_writer(tried.tables, tried.allowed, rolled).next());
        if (found) {
            tried.recording = rolled.take_recording();
            specimen const small = shrunk(tried, [&](specimen const& cut) {
                std::optional<finding> const again = finding_of(cut);
                return again && again->check == found->check;
            });
            return "-- seed " + std::to_string(seed) + "\n" + report_of(small, finding_of(small).value_or(*found));
        }
    }
    return {};
}

}  // namespace relalg::test::oracle
