#pragma once

#include <relalg/value/decimal.hpp>
#include <relalg/value/types.hpp>

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace relalg::detail {

/// A sum of doubles with no rounding, so that taking a value back leaves no trace. It is a binary fixed-point number,
/// held as signed digits of 32 bits from the lowest in use to the highest. Carries wait until it is read.
class exact_sum {
public:
    /// `times` may be negative.
    void add(double value, std::int64_t times) {
        if (std::isfinite(value)) {
            auto const [mantissa, exponent] = split(value);
            add_scaled(int128{mantissa} * times, exponent);
        } else {
            positive_specials_ += value < 0 ? 0 : times;
            negative_specials_ += value > 0 ? 0 : times;
        }
    }

    void add_square(double value, std::int64_t times) {
        if (std::isfinite(value)) {
            auto const [mantissa, exponent] = split(value);
            int128 const square = int128{mantissa} * mantissa;
            add_scaled((square >> mantissa_bits) * times, 2 * exponent + mantissa_bits);
            add_scaled((square & ((int128{1} << mantissa_bits) - 1)) * times, 2 * exponent);
        }
    }

    /// Rounded once.
    [[nodiscard]] double value() { return divided_by(1); }

    [[nodiscard]] double divided_by(double divisor) {
        if (!is_finite()) {
            constexpr double infinity = std::numeric_limits<double>::infinity();
            return (positive_specials_ > 0 ? infinity : 0) - (negative_specials_ > 0 ? infinity : 0);
        }
        carry();
        // Three digits are more than a double holds. Of the others only the sign counts, which is that of the first.
        int128 leading = 0;
        std::size_t rest = digits_.size();
        for (int taken = 0; taken < 3 && rest > 0; ++taken) {
            leading = leading * digit_base + digits_[--rest];
        }
        int const exponent = digit_bits * (lowest_ + static_cast<int>(rest)) - 1;
        while (rest > 0 && digits_[rest - 1] == 0) {
            --rest;
        }
        int const sticky = rest == 0 ? 0 : digits_[rest - 1] > 0 ? 1 : -1;
        return std::ldexp(static_cast<double>(2 * leading + sticky) / divisor, exponent);
    }

    /// n Σx² − (Σx)², which is n² times the variance of the population. Floating point would lose it to cancellation.
    static exact_sum spread(exact_sum& values, exact_sum& squares, std::int64_t count) {
        exact_sum result;
        result.positive_specials_ = result.negative_specials_ = values.is_finite() ? 0 : 1;
        values.carry();
        squares.carry();
        squares.for_each_digit([&](int128 digit, int exponent) { result.add_scaled(digit * count, exponent); });
        values.for_each_digit([&](int128 a, int of_a) {
            values.for_each_digit([&](int128 b, int of_b) { result.add_scaled(-a * b, of_a + of_b); });
        });
        return result;
    }

private:
    static constexpr int digit_bits = 32;
    static constexpr std::int64_t digit_base = std::int64_t{1} << digit_bits;
    static constexpr int mantissa_bits = 53;

    /// A finite value is `first` times two to the power of `second`.
    static std::pair<std::int64_t, int> split(double value) {
        auto const bits = std::bit_cast<std::uint64_t>(value);
        auto const biased = static_cast<int>(bits >> 52U & 0x7FFU);
        constexpr std::uint64_t implicit_bit = std::uint64_t{1} << 52U;
        auto const mantissa = static_cast<std::int64_t>((bits & (implicit_bit - 1)) | (biased > 0 ? implicit_bit : 0));
        return {value < 0 ? -mantissa : mantissa, std::max(biased, 1) - 1075};
    }

    [[nodiscard]] bool is_finite() const { return positive_specials_ == 0 && negative_specials_ == 0; }

    template <class Visit>
    void for_each_digit(Visit const& visit) const {
        for (std::size_t i = 0; i < digits_.size(); ++i) {
            visit(digits_[i], digit_bits * (lowest_ + static_cast<int>(i)));
        }
    }

    /// Adds `number`, which has at most 120 bits, times two to the power of `exponent`.
    void add_scaled(int128 number, int exponent) {
        if (number == 0) {
            return;
        }
        constexpr std::size_t most_digits_touched = 5;
        int const first = exponent >> 5;
        int const shift = exponent & (digit_bits - 1);
        std::int64_t* const digits = room_at(first, most_digits_touched);
        auto const low_digit = [](int128 of) { return static_cast<std::int64_t>(static_cast<std::uint32_t>(of)); };
        digits[0] += low_digit(static_cast<int128>(static_cast<uint128>(number) << shift));
        number >>= digit_bits - shift;
        for (std::size_t i = 1; i + 1 < most_digits_touched; ++i, number >>= digit_bits) {
            digits[i] += low_digit(number);
        }
        digits[most_digits_touched - 1] += static_cast<std::int64_t>(number);
        if (++uncarried_ == 1 << 30) {
            carry();
        }
    }

    std::int64_t* room_at(int first, std::size_t count) {
        lowest_ = digits_.empty() ? first : lowest_;
        if (first < lowest_) {
            digits_.insert(digits_.begin(), static_cast<std::size_t>(lowest_ - first), 0);
            lowest_ = first;
        }
        auto const offset = static_cast<std::size_t>(first - lowest_);
        if (digits_.size() < offset + count) {
            digits_.resize(offset + count);
        }
        return &digits_[offset];
    }

    /// Brings each digit within half the base of zero, and drops the zeros at the top.
    void carry() {
        std::int64_t carried = 0;
        for (std::size_t i = 0; i < digits_.size() || carried != 0; ++i) {
            if (i == digits_.size()) {
                digits_.push_back(0);
            }
            std::int64_t const total = digits_[i] + carried;
            carried = (total + digit_base / 2) >> digit_bits;
            digits_[i] = total - carried * digit_base;
        }
        while (!digits_.empty() && digits_.back() == 0) {
            digits_.pop_back();
        }
        uncarried_ = 0;
    }

    boost::container::small_vector<std::int64_t, 7> digits_;
    int lowest_ = 0;  ///< The place of the first digit.
    int uncarried_ = 0;
    std::int64_t positive_specials_ = 0;  ///< These two count infinities, and a NaN counts as one of each.
    std::int64_t negative_specials_ = 0;
};

/// A sum of decimals with no rounding. It has a total for each scale that is there, so a value that has gone leaves
/// neither lost digits nor places behind.
class exact_decimal_sum {
public:
    void add(decimal value, std::int64_t change) {
        auto total = std::ranges::find(totals_, value.scale(), &scaled_total::scale);
        if (total == totals_.end()) {
            total = totals_.insert(total, {.scale = value.scale()});
        }
        total->high += value.units() / high_unit * change;
        total->low += value.units() % high_unit * change;
        total->count += change;
        if (total->count == 0) {
            totals_.erase(total);
        }
    }

    [[nodiscard]] decimal value() const {
        decimal sum;
        for (scaled_total const& total : totals_) {
            sum = sum + decimal::from_units(total.high, total.scale) * decimal::from_units(high_unit, 0)
                  + decimal::from_units(total.low, total.scale);
        }
        return sum;
    }

private:
    static constexpr int128 high_unit = int128{1} << 62U;

    struct scaled_total {
        int128 high = 0;
        int128 low = 0;
        std::int64_t count = 0;
        int scale = 0;
    };

    boost::container::small_vector<scaled_total, 1> totals_;
};

}  // namespace relalg::detail
