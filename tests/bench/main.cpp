// Prints the best milliseconds of each form on one line, and fails if their answers differ.
#include "sources.hpp"
#include "tables.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iostream>
#include <limits>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace bench {
namespace {

constexpr int sale_count = 2'000'000;
constexpr int rounds = 15;

/// Distinct numbers give distinct values.
template <class T>
T value_for(std::string_view prefix, std::uint64_t number, bool sparse = false) {
    if constexpr (std::is_same_v<T, std::string>) {
        return std::string(prefix).append(std::to_string(number));
    } else if (sparse) {
        constexpr std::uint64_t odd_multiplier = 0x5851'F42D'4C95'7F2D;
        return static_cast<T>((number ^ (number >> 7U)) * odd_multiplier);
    } else {
        return static_cast<T>(number);
    }
}

/// Prices are whole, so sums are exact in any order. One sale in fifty names a customer who is not there.
tables make_tables() {
    std::mt19937_64 random(1);
    auto const customer_key = [](std::uint64_t n) { return value_for<shape::key>("cust-", n, shape::sparse_keys); };
    auto const product_key = [](std::uint64_t n) { return value_for<shape::key>("sku-", n, shape::sparse_keys); };

    tables data;
    for (std::size_t n = 0; n < shape::customer_count; ++n) {
        data.customers.push_back({customer_key(n), value_for<shape::group>("region ", random() % shape::region_count)});
    }
    for (std::size_t n = 0; n < shape::product_count; ++n) {
        data.products.push_back({product_key(n), static_cast<shape::money>(1 + random() % 500)});
    }
    for (int n = 0; n < sale_count; ++n) {
        data.sales.push_back({n, static_cast<int>(1 + random() % 10),
                              customer_key(random() % (shape::customer_count * 50 / 49)),
                              product_key(random() % shape::product_count)});
    }
    return data;
}

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

struct form {
    std::string_view name;
    std::function<answer()> run;
    double best = std::numeric_limits<double>::infinity();
};

int compare_forms() {
    tables const data = make_tables();
    sources const operands(data);
    std::vector<form> forms{{"the hand loop", [&] { return by_hand(data); }},
                            {"the numbered hand loop", [&] { return by_hand_numbered(data); }},
                            {"the operators", [&] { return by_operators(operands); }},
                            {"SQL", [&] { return by_sql(operands); }}};

    answer const expected = by_hand(data);
    for (int round = 0; round < rounds; ++round) {
        for (form& timed : forms) {
            double const start = thread_milliseconds();
            answer const given = timed.run();
            timed.best = std::min(timed.best, thread_milliseconds() - start);
            if (given.size() != answer_size || given != expected) {
                std::cerr << "A wrong answer from " << timed.name << '\n';
                return EXIT_FAILURE;
            }
        }
    }
    for (form const& timed : forms) {
        std::cout << timed.best << (&timed == &forms.back() ? '\n' : ' ');
    }
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace bench

int main() {
    return bench::compare_forms();
}
