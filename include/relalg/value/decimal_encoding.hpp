#pragma once

#include <relalg/value/decimal.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// How columns and plans hold decimals. One of up to 18 digits is its units, as an integer. A wider one is bytes, held
// as text is, that sort as the values do. So hashing, sorting and joining need no loops of their own for decimals.
namespace relalg::detail {

inline constexpr int most_narrow_digits = 18;

constexpr bool is_narrow_decimal(data_type type) {
    return precision_of(type) > 0 && precision_of(type) <= most_narrow_digits;
}

/// The type of a computed decimal that has at most so many digits. Its precision is the most that costs no more.
constexpr data_type decimal_type_for(int digits, int scale) {
    return decimal_type(digits <= most_narrow_digits && scale <= most_narrow_digits ? most_narrow_digits : most_digits,
                        scale);
}

/// Whether equal values of two types are held alike.
constexpr bool are_held_alike(data_type a, data_type b) {
    return kind_of(a) == kind_of(b) && scale_of(a) == scale_of(b) && is_narrow_decimal(a) == is_narrow_decimal(b)
           && (precision_of(a) == 0) == (precision_of(b) == 0);
}

/// A decimal as a column of some type holds it.
class held_decimal {
public:
    /// Throws unless the type has that very value.
    [[gnu::noinline]] constexpr held_decimal(decimal value, data_type type) {
        std::optional<decimal> const fitted = rounded_to(type, value);
        if (!fitted || (value.scale() > fitted->scale() && *fitted != value)) {
            fail_to_fit(value, type);
        }
        int128 units = fitted->units();
        if (is_narrow_decimal(type)) {
            units_ = static_cast<std::int64_t>(units);
            return;
        }
        if (precision_of(type) == 0) {
            // As in floating point: a signed exponent comes first, and the digits start at the left.
            int const digits = count_digits(units);
            int const exponent = units == 0 ? 0 : digits - value.scale() + most_digits;
            bytes_[size_++] = static_cast<char>(zero_exponent + (units < 0 ? -exponent : exponent));
            units *= power_of_ten(most_digits - digits);
        }
        uint128 const biased = static_cast<uint128>(units) ^ sign_bit;
        put_word(static_cast<std::uint64_t>(biased >> 64U));
        put_word(static_cast<std::uint64_t>(biased));
    }

    [[nodiscard]] constexpr std::int64_t units() const { return units_; }               ///< Of a narrow type.
    [[nodiscard]] constexpr std::string_view bytes() const { return {bytes_, size_}; }  ///< Of a wide one.

    [[gnu::noinline]] static constexpr decimal read(std::string_view bytes, data_type type) {
        char const* const end = bytes.data() + bytes.size();
        uint128 const biased = uint128{word_at(end - 16)} << 64U | word_at(end - 8);
        auto const units = static_cast<int128>(biased ^ sign_bit);
        if (precision_of(type) > 0 || units == 0) {
            return decimal::from_units(units, scale_of(type));
        }
        int const exponent = static_cast<unsigned char>(bytes[0]) - zero_exponent;
        return trimmed(units, 2 * most_digits - (exponent < 0 ? -exponent : exponent));
    }

    [[noreturn]] static void fail_to_fit(decimal value, data_type type) {
        fail(error_kind::overflow, decimal_text(value).view(), " does not fit in a ", full_type_name(type));
    }

private:
    static constexpr int zero_exponent = 128;
    static constexpr uint128 sign_bit = uint128{1} << 127U;

    using word_bytes = std::array<char, sizeof(std::uint64_t)>;

    static constexpr std::uint64_t big_endian(std::uint64_t word) {
        return std::endian::native == std::endian::big ? word : __builtin_bswap64(word);
    }

    constexpr void put_word(std::uint64_t word) {
        std::ranges::copy(std::bit_cast<word_bytes>(big_endian(word)), bytes_ + size_);
        size_ += sizeof word;
    }

    static constexpr std::uint64_t word_at(char const* first) {
        word_bytes bytes{};
        std::copy_n(first, bytes.size(), bytes.begin());
        return big_endian(std::bit_cast<std::uint64_t>(bytes));
    }

    std::int64_t units_ = 0;
    char bytes_[1 + sizeof(uint128)]{};
    std::size_t size_ = 0;
};

}  // namespace relalg::detail
