#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/error.hpp>

#include <cmath>
#include <cstdint>
#include <limits>

// Functions of numbers. Like all scalar functions they never see a NULL: their callers pass it around them.
namespace relalg::detail::scalar {

constexpr std::int64_t add_integers(std::int64_t a, std::int64_t b) {
    std::int64_t sum = 0;
    if (__builtin_add_overflow(a, b, &sum)) {
        fail_overflow();
    }
    return sum;
}

constexpr std::int64_t subtract_integers(std::int64_t a, std::int64_t b) {
    std::int64_t difference = 0;
    if (__builtin_sub_overflow(a, b, &difference)) {
        fail_overflow();
    }
    return difference;
}

constexpr std::int64_t multiply_integers(std::int64_t a, std::int64_t b) {
    std::int64_t product = 0;
    if (__builtin_mul_overflow(a, b, &product)) {
        fail_overflow();
    }
    return product;
}

constexpr std::int64_t negate_integer(std::int64_t a) {
    return subtract_integers(0, a);
}

constexpr void check_divisor(auto divisor) {
    if (divisor == 0) {
        fail(error_kind::division_by_zero, "division by zero");
    }
}

constexpr std::int64_t divide_integers(std::int64_t a, std::int64_t b) {
    check_divisor(b);
    return b == -1 ? negate_integer(a) : a / b;
}

constexpr std::int64_t integer_remainder(std::int64_t a, std::int64_t b) {
    check_divisor(b);
    return b == -1 ? 0 : a % b;
}

constexpr double add_reals(double a, double b) {
    return a + b;
}

constexpr double subtract_reals(double a, double b) {
    return a - b;
}

constexpr double multiply_reals(double a, double b) {
    return a * b;
}

constexpr double negate_real(double a) {
    return -a;
}

constexpr double divide_reals(double a, double b) {
    check_divisor(b);
    return a / b;
}

inline double real_remainder(double a, double b) {
    check_divisor(b);
    return std::fmod(a, b);
}

constexpr bool logical_not(bool a) {
    return !a;
}

constexpr std::int64_t integer_magnitude(std::int64_t a) {
    return a < 0 ? negate_integer(a) : a;
}

inline double real_magnitude(double a) {
    return std::fabs(a);
}

template <number Number>
constexpr std::int64_t sign(Number a) {
    return static_cast<std::int64_t>(a > 0) - static_cast<std::int64_t>(a < 0);
}

/// Rounding, for a number that has no fraction.
constexpr std::int64_t already_whole(std::int64_t a) {
    return a;
}

inline double round_down(double a) {
    return std::floor(a);
}

inline double round_up(double a) {
    return std::ceil(a);
}

inline double round_toward_zero(double a) {
    return std::trunc(a);
}

/// Halves go away from zero.
inline double round_nearest(double a) {
    return std::round(a);
}

/// Rounds the number as it is written: 1.005 is a half, though its double is a little below.
inline double round_to_places(double a, std::int64_t places) {
    double const scale = std::pow(10.0, std::fabs(static_cast<double>(places)));
    if (places < 0 && std::isinf(scale) && std::isfinite(a)) {
        return 0;
    }
    auto const from_units = [=](double units) { return places < 0 ? units * scale : units / scale; };
    double const magnitude = std::fabs(a);
    double const units = std::floor(places < 0 ? magnitude / scale : magnitude * scale);
    bool const has_digits_to_drop = units < 0x1p52 && from_units(units) != magnitude;
    if (!has_digits_to_drop) {
        return a;
    }
    return std::copysign(from_units(magnitude < from_units(units + 0.5) ? units : units + 1), a);
}

constexpr std::int64_t round_integer_to_places(std::int64_t a, std::int64_t places) {
    if (places < -19) {
        return 0;
    }
    std::int64_t half_unit = places < 0 ? 5 : 0;
    for (; places < -1; ++places) {
        half_unit *= 10;
    }
    if (half_unit == 0) {
        return a;
    }
    std::int64_t const halves = a / half_unit;
    return multiply_integers(halves + halves % 2, half_unit);
}

inline double square_root(double a) {
    if (a < 0) {
        fail(error_kind::value, "a negative number has no square root");
    }
    return std::sqrt(a);
}

inline double power(double base, double exponent) {
    if (exponent < 0) {
        check_divisor(base);
    }
    if (base < 0 && std::isfinite(exponent) && std::trunc(exponent) != exponent) {
        fail(error_kind::value, "a negative number has no fractional power");
    }
    return std::pow(base, exponent);
}

inline double logarithm_argument(double a) {
    if (a <= 0) {
        fail(error_kind::value, "only a positive number has a logarithm");
    }
    return a;
}

inline double natural_logarithm(double a) {
    return std::log(logarithm_argument(a));
}

inline double decimal_logarithm(double a) {
    return std::log10(logarithm_argument(a));
}

inline double logarithm(double base, double a) {
    return divide_reals(std::log2(logarithm_argument(a)), std::log2(logarithm_argument(base)));
}

inline double exponential(double a) {
    return std::exp(a);
}

inline double sine(double a) {
    return std::sin(a);
}

inline double cosine(double a) {
    return std::cos(a);
}

inline double tangent(double a) {
    return std::tan(a);
}

inline double angle_of(double y, double x) {
    return std::atan2(y, x);
}

constexpr double pi() {
    return 3.141592653589793;
}

}  // namespace relalg::detail::scalar
