#pragma once

#include "process.hpp"
#include "report.hpp"
#include "results.hpp"
#include "suite.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bench {

struct settings {
    /// tests/bench, and its counterpart in the build folder, where the data is kept too.
    std::filesystem::path sources;
    std::filesystem::path built;
    std::string shell;
    /// Empty where the peer is absent.
    std::string duckdb;
    std::string sqlite;
    double scale;
};

/// One process, which loaded the tables and ran a suite several times.
struct session {
    /// Each query's least time.
    figures seconds;
    double peak_bytes;
};

inline constexpr unsigned sqlite_time_cap = 10;

/// Runs the contestants, and has the referee hear every answer. A session that two parts want is run once.
class contestants {
public:
    explicit contestants(settings chosen) : settings_(std::move(chosen)) {}

    settings const& chosen() const { return settings_; }
    int differences() const { return referee_.differences(); }

    /// The folder of CSV files for a scale, which is generated if it is missing or older than the generator.
    std::filesystem::path data(double scale) const;

    session relalg(suite const& work, int threads) { return relalg(work, threads, settings_.scale); }
    session relalg(suite const& work, int threads, double scale);
    session duckdb(suite const& work, int threads) { return duckdb(work, threads, settings_.scale); }
    session duckdb(suite const& work, int threads, double scale);

    /// One run of each query. One that reaches the cap is unmeasured.
    figures sqlite(suite const& work);

    /// The seconds of a process that loads `lineitem.csv` from a folder, finding its types, and sums a column.
    double relalg_load(std::filesystem::path const& folder, int threads);
    double duckdb_load(std::filesystem::path const& folder, int threads);

    /// Runs the program `bench_NAME`, and gives its contestants' seconds by their names.
    std::map<std::string, double> contest(std::string const& name, std::vector<std::string> const& arguments,
                                          std::string const& question);

    /// The CPU seconds that a contestant's unit took when it was last compiled.
    double compile_seconds(std::string const& contest, std::string const& unit) const;

    static std::string question(std::string const& query, double scale);

private:
    command relalg_command(int threads, std::string const& source, std::string const& script) const;
    command duckdb_command(int threads, std::filesystem::path const& folder, std::string const& script) const;
    std::filesystem::path sqlite_database() const;

    settings settings_;
    referee referee_;
    std::map<std::string, session> sessions_;
};

}  // namespace bench
