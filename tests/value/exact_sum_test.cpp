#include "support/catch.hpp"

#include <relalg/value/exact_sum.hpp>

#include <cmath>
#include <limits>
#include <random>

namespace {

using relalg::detail::exact_sum;
using limits = std::numeric_limits<double>;

TEST_CASE("an exact sum of two values is rounded as their addition is, whatever came and went") {
    std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    auto const any_of_size = [&](int bits) {
        return std::ldexp(static_cast<double>(static_cast<std::int64_t>(random())),
                          static_cast<int>(random() % static_cast<unsigned>(2 * bits)) - bits - 64);
    };
    for (int trial = 0; trial < 20'000; ++trial) {
        double const a = any_of_size(trial % 2 == 0 ? 40 : 1020);
        double const b = any_of_size(40);
        double const passing = any_of_size(1020);
        exact_sum sum;
        sum.add(a, 1);
        sum.add(passing, limits::digits * std::int64_t{1'000'000'000'000});
        static_cast<void>(sum.value());
        sum.add(b, 1);
        sum.add(-passing, limits::digits * std::int64_t{1'000'000'000'000});
        if (sum.value() != a + b) {
            FAIL(a << " + " << b);
        }
    }
}

TEST_CASE("infinities, NaN and overflow can be taken back") {
    exact_sum sum;
    sum.add(limits::denorm_min(), 3);
    sum.add(limits::max(), 2);
    CHECK(sum.value() == limits::infinity());
    sum.add(-limits::infinity(), 1);
    CHECK(sum.value() == -limits::infinity());
    sum.add(limits::quiet_NaN(), 1);
    CHECK(std::isnan(sum.value()));
    sum.add(limits::quiet_NaN(), -1);
    sum.add(-limits::infinity(), -1);
    sum.add(limits::max(), -2);
    CHECK(sum.value() == 3 * limits::denorm_min());
}

TEST_CASE("a spread survives a mean that is far larger") {
    exact_sum values;
    exact_sum squares;
    for (double const value : {1e15 + 1, 1e15 + 2, 1e15 + 6}) {
        values.add(value, 1);
        squares.add_square(value, 1);
    }
    CHECK(exact_sum::spread(values, squares, 3).divided_by(3 * 2) == 7);
}

}  // namespace
