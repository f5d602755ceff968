// The part that measures queries on live databases.
#include "parts.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {

void measure_remote(contestants& field, scoreboard& scores) {
    settings const& chosen = field.chosen();
    std::string const program = chosen.built / "bench_remote";
    std::vector<std::pair<std::string, command>> const databases{
        {"SQLite", {{program, "sqlite", chosen.built / "remote.db"}}},
        {"PostgreSQL", {{chosen.sources / "../harness/with_postgresql", program, "postgresql"}}}};
    constexpr double allowed_mebibytes = 64;

    figures slowdowns;
    figures peaks;
    start_table("3 million remote rows",
                {"Database", "relalg, ms", "By hand, ms", "Ratio", "Scan through a lambda, ms", "Its peak, MiB"});
    for (auto const& [name, contest] : databases) {
        std::vector<result> const results = read_json_lines(run(contest).output);
        result const& scan = results.at(0);
        result const& ours = results.at(1);
        result const& hand = results.at(2);
        referee judge;
        judge.hear(name, hand.name, hand.rows);
        judge.hear(name, ours.name, ours.rows);
        if (judge.differences() > 0 || hand.rows.empty() || scan.rows.at(0).at(0) != "3000000") {
            throw std::runtime_error("an answer from " + name + " is wrong");
        }
        slowdowns.push_back(ours.seconds / hand.seconds);
        peaks.push_back(std::stod(scan.rows[0].at(2)));
        print_row({name, milliseconds(ours.seconds), milliseconds(hand.seconds), times(slowdowns.back()),
                   milliseconds(scan.seconds), fixed(peaks.back(), 0)});
    }
    scores.add("A remote query to hand-written SQL, worst", worst(slowdowns), 1.2);
    scores.add("Peak memory of a remote scan to 64 MiB, worst", worst(peaks) / allowed_mebibytes, 1);
}

}  // namespace bench
