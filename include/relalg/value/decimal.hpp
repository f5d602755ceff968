#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

namespace relalg {
namespace detail {

inline constexpr auto powers_of_ten = [] {
    std::array<int128, most_digits + 1> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = 10 * powers[i - 1];
    }
    return powers;
}();

constexpr int128 power_of_ten(std::int64_t exponent) {
    return powers_of_ten[static_cast<std::size_t>(exponent)];
}

constexpr bool fits_digits(int128 units, int digits) {
    return units < power_of_ten(digits) && units > -power_of_ten(digits);
}

/// 0 has none.
constexpr int count_digits(int128 units) {
    int digits = 0;
    while (digits < most_digits && !fits_digits(units, digits)) {
        ++digits;
    }
    return digits;
}

/// `units` without its last `count` digits, with halves rounded away from zero.
constexpr int128 without_digits(int128 units, std::int64_t count) {
    if (count > most_digits) {
        return 0;
    }
    int128 const unit = power_of_ten(count);
    int128 const rest = units < 0 ? -(units % unit) : units % unit;
    return units / unit + (rest < unit - rest ? 0 : units < 0 ? -1 : 1);
}

[[noreturn]] inline void fail_decimal_overflow() {
    fail(error_kind::overflow, "decimal overflow: the result has more than 38 digits");
}

/// A sum of products, held digit by digit. It is the slow way to a result that 128 bits cannot hold.
class long_sum {
public:
    /// Adds `a` times `b`, followed by `zeros` zeros.
    constexpr void add(int128 a, int128 b, int zeros) {
        for (auto place = static_cast<std::size_t>(zeros); a != 0; ++place, a /= 10) {
            auto const digit = static_cast<int>(a % 10);
            std::size_t at = place;
            for (int128 rest = b; rest != 0; rest /= 10) {
                columns_[at++] += digit * static_cast<int>(rest % 10);
            }
        }
    }

    /// The sum in at most 38 digits and 38 places, rounded. `scale` loses the digits that are dropped.
    constexpr int128 rounded(int& scale) const {
        bool const is_negative = digits(1).back() != 0;
        column_array const magnitude = digits(is_negative ? -1 : 1);
        int128 units = 0;
        int left = static_cast<int>(magnitude.size());
        for (; left > std::max(scale - most_digits, 0) && fits_digits(units, most_digits - 1); --left) {
            units = 10 * units + magnitude[static_cast<std::size_t>(left - 1)];
        }
        units += left > 0 && magnitude[static_cast<std::size_t>(left - 1)] >= 5 ? 1 : 0;
        if (!fits_digits(units, most_digits)) {
            units /= 10;
            ++left;
        }
        scale -= left;
        return is_negative ? -units : units;
    }

private:
    using column_array = std::array<int, 2 * most_digits + 2>;

    /// The digits of `sign` times the sum, lowest first. A negative number comes out in ten's complement.
    [[nodiscard]] constexpr column_array digits(int sign) const {
        column_array carried{};
        int carry = 0;
        for (std::size_t at = 0; at < carried.size(); ++at) {
            int const total = sign * columns_[at] + carry;
            carried[at] = (total % 10 + 10) % 10;
            carry = (total - carried[at]) / 10;
        }
        return carried;
    }

    column_array columns_{};
};

}  // namespace detail

/// An exact number of up to 38 digits: `units` times ten to the power of minus `scale`. It keeps its scale, so 1.50
/// equals 1.5 but prints as `1.50`. A result that needs more digits is rounded in its fraction, or else throws.
class decimal {
public:
    constexpr decimal() = default;

    template <detail::typed_as<data_type::integer> Integer>
        requires std::integral<Integer>
    constexpr decimal(Integer whole) : units_(whole) {}

    /// Throws unless `text` is a number, such as `-19.99` or `1.5e3`.
    constexpr explicit decimal(std::string_view text);

    /// As the constructor, but gives nothing where that throws.
    [[nodiscard]] static constexpr std::optional<decimal> parse(std::string_view text);

    /// `from_units(1999, 2)` is 19.99.
    [[nodiscard]] static constexpr decimal from_units(detail::int128 units, int scale) {
        if (scale < 0 || scale > detail::most_digits || !detail::fits_digits(units, detail::most_digits)) {
            detail::fail_decimal_overflow();
        }
        decimal made;
        made.units_ = units;
        made.scale_ = scale;
        return made;
    }

    [[nodiscard]] constexpr detail::int128 units() const { return units_; }
    [[nodiscard]] constexpr int scale() const { return scale_; }

    /// The nearest double.
    explicit operator double() const;

    constexpr decimal& operator+=(decimal other);
    constexpr decimal& operator-=(decimal other) { return *this += -other; }
    constexpr decimal& operator*=(decimal other);
    constexpr decimal operator-() const { return from_units(-units_, scale_); }

    friend constexpr decimal operator+(decimal a, decimal b) { return a += b; }
    friend constexpr decimal operator-(decimal a, decimal b) { return a -= b; }
    friend constexpr decimal operator*(decimal a, decimal b) { return a *= b; }

    constexpr std::weak_ordering operator<=>(decimal const& other) const;
    constexpr bool operator==(decimal const& other) const { return std::is_eq(*this <=> other); }

private:
    detail::int128 units_ = 0;
    int scale_ = 0;
};

namespace detail {

/// The value in units of another scale, rounded. Nothing where that overflows 128 bits.
constexpr std::optional<int128> units_at(decimal value, int scale) {
    int128 units = value.units();
    if (scale < value.scale()) {
        return without_digits(units, value.scale() - scale);
    }
    bool const overflows =
        scale > value.scale() && __builtin_mul_overflow(units, power_of_ten(scale - value.scale()), &units);
    return overflows ? std::nullopt : std::optional(units);
}

/// The value rounded to the scale of a decimal type. Nothing where it has too many whole digits.
constexpr std::optional<decimal> rounded_to(data_type type, decimal value) {
    if (precision_of(type) == 0) {
        return value;
    }
    std::optional<int128> const units = units_at(value, scale_of(type));
    bool const fits = units && fits_digits(*units, precision_of(type));
    return fits ? std::optional(decimal::from_units(*units, scale_of(type))) : std::nullopt;
}

/// `units` at `scale`, without the zeros that end its fraction.
constexpr decimal trimmed(int128 units, int scale) {
    for (int zeros = 32; zeros > 0; zeros /= 2) {
        while (scale >= zeros && units % power_of_ten(zeros) == 0) {
            units /= power_of_ten(zeros);
            scale -= zeros;
        }
    }
    return decimal::from_units(units, scale);
}

constexpr decimal trimmed(decimal value) {
    return trimmed(value.units(), value.scale());
}

/// The integer that equals it, if there is one.
constexpr std::optional<std::int64_t> as_integer(decimal value) {
    decimal const shortest = trimmed(value);
    auto const whole = static_cast<std::int64_t>(shortest.units());
    return shortest.scale() == 0 && whole == shortest.units() ? std::optional(whole) : std::nullopt;
}

/// A fraction is rounded to fit 38 digits. Nothing where the whole part has more.
constexpr std::optional<decimal> parse_decimal(std::string_view text) {
    bool const negative = !take_sign(text, '+') && take_sign(text, '-');
    std::optional<written_number> const written = split_number(text);
    if (!written) {
        return std::nullopt;
    }
    // Reads digits while the scale and the count allow, and rounds by the first that is left.
    auto left = static_cast<std::int64_t>(written->whole.size() + written->fraction.size());
    int128 units = 0;
    auto const scale = [&] { return -written->exponent - left; };
    for (std::size_t at = 0; left > 0; ++at, --left) {
        int const digit =
            (at < written->whole.size() ? written->whole[at] : written->fraction[at - written->whole.size()]) - '0';
        if (scale() >= most_digits || !fits_digits(units, most_digits - 1)) {
            units += digit >= 5 && scale() <= most_digits && fits_digits(units + 1, most_digits) ? 1 : 0;
            break;
        }
        units = 10 * units + digit;
    }
    std::int64_t const zeros = units == 0 ? 0 : std::max<std::int64_t>(-scale(), 0);
    if (zeros + count_digits(units) > most_digits) {
        return std::nullopt;
    }
    units *= power_of_ten(zeros);
    return decimal::from_units(negative ? -units : units,
                               static_cast<int>(std::clamp<std::int64_t>(scale(), 0, most_digits)));
}

/// A decimal's text, with all its places.
class decimal_text {
public:
    constexpr explicit decimal_text(decimal value) {
        auto rest = static_cast<uint128>(value.units() < 0 ? -value.units() : value.units());
        for (int place = 0; rest > 0 || place <= value.scale(); ++place, rest /= 10) {
            if (place == value.scale() && place > 0) {
                chars_[--first_] = '.';
            }
            chars_[--first_] = static_cast<char>('0' + rest % 10);
        }
        if (value.units() < 0) {
            chars_[--first_] = '-';
        }
    }

    [[nodiscard]] constexpr std::string_view view() const { return {chars_ + first_, sizeof chars_ - first_}; }

private:
    char chars_[most_digits + 3]{};
    std::size_t first_ = sizeof chars_;
};

/// The decimal that a double prints as, so 0.1 for the double nearest to that. Nothing for NaN, or past 38 digits.
inline std::optional<decimal> decimal_of(double value) {
    // Most have few digits, which a division confirms in a fraction of the time that printing takes.
    constexpr double most_units = real_powers_of_ten[exact_digits];
    for (int scale = 0; scale <= exact_digits; ++scale) {
        double const scaled = value * real_powers_of_ten[scale];
        bool const has_few_digits = scaled > -most_units && scaled < most_units;
        if (!has_few_digits) {
            break;
        }
        auto const units = static_cast<std::int64_t>(scaled + (scaled < 0 ? -0.5 : 0.5));
        if (static_cast<double>(units) / real_powers_of_ten[scale] == value) {
            return decimal::from_units(units, scale);
        }
    }
    char digits[32];
    return parse_decimal({digits, std::to_chars(digits, std::end(digits), value).ptr});
}

}  // namespace detail

constexpr std::optional<decimal> decimal::parse(std::string_view text) {
    return detail::parse_decimal(detail::without_spaces_around(text));
}

constexpr decimal::decimal(std::string_view text) {
    std::optional<decimal> const parsed = parse(text);
    if (!parsed) {
        detail::fail(error_kind::value, "\"", text, "\" is not a valid decimal");
    }
    *this = *parsed;
}

inline decimal::operator double() const {
    if (scale_ <= detail::exact_digits && detail::fits_digits(units_, detail::exact_digits)) {
        return static_cast<double>(static_cast<std::int64_t>(units_)) / detail::real_powers_of_ten[scale_];
    }
    return detail::parse_real(detail::decimal_text(*this).view()).value_or(0);
}

constexpr decimal& decimal::operator+=(decimal other) {
    int scale = std::max(scale_, other.scale_);
    std::optional<detail::int128> const a = detail::units_at(*this, scale);
    std::optional<detail::int128> const b = detail::units_at(other, scale);
    detail::int128 sum = 0;
    if (!a || !b || __builtin_add_overflow(*a, *b, &sum) || !detail::fits_digits(sum, detail::most_digits)) {
        detail::long_sum exact;
        exact.add(units_, 1, scale - scale_);
        exact.add(other.units_, 1, scale - other.scale_);
        sum = exact.rounded(scale);
    }
    return *this = from_units(sum, scale);
}

constexpr decimal& decimal::operator*=(decimal other) {
    int scale = scale_ + other.scale_;
    detail::int128 product = 0;
    if (__builtin_mul_overflow(units_, other.units_, &product) || !detail::fits_digits(product, detail::most_digits)
        || scale > detail::most_digits) {
        detail::long_sum exact;
        exact.add(units_, other.units_, 0);
        product = exact.rounded(scale);
    }
    return *this = from_units(product, scale);
}

constexpr std::weak_ordering decimal::operator<=>(decimal const& other) const {
    int const scale = std::max(scale_, other.scale_);
    std::optional<detail::int128> const a = detail::units_at(*this, scale);
    std::optional<detail::int128> const b = detail::units_at(other, scale);
    // A side that overflows has the greater magnitude, so its sign decides.
    return !a ? units_ <=> 0 : !b ? 0 <=> other.units_ : *a <=> *b;
}

inline std::ostream& operator<<(std::ostream& out, decimal const& value) {
    return out << detail::decimal_text(value).view();
}

}  // namespace relalg
