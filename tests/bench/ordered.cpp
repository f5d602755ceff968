// usage: bench_ordered window|top|asof_join
// Holds the contest of an ordered operator on two million trades, against a sort and a loop.
#include "contest.hpp"

#include <relalg/relalg.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace bench {
namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

struct trade {
    int symbol;
    int moment;
    int size;
};

struct quote {
    int ticker;
    int since;
    int bid;
};

/// Each has one of 5,000 symbols, and a moment of its own. They come in no order.
template <class Row>
std::vector<Row> scattered(int count) {
    std::mt19937 random(static_cast<unsigned>(count));
    std::vector<Row> rows;
    rows.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        rows.push_back(
            {static_cast<int>(random() % 5000), i * (2'000'000 / count), static_cast<int>(random() % 100'000)});
    }
    std::ranges::shuffle(rows, random);
    return rows;
}

std::int64_t window_by_relalg(std::vector<trade> const& trades) {
    std::int64_t check = 0;
    for (auto const& row : views::window(trades, ra::by("symbol"_c), ra::order("moment"_c), ra::row_number().as("n"_c),
                                         ra::sum("size"_c).as("so_far"_c))) {
        check += row["so_far"_c] ^ row["n"_c] ^ row["moment"_c];
    }
    return check;
}

std::int64_t window_by_hand(std::vector<trade> trades) {
    std::ranges::sort(trades, {}, [](trade const& row) { return std::pair(row.symbol, row.moment); });
    std::int64_t check = 0;
    std::int64_t number = 0;
    std::int64_t so_far = 0;
    for (std::size_t i = 0; i < trades.size(); ++i) {
        if (i > 0 && trades[i].symbol != trades[i - 1].symbol) {
            number = so_far = 0;
        }
        so_far += trades[i].size;
        check += so_far ^ ++number ^ trades[i].moment;
    }
    return check;
}

std::int64_t top_by_relalg(std::vector<trade> const& trades) {
    std::int64_t check = 0;
    for (auto const& row : views::top(trades, 3, ra::by("symbol"_c), ra::desc("size"_c))) {
        check += row["size"_c];
    }
    return check;
}

std::int64_t top_by_hand(std::vector<trade> trades) {
    std::ranges::sort(trades, {}, [](trade const& row) { return std::pair(row.symbol, -row.size); });
    std::int64_t check = 0;
    for (std::size_t i = 0; i < trades.size(); ++i) {
        check += i < 3 || trades[i - 3].symbol != trades[i].symbol ? trades[i].size : 0;
    }
    return check;
}

std::int64_t asof_by_relalg(std::vector<trade> const& trades, std::vector<quote> const& quotes) {
    std::int64_t check = 0;
    for (auto const& row : views::asof_join(trades, quotes, "symbol"_c == "ticker"_c && "moment"_c >= "since"_c)) {
        check += row["bid"_c] ^ row["size"_c];
    }
    return check;
}

std::int64_t asof_by_hand(std::vector<trade> const& trades, std::vector<quote> const& quotes) {
    boost::unordered_flat_map<int, std::vector<quote>> by_ticker;
    for (quote const& row : quotes) {
        by_ticker[row.ticker].push_back(row);
    }
    for (auto& [ticker, own] : by_ticker) {
        std::ranges::sort(own, {}, &quote::since);
    }
    std::int64_t check = 0;
    for (trade const& row : trades) {
        if (auto const found = by_ticker.find(row.symbol); found != by_ticker.end()) {
            auto const later = std::ranges::upper_bound(found->second, row.moment, {}, &quote::since);
            check += later != found->second.begin() ? later[-1].bid ^ row.size : 0;
        }
    }
    return check;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    auto const trades = scattered<trade>(2'000'000);
    auto const quotes = scattered<quote>(500'000);
    auto const versus = [&](auto ours, auto theirs, auto const&... inputs) {
        return std::vector<contestant>{{"relalg", [=, &inputs...] { return cell_rows{{ours(inputs...)}}; }},
                                       {"peer", [=, &inputs...] { return cell_rows{{theirs(inputs...)}}; }}};
    };
    std::map<std::string, std::vector<contestant>> const contests{
        {"window", versus(window_by_relalg, window_by_hand, trades)},
        {"top", versus(top_by_relalg, top_by_hand, trades)},
        {"asof_join", versus(asof_by_relalg, asof_by_hand, trades, quotes)}};
    if (argc != 2 || !contests.contains(argv[1])) {
        std::cerr << "usage: bench_ordered window|top|asof_join\n";
        return 2;
    }
    hold_contest(contests.at(argv[1]), {.rounds = 7});
}
