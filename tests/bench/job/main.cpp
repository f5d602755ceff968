// Holds the contest of the sales job, in the shape that BENCH_SHAPE names.
#include "../contest.hpp"
#include "sources.hpp"
#include "tables.hpp"

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace bench::job {
namespace {

constexpr int sale_count = 2'000'000;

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

}  // namespace

std::vector<cell> cells_of(region_revenue const& row) {
    return {row.region, row.revenue};
}

}  // namespace bench::job

int main() {
    namespace job = bench::job;
    job::tables const data = job::make_tables();
    job::sources const operands(data);
    bench::hold_contest(
        {bench::enter("hand", job::by_hand, data), bench::enter("numbered", job::by_hand_numbered, data),
         bench::enter("operators", job::by_operators, operands), bench::enter("sql", job::by_sql, operands)});
}
