#include "contestants.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t timed_rounds = 5;
constexpr char const* as_lists = ".mode list\n.headers off\n.separator \"\\t\"\n.nullvalue null\n";
constexpr char const* check_of_load = "SELECT count(*), sum(l_extendedprice), max(l_receiptdate) FROM lineitem;\n";

std::string shortest(double number) {
    return (std::ostringstream() << number).str();
}

std::string on_threads(std::string const& engine, int threads) {
    return engine + " on " + std::to_string(threads) + (threads == 1 ? " thread" : " threads");
}

/// The whole suite is repeated, and not each query, so that a slow spell of the machine spoils few of a query's runs.
std::string rounds_of(suite const& work, std::size_t rounds) {
    std::string script;
    for (std::size_t round = 0; round < rounds; ++round) {
        for (named_query const& query : work.queries) {
            script += query.text;
        }
    }
    return script;
}

/// The results of a script that ends with so many rounds of the suite, one for each query.
std::vector<result> last_rounds(std::vector<result> results, suite const& work, std::size_t rounds) {
    std::vector<result> timed(rounds * work.queries.size());
    for (std::size_t i = timed.size(); i-- > 0;) {
        std::size_t const statements = work.queries[i % work.queries.size()].statements();
        if (results.size() < statements) {
            throw std::runtime_error("results are missing for " + work.name);
        }
        timed[i] = results.back();
        for (std::size_t earlier = 2; earlier < statements; ++earlier) {
            timed[i].seconds += results[results.size() - earlier].seconds;
        }
        results.resize(results.size() - statements);
    }
    return timed;
}

figures least_times(std::span<result const> rounds, std::size_t queries) {
    figures least(queries, std::numeric_limits<double>::infinity());
    for (std::size_t i = 0; i < rounds.size(); ++i) {
        least[i % queries] = std::min(least[i % queries], rounds[i].seconds);
    }
    return least;
}

}  // namespace

std::string contestants::question(std::string const& query, double scale) {
    return query + " at scale " + shortest(scale);
}

fs::path contestants::data(double scale) const {
    fs::path const generator = settings_.built / "bench_generate";
    fs::path folder = settings_.built / "data" / shortest(scale);
    if (!fs::exists(folder) || fs::last_write_time(folder / "lineitem.csv") < fs::last_write_time(generator)) {
        fs::remove_all(folder);
        run({{generator, shortest(scale), folder}});
    }
    return folder;
}

command contestants::relalg_command(int threads, std::string const& source, std::string const& script) const {
    return {{settings_.shell, "--format", "json", "--timer", "--threads", std::to_string(threads), source}, script};
}

session contestants::relalg(suite const& work, int threads, double scale) {
    std::string const who = on_threads("relalg", threads);
    std::string const key = who + question(work.name, scale);
    if (!sessions_.contains(key)) {
        auto const process = run(relalg_command(threads, data(scale), work.setup + rounds_of(work, timed_rounds)));
        auto const results = read_json_lines(process.output);
        auto const timed = last_rounds(results, work, timed_rounds);
        for (std::size_t i = 0; i < timed.size(); ++i) {
            referee_.hear(question(work.queries[i % work.queries.size()].name, scale), who, timed[i].rows);
        }
        sessions_[key] = {least_times(timed, work.queries.size()), process.peak_bytes};
    }
    return sessions_[key];
}

command contestants::duckdb_command(int threads, fs::path const& folder, std::string const& script) const {
    return {{settings_.duckdb, "-bail", "-init", "/dev/null"},
            "SET threads = " + std::to_string(threads) + ";\n" + as_lists + script,
            folder};
}

session contestants::duckdb(suite const& work, int threads, double scale) {
    if (settings_.duckdb.empty()) {
        return {figures(work.queries.size(), unmeasured), unmeasured};
    }
    std::string const who = on_threads("DuckDB", threads);
    std::string const key = who + question(work.name, scale);
    if (!sessions_.contains(key)) {
        // Its timer includes printing, so only the first round prints its rows.
        std::string const script = read_file(settings_.sources / "tpch/schema.sql")
                                   + read_file(settings_.sources / "tpch/duckdb_load.sql") + work.setup  //
                                   + ".timer on\n" + rounds_of(work, 1)                                  //
                                   + ".mode trash\n" + rounds_of(work, timed_rounds - 1);
        auto const process = run(duckdb_command(threads, data(scale), script));
        auto const results = read_timed_lists(process.output);
        auto const timed = last_rounds(results, work, timed_rounds);
        for (std::size_t i = 0; i < work.queries.size(); ++i) {
            referee_.hear(question(work.queries[i].name, scale), who, timed[i].rows);
        }
        sessions_[key] = {least_times(timed, work.queries.size()), process.peak_bytes};
    }
    return sessions_[key];
}

fs::path contestants::sqlite_database() const {
    fs::path const folder = data(settings_.scale);
    fs::path const load = settings_.sources / "tpch/sqlite_load.sql";
    fs::path database = folder / "sqlite.db";
    if (!fs::exists(database) || fs::last_write_time(database) < fs::last_write_time(load)) {
        fs::path const unfinished = folder / "sqlite.unfinished";
        fs::remove(unfinished);
        run({{settings_.sqlite, "-bail", unfinished},
             read_file(settings_.sources / "tpch/schema.sql") + read_file(load),
             folder});
        fs::rename(unfinished, database);
    }
    return database;
}

figures contestants::sqlite(suite const& work) {
    figures seconds(work.queries.size(), unmeasured);
    if (settings_.sqlite.empty()) {
        return seconds;
    }
    fs::path const database = sqlite_database();
    std::string const preamble = read_file(settings_.sources / "tpch/sqlite_settings.sql") + as_lists + ".timer on\n";
    for (std::size_t i = 0; i < work.queries.size(); ++i) {
        auto const& [name, text] = work.queries[i];
        std::string const respelt = run({{"sed", "-Ef", settings_.sources / "tpch/sqlite.sed"}, text}).output;
        auto const process = run({{settings_.sqlite, "-bail", database}, preamble + respelt, ".", sqlite_time_cap});
        if (!process.reached_cap) {
            result const given = read_timed_lists(process.output).at(0);
            referee_.hear(question(name, settings_.scale), "SQLite", given.rows);
            seconds[i] = given.seconds;
        }
    }
    return seconds;
}

double contestants::relalg_load(fs::path const& folder, int threads) {
    auto const process = run(relalg_command(threads, folder / "lineitem.csv", check_of_load));
    referee_.hear("the load", on_threads("relalg", threads), read_json_lines(process.output).at(0).rows);
    return process.seconds;
}

double contestants::duckdb_load(fs::path const& folder, int threads) {
    if (settings_.duckdb.empty()) {
        return unmeasured;
    }
    std::string const load = "CREATE TABLE lineitem AS FROM read_csv('lineitem.csv');\n.timer on\n";
    auto const process = run(duckdb_command(threads, folder, load + check_of_load));
    referee_.hear("the load", on_threads("DuckDB", threads), read_timed_lists(process.output).at(0).rows);
    return process.seconds;
}

std::map<std::string, double> contestants::contest(std::string const& name, std::vector<std::string> const& arguments,
                                                   std::string const& question) {
    command program{{settings_.built / ("bench_" + name)}};
    program.words.insert(program.words.end(), arguments.begin(), arguments.end());

    std::map<std::string, double> seconds;
    for (result const& each : read_json_lines(run(program).output)) {
        if (each.rows.empty()) {
            throw std::runtime_error(each.name + " has no rows for " + question);
        }
        referee_.hear(question, each.name, each.rows);
        seconds[each.name] = each.seconds;
    }
    return seconds;
}

double contestants::compile_seconds(std::string const& contest, std::string const& unit) const {
    auto const user_and_system = split(read_file(settings_.built / (contest + "." + unit + ".seconds")), ' ');
    return std::stod(user_and_system.at(0)) + std::stod(user_and_system.at(1));
}

}  // namespace bench
