#pragma once

#include <relalg/value/decimal.hpp>
#include <relalg/value/scalar/arithmetic.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

// Exact functions of decimals.
namespace relalg::detail::scalar {

constexpr decimal add_decimals(decimal a, decimal b) {
    return a + b;
}

constexpr decimal subtract_decimals(decimal a, decimal b) {
    return a - b;
}

constexpr decimal multiply_decimals(decimal a, decimal b) {
    return a * b;
}

constexpr decimal negate_decimal(decimal a) {
    return -a;
}

constexpr decimal decimal_magnitude(decimal a) {
    return a.units() < 0 ? -a : a;
}

constexpr decimal decimal_remainder(decimal a, decimal b) {
    check_divisor(b.units());
    int const scale = std::max(a.scale(), b.scale());
    std::optional<int128> const divisor = units_at(b, scale);
    if (!divisor) {
        return a;
    }
    // The dividend may be too long to rescale at once, so it gains a place at a time.
    int128 const modulus = *divisor < 0 ? -*divisor : *divisor;
    int128 rest = decimal_magnitude(a).units() % modulus;
    for (int place = a.scale(); place < scale; ++place) {
        int128 const once = rest;
        for (int times = 1; times < 10; ++times) {
            rest = rest < modulus - once ? rest + once : rest - (modulus - once);
        }
    }
    return decimal::from_units(a.units() < 0 ? -rest : rest, scale);
}

constexpr decimal truncate_decimal(decimal a) {
    return decimal::from_units(a.units() / power_of_ten(a.scale()), 0);
}

constexpr decimal decimal_floor(decimal a) {
    decimal const whole = truncate_decimal(a);
    return whole > a ? whole - 1 : whole;
}

constexpr decimal decimal_ceiling(decimal a) {
    return -decimal_floor(-a);
}

/// Halves go away from zero. The result has no more places than `a`.
constexpr decimal round_decimal_to_places(decimal a, std::int64_t places) {
    if (places >= a.scale()) {
        return a;
    }
    std::int64_t const zeros = -std::clamp<std::int64_t>(places, -most_digits - 1, 0);
    int const scale = static_cast<int>(std::max<std::int64_t>(places, 0));
    decimal const kept = decimal::from_units(without_digits(a.units(), a.scale() - scale + zeros), scale);
    return zeros == 0 || kept == 0 ? kept : kept * decimal::from_units(power_of_ten(zeros), 0);
}

constexpr decimal round_decimal(decimal a) {
    return round_decimal_to_places(a, 0);
}

}  // namespace relalg::detail::scalar
