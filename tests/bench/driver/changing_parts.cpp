// The parts that measure data that changes.
#include "parts.hpp"

#include <cmath>
#include <map>
#include <sstream>
#include <string>

namespace bench {
namespace {

std::map<std::string, double> contest_at(contestants& field, std::string const& name, std::string const& operation,
                                         int rows) {
    std::string const size = std::to_string(rows);
    return field.contest(name, {operation, size}, name + " " + operation + " at " + size + " rows");
}

std::string microseconds(double seconds, double operations) {
    return fixed(1e6 * seconds / operations, 2);
}

/// Fills a table a row at a time, and then reads, updates, deletes and inserts by key.
std::string script_by_key(long rows) {
    auto const id_at = [](long number) { return number * 48'271 % 2'147'483'647; };
    std::ostringstream script;
    script << "CREATE TABLE orders (id INTEGER PRIMARY KEY, symbol TEXT, price INTEGER);\n";
    for (long number = 0; number < rows; ++number) {
        script << "INSERT INTO orders VALUES (" << id_at(number) << ", 'S" << number << "', " << number % 1009
               << ");\n";
    }
    for (long i = 0; i < rows / 4; ++i) {
        long const id = id_at(i * 7919 % rows);
        script << "UPDATE orders SET price = price + 1 WHERE id = " << id << ";\n"
               << "SELECT price FROM orders WHERE id = " << id << ";\n"
               << "DELETE FROM orders WHERE id = " << id << ";\n"
               << "INSERT INTO orders VALUES (" << id << ", 'new', 1);\n";
    }
    return script.str();
}

double least_seconds(command const& what) {
    double least = unmeasured;
    for (int round = 0; round < 3 && !what.words[0].empty(); ++round) {
        least = std::fmin(least, run(what).seconds);
    }
    return least;
}

}  // namespace

void measure_keyed(contestants& field, scoreboard& scores) {
    constexpr int rows = 1'000'000;
    struct operation {
        std::string name;
        double count;
        double target;
    };
    start_table("Keyed relations", {"Operation", "relalg, µs", "Boost.MultiIndex, µs", "Ratio"});
    for (auto const& [name, count, target] : {operation{"insert", rows, 0.7},
                                              {"update", 2e5, 0.7},
                                              {"erase", 2e5, 1},
                                              {"find", 2e5, 1.1},
                                              {"restrict", 2e5, 2},
                                              {"range", 2e5, 1.5}}) {
        auto const seconds = contest_at(field, "keyed", name, rows);
        double const ratio = seconds.at("relalg") / seconds.at("boost");
        print_row(
            {name, microseconds(seconds.at("relalg"), count), microseconds(seconds.at("boost"), count), times(ratio)});
        scores.add("A keyed relation to Boost.MultiIndex, " + name, ratio, target);
    }
    auto const peak_of = [&](std::string const& who) {
        return run({{field.chosen().built / "bench_keyed", "hold-" + who, std::to_string(rows)}}).peak_bytes;
    };
    double const ours = peak_of("relalg") - peak_of("nothing");
    double const theirs = peak_of("boost") - peak_of("nothing");
    print_row({"bytes a row", fixed(ours / rows, 0), fixed(theirs / rows, 0), times(ours / theirs)});
    scores.add("A keyed relation to Boost.MultiIndex, memory", ours / theirs, 1);
}

void measure_statements(contestants& field, scoreboard& scores) {
    constexpr int rows = 100'000;
    constexpr double statements = 20'000;
    figures to_sqlite;
    figures growth;
    start_table("Statements by key", {"Prepared", "relalg, µs", "SQLite, µs", "Ratio", "At ten times the rows"});
    for (std::string const kind : {"select", "update", "insert", "delete"}) {
        auto const seconds = contest_at(field, "statements", kind, rows);
        to_sqlite.push_back(seconds.at("relalg") / seconds.at("sqlite"));
        growth.push_back(contest_at(field, "statements", kind, 10 * rows).at("relalg") / seconds.at("relalg"));
        print_row({kind, microseconds(seconds.at("relalg"), statements), microseconds(seconds.at("sqlite"), statements),
                   times(to_sqlite.back()), times(growth.back())});
    }
    std::string const script = script_by_key(rows);
    double const ours = least_seconds({{field.chosen().shell, "--format", "csv"}, script});
    double const theirs = least_seconds({{field.chosen().sqlite, "-csv", "-header"}, script});
    print_row({"a script in the shell", microseconds(ours, 2 * rows), microseconds(theirs, 2 * rows),
               times(ours / theirs), ""});
    scores.add("A prepared statement by key to SQLite, worst", worst(to_sqlite), 3);
    scores.add("A statement by key at ten times the rows, worst", worst(growth), 2);
    scores.add("A script of statements by key to SQLite's shell", ours / theirs, 2);
}

void measure_maintained(contestants& field, scoreboard& scores) {
    constexpr int rows = 1'000'000;
    constexpr double changes = 200'000;
    figures to_hand;
    figures growth;
    start_table("Maintained results", {"Change", "relalg, µs", "By hand, µs", "Ratio", "At ten times the rows"});
    for (std::string const kind : {"insert", "update", "erase"}) {
        auto const seconds = contest_at(field, "maintained", kind, rows);
        to_hand.push_back(seconds.at("relalg") / seconds.at("peer"));
        growth.push_back(contest_at(field, "maintained", kind, 10 * rows).at("relalg") / seconds.at("relalg"));
        print_row({kind, microseconds(seconds.at("relalg"), changes), microseconds(seconds.at("peer"), changes),
                   times(to_hand.back()), times(growth.back())});
    }
    auto const first = contest_at(field, "maintained", "first", rows);
    scores.add("A maintained change to totals kept by hand, worst", worst(to_hand), 2);
    scores.add("A maintained change at ten times the rows, worst", worst(growth), 2);
    scores.add("First computing a maintained result to running its query", first.at("relalg") / first.at("peer"), 5);

    constexpr double stream = 40'000;
    start_table("TPC-H's queries kept current, in changes a second",
                {"Query", "Maintained", "Run again", "SQLite's triggers"});
    for (std::string const query : {"q1", "q3", "q6"}) {
        auto const seconds =
            field.contest("current_queries", {query, std::to_string(field.chosen().scale)}, query + " kept current");
        print_row({query, fixed(stream / seconds.at("relalg"), 0), fixed(1 / seconds.at("again"), 0),
                   seconds.contains("triggers") ? fixed(stream / seconds.at("triggers"), 0) : ""});
    }
}

void measure_closure(contestants& field, scoreboard& scores) {
    figures all;
    start_table("Closures", {"Graph", "relalg, ms", "By hand, ms", "Ratio"});
    for (std::string const graph : {"wide", "chain"}) {
        auto const seconds = field.contest("closure", {graph}, "the closure of a " + graph);
        all.push_back(seconds.at("relalg") / seconds.at("peer"));
        print_row({graph, milliseconds(seconds.at("relalg")), milliseconds(seconds.at("peer")), times(all.back())});
    }
    scores.add("A closure to a semi-naive loop, worst", worst(all), 1.25);
}

}  // namespace bench
