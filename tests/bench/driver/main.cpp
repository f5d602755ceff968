// usage: bench_driver SOURCES BUILD [PART…]
// Builds what the parts need and runs them. tests/bench/run starts it, and describes its variables.
#include "parts.hpp"
#include "process.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <optional>
#include <stdexcept>

namespace bench {
namespace {

struct benchmark_part {
    std::string name;
    std::function<void(contestants&, scoreboard&, names const&)> measure;
    /// The CMake targets that it needs, besides those of its contests.
    names targets;
    /// Those that can be named alone. Each is a target `bench_NAME`.
    names contests = {};
};

std::vector<benchmark_part> all_parts() {
    auto const whole = [](auto measure) {
        return [measure](contestants& field, scoreboard& scores, names const&) { measure(field, scores); };
    };
    names const shell{"relalg_shell", "bench_generate"};
    names const shapes{"dense_by_integer", "dense_by_text", "sparse_by_integer", "sparse_by_text",
                       "text_by_text",     "many_groups",   "relations"};
    return {{"job", measure_job, {}, shapes},
            {"typed", measure_typed, {"bench_generate"}, {"q1", "q3", "q6"}},
            {"ordered", whole(measure_ordered), {"bench_ordered"}},
            {"tpch", whole(measure_tpch), shell},
            {"warehouse", whole(measure_warehouse), shell},
            {"frames", whole(measure_frames), shell},
            {"memory", whole(measure_memory), shell},
            {"growth", whole(measure_growth), shell},
            {"threads", whole(measure_threads), shell},
            {"operations", whole(measure_operations), shell},
            {"filters", whole(measure_filters), shell},
            {"small", whole(measure_small), {"bench_small"}},
            {"keyed", whole(measure_keyed), {"bench_keyed"}},
            {"statements", whole(measure_statements), {"bench_statements", "relalg_shell"}},
            {"maintained", whole(measure_maintained), {"bench_maintained", "bench_current_queries"}},
            {"closure", whole(measure_closure), {"bench_closure"}},
            {"load", whole(measure_load), shell},
            {"remote", whole(measure_remote), {"bench_remote"}},
            {"sqlite", whole(measure_sqlite), shell}};
}

bool has(names const& list, std::string const& name) {
    return std::ranges::count(list, name) > 0;
}

void check_names(names const& wanted) {
    names known;
    for (benchmark_part const& part : all_parts()) {
        known.push_back(part.name);
        known.insert(known.end(), part.contests.begin(), part.contests.end());
    }
    for (std::string const& name : wanted) {
        if (!has(known, name)) {
            std::string message = "there is no part '" + name + "'. The parts are:";
            std::ranges::for_each(known, [&](std::string const& each) { message.append(" ").append(each); });
            throw std::runtime_error(message);
        }
    }
}

std::vector<benchmark_part> choose_parts(names const& wanted) {
    check_names(wanted);
    std::vector<benchmark_part> chosen;
    for (benchmark_part part : all_parts()) {
        if (!wanted.empty() && !has(wanted, part.name)) {
            std::erase_if(part.contests, [&](std::string const& contest) { return !has(wanted, contest); });
            if (part.contests.empty()) {
                continue;
            }
        }
        chosen.push_back(std::move(part));
    }
    return chosen;
}

void build(std::vector<benchmark_part> const& parts, std::string const& folder, bool with_shell) {
    // Standard output is kept for the tables.
    command cmake{{"sh", "-c", R"(exec cmake --build "$0" --target "$@" >&2)", folder}};
    for (benchmark_part const& part : parts) {
        cmake.words.insert(cmake.words.end(), part.targets.begin(), part.targets.end());
        for (std::string const& contest : part.contests) {
            cmake.words.push_back("bench_" + contest);
        }
    }
    if (!with_shell) {
        std::erase(cmake.words, "relalg_shell");
    }
    run(cmake);
}

std::optional<std::string> variable(char const* name) {
    char const* const value = std::getenv(name);
    return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

/// Says which version of a peer will run, and gives its program, or nothing if it is absent.
std::string find_peer(std::string const& title, std::string const& program) {
    if (!is_installed(program)) {
        std::cout << "- " << title << " is absent: there is no program '" << program << "'.\n";
        return {};
    }
    std::cout << "- " << title << ' ' << split(run({{program, "--version"}}).output, ' ').at(0) << '\n';
    return program;
}

int run_benchmark(std::filesystem::path const& sources, std::filesystem::path const& folder, names const& wanted) {
    auto const parts = choose_parts(wanted);
    auto const given_shell = variable("RELALG_BENCH_SHELL");
    std::string const scale = variable("RELALG_BENCH_SCALE").value_or("0.5");
    build(parts, folder, !given_shell);

    std::cout << "- Scale " << scale << '\n';
    contestants field({.sources = sources,
                       .built = folder / "tests/bench",
                       .shell = given_shell.value_or(folder / "relalg"),
                       .duckdb = find_peer("DuckDB", variable("RELALG_BENCH_DUCKDB").value_or("duckdb")),
                       .sqlite = find_peer("SQLite", "sqlite3"),
                       .scale = std::stod(scale)});
    scoreboard scores;
    for (benchmark_part const& part : parts) {
        part.measure(field, scores, part.contests);
    }
    scores.print();

    if (field.differences() > 0) {
        throw std::runtime_error(std::to_string(field.differences()) + " answers differ");
    }
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    bench::names const words(argv, argv + argc);
    if (words.size() < 3) {
        std::cerr << "usage: bench_driver SOURCES BUILD [PART...]\n";
        return 2;
    }
    try {
        return bench::run_benchmark(std::filesystem::absolute(words[1]), std::filesystem::absolute(words[2]),
                                    {words.begin() + 3, words.end()});
    } catch (std::exception const& failure) {
        std::cerr << "The benchmark failed: " << failure.what() << '\n';
        return EXIT_FAILURE;
    }
}
