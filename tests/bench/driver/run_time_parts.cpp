// The parts that measure run-time SQL.
#include "parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <numeric>

namespace bench {
namespace {

suite all_of_tpch(contestants const& field) {
    std::vector<int> numbers(22);
    std::iota(numbers.begin(), numbers.end(), 1);
    return read_tpch(field.chosen().sources / "tpch/queries", numbers);
}

suite suite_named(contestants const& field, std::string const& name) {
    return read_suite(field.chosen().sources / "suites" / (name + ".sql"));
}

struct column {
    std::string heading;
    figures seconds;
};

/// Prints two times for each query, and gives the ratios of the first to the second.
figures compare(std::string const& title, suite const& work, column const& first, column const& second) {
    figures all = ratios(first.seconds, second.seconds);
    start_table(title, {"Query", first.heading + ", ms", second.heading + ", ms", "Ratio"});
    for (std::size_t i = 0; i < all.size(); ++i) {
        print_row(
            {work.queries[i].name, milliseconds(first.seconds[i]), milliseconds(second.seconds[i]), times(all[i])});
    }
    return all;
}

figures compare_with_duckdb(contestants& field, std::string const& title, suite const& work) {
    return compare(title, work, {"relalg", field.relalg(work, 2).seconds}, {"DuckDB", field.duckdb(work, 2).seconds});
}

/// The suite makes its own tables, so the least of TPC-H's will do.
void score_own_tables(contestants& field, scoreboard& scores, std::string const& name, double mean, double most) {
    constexpr double least_scale = 0.01;
    suite const work = suite_named(field, name);
    figures const all =
        compare("The suite " + name + ", on two threads", work, {"relalg", field.relalg(work, 2, least_scale).seconds},
                {"DuckDB", field.duckdb(work, 2, least_scale).seconds});
    scores.add("Run-time SQL to DuckDB, " + name + ", geometric mean", geometric_mean(all), mean);
    scores.add("Run-time SQL to DuckDB, " + name + ", worst", worst(all), most);
}

}  // namespace

void measure_warehouse(contestants& field, scoreboard& scores) {
    score_own_tables(field, scores, "warehouse", 0.6, 2.5);
}

void measure_frames(contestants& field, scoreboard& scores) {
    score_own_tables(field, scores, "frames", 0.7, 1.25);
}

void measure_tpch(contestants& field, scoreboard& scores) {
    figures const all = compare_with_duckdb(field, "The 22 queries, on two threads", all_of_tpch(field));
    scores.add("Run-time SQL to DuckDB, 22 queries on two threads, geometric mean", geometric_mean(all), 0.5);
    scores.add("Run-time SQL to DuckDB, 22 queries on two threads, worst", worst(all), 5);
}

void measure_memory(contestants& field, scoreboard& scores) {
    constexpr double mebibyte = 1 << 20;
    double const ours = field.relalg(all_of_tpch(field), 2).peak_bytes / mebibyte;
    double const theirs = field.duckdb(all_of_tpch(field), 2).peak_bytes / mebibyte;
    start_table("Peak memory", {"Work", "relalg, MiB", "DuckDB, MiB", "Ratio"});
    print_row({"loading, and the 22 queries", fixed(ours, 0), fixed(theirs, 0), times(ours / theirs)});
    scores.add("Peak memory to DuckDB's", ours / theirs, 1.5);
}

void measure_growth(contestants& field, scoreboard& scores) {
    suite const work = all_of_tpch(field);
    double const tenth = field.chosen().scale / 10;
    field.duckdb(work, 1, tenth);  // for its answers
    figures const all = compare("Ten times the rows, on one thread", work, {"All", field.relalg(work, 1).seconds},
                                {"A tenth", field.relalg(work, 1, tenth).seconds});
    scores.add("Ten times the rows, 22 queries, geometric mean", geometric_mean(all), 13);
    scores.add("Ten times the rows, 22 queries, worst", worst(all), 13);
}

void measure_threads(contestants& field, scoreboard& scores) {
    suite const work = suite_named(field, "threads");
    figures const all = compare("Two threads to one", work, {"Two", field.relalg(work, 2).seconds},
                                {"One", field.relalg(work, 1).seconds});
    scores.add("Two threads to one, on scans, joins and grouping, geometric mean", geometric_mean(all), 0.6);
    scores.add("Two threads to one, on scans, joins and grouping, worst", worst(all), 0.6);
}

void measure_operations(contestants& field, scoreboard&) {
    compare_with_duckdb(field, "Single operations, on two threads", suite_named(field, "operations"));
}

void measure_filters(contestants& field, scoreboard&) {
    suite const work = suite_named(field, "filters");
    figures const ours = field.relalg(work, 1).seconds;
    figures const theirs = field.duckdb(work, 1).seconds;
    start_table("The order of a filter, on one thread", {"Filter", "relalg, ms", "To the first", "DuckDB, ms"});
    for (std::size_t i = 0; i < ours.size(); ++i) {
        print_row(
            {work.queries[i].name, milliseconds(ours[i]), times(ours[i] / ours.front()), milliseconds(theirs[i])});
    }
}

void measure_small(contestants& field, scoreboard& scores) {
    suite const work = suite_named(field, "small");
    figures all;
    start_table("Small queries", {"Query", "relalg, µs", "SQLite, µs", "Ratio"});
    for (auto const& [name, text] : work.queries) {
        auto const seconds = field.contest("small", {work.setup, text}, name);
        double const ours = seconds.at("relalg");
        double const theirs = seconds.at("sqlite");
        all.push_back(ours / theirs);
        print_row({name, fixed(1e6 * ours, 1), fixed(1e6 * theirs, 1), times(all.back())});
    }
    scores.add("A small query to SQLite, worst", worst(all), 2);
}

void measure_load(contestants& field, scoreboard& scores) {
    constexpr int loads = 3;
    // At the usual scale, this makes a file of 500 MB.
    auto const folder = field.data(1.3 * field.chosen().scale);
    std::string const size = fixed(static_cast<double>(file_size(folder / "lineitem.csv")) / 1e6, 0, " MB");

    start_table("Loading " + size + " of CSV", {"Threads", "relalg, s", "DuckDB, s", "Ratio"});
    for (int const threads : {1, 2}) {
        double ours = unmeasured;
        double theirs = unmeasured;
        for (int load = 0; load < loads; ++load) {
            ours = std::fmin(ours, field.relalg_load(folder, threads));
            theirs = std::fmin(theirs, field.duckdb_load(folder, threads));
        }
        print_row({std::to_string(threads), fixed(ours, 2), fixed(theirs, 2), times(ours / theirs)});
        scores.add(threads == 1 ? "Loading CSV to DuckDB, on one thread" : "Loading CSV to DuckDB, on two threads",
                   ours / theirs, 0.7);
    }
}

void measure_sqlite(contestants& field, scoreboard&) {
    suite const work = all_of_tpch(field);
    figures all = compare("The 22 queries against SQLite, on one thread", work,
                          {"relalg", field.relalg(work, 1).seconds}, {"SQLite", field.sqlite(work)});
    std::erase_if(all, [](double ratio) { return std::isnan(ratio); });
    print_row({"geometric mean", "", "", fixed(geometric_mean(all), 3, "×")});
    std::cout << "\nSQLite has indexes and " << sqlite_time_cap << " s for each query. It answered " << all.size()
              << " of them.\n";
}

}  // namespace bench
