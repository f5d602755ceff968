// usage: bench_closure wide|chain
// Holds the contest of a transitive closure of millions of pairs, against a semi-naive loop on flat hash tables.
#include "../contest.hpp"

#include <relalg/relalg.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cstdint>
#include <iostream>
#include <random>
#include <string_view>
#include <utility>
#include <vector>

namespace bench {
namespace {

using namespace relalg::literals;

struct edge {
    int from;
    int to;
};

/// In the wide graph, each of 2,000 nodes leads to three others at random.
std::vector<edge> make_graph(bool is_wide) {
    constexpr unsigned nodes = 2000;
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::vector<edge> edges;
    for (int node = 0; node < static_cast<int>(nodes); ++node) {
        for (int i = 0; i < (is_wide ? 3 : 1); ++i) {
            edges.push_back({node, is_wide ? static_cast<int>(random() % nodes) : node + 1});
        }
    }
    return edges;
}

cell_rows summary_of(auto const& pairs) {
    std::int64_t check = 0;
    for (auto const& [from, to] : pairs) {
        check += from * std::int64_t{3} + to;
    }
    return {{static_cast<std::int64_t>(pairs.size()), check}};
}

cell_rows by_hand(std::vector<edge> const& edges) {
    boost::unordered_flat_map<int, std::vector<int>> next;
    boost::unordered_flat_set<std::pair<int, int>> known;
    std::vector<std::pair<int, int>> added;
    auto const add = [&](int from, int to) {
        if (known.emplace(from, to).second) {
            added.emplace_back(from, to);
        }
    };
    for (auto const& [from, to] : edges) {
        next[from].push_back(to);
        add(from, to);
    }
    for (std::vector<std::pair<int, int>> latest; !added.empty();) {
        latest.swap(added);
        added.clear();
        for (auto const& [from, middle] : latest) {
            if (auto const found = next.find(middle); found != next.end()) {
                for (int const to : found->second) {
                    add(from, to);
                }
            }
        }
    }
    return summary_of(known);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    if (argc != 2) {
        std::cerr << "usage: bench_closure wide|chain\n";
        return 2;
    }
    std::vector<edge> const edges = make_graph(std::string_view(argv[1]) == "wide");
    hold_contest({{"relalg", [&] { return summary_of(relalg::closure(edges, "from"_c, "to"_c)); }},
                  {"peer", [&] { return by_hand(edges); }}},
                 {.rounds = 5});
}
