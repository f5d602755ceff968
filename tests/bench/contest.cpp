#include "contest.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <iostream>
#include <limits>

namespace bench {
namespace {

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

nlohmann::json as_json(cell_rows const& rows) {
    auto all = nlohmann::json::array();
    for (auto const& row : rows) {
        auto& cells = all.emplace_back();
        for (cell const& each : row) {
            std::visit([&](auto const& value) { cells.push_back(value); }, each);
        }
    }
    return all;
}

}  // namespace

void hold_contest(std::vector<contestant> const& contestants, schedule plan) {
    std::vector<double> best(contestants.size(), std::numeric_limits<double>::infinity());
    std::vector<cell_rows> answers(contestants.size());
    auto const now = plan.by_wall_clock ? wall_seconds : processor_seconds;
    for (int round = 0; round < plan.rounds; ++round) {
        for (std::size_t i = 0; i < contestants.size(); ++i) {
            contestants[i].prepare();
            double const start = now();
            for (int run = 0; run < plan.runs_per_round; ++run) {
                answers[i] = contestants[i].run();
            }
            best[i] = std::min(best[i], (now() - start) / plan.runs_per_round);
        }
    }
    for (std::size_t i = 0; i < contestants.size(); ++i) {
        nlohmann::json const line{{"name", contestants[i].name}, {"seconds", best[i]}, {"rows", as_json(answers[i])}};
        std::cout << line << '\n';
    }
}

}  // namespace bench
