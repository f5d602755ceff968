#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <bit>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

// Values that are `same` hash alike, whatever their C++ types.
namespace relalg::detail {

/// Folds `word` into `seed`, so that every bit of the result depends on both.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t word) noexcept {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    uint128 const product = static_cast<uint128>(seed ^ word) * golden_ratio;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}

inline constexpr std::uint64_t hash_seed = 0x243F'6A88'85A3'08D3;
inline constexpr std::uint64_t null_word = 0xB7E1'5162'8AED'2A6A;

template <std::unsigned_integral Word>
inline std::uint64_t load(char const* bytes) noexcept {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Reads whole words, the last of which overlaps the one before, so there is no loop over single bytes.
inline std::uint64_t text_word(std::string_view text) noexcept {
    char const* const bytes = text.data();
    std::size_t const size = text.size();
    std::uint64_t word = hash_seed * (size + 1);
    if (size >= 8) {
        for (std::size_t at = 0; at + 8 < size; at += 8) {
            word = mix(word, load<std::uint64_t>(bytes + at));
        }
        return word ^ load<std::uint64_t>(bytes + size - 8);
    }
    if (size >= 4) {
        return word ^ (load<std::uint32_t>(bytes) << 32U | load<std::uint32_t>(bytes + size - 4));
    }
    if (size > 0) {
        word ^= load<std::uint8_t>(bytes) << 16U | load<std::uint8_t>(bytes + size / 2) << 8U
                | load<std::uint8_t>(bytes + size - 1);
    }
    return word;
}

/// A whole number hashes as the integer that it equals.
constexpr std::uint64_t real_word(double value) noexcept {
    constexpr double two_to_63 = 0x1p63;
    if (value >= -two_to_63 && value < two_to_63) {
        auto const whole = static_cast<std::int64_t>(value);
        return static_cast<double>(whole) == value ? static_cast<std::uint64_t>(whole)
                                                   : std::bit_cast<std::uint64_t>(value);
    }
    if (value > 0 && value < 2 * two_to_63) {
        return static_cast<std::uint64_t>(value);
    }
    return is_nan(value) ? ~null_word : std::bit_cast<std::uint64_t>(value);
}

/// A whole number that fits in 64 bits hashes as that integer.
constexpr std::uint64_t decimal_word(decimal value) {
    decimal const shortest = trimmed(value);
    auto const low = static_cast<std::uint64_t>(shortest.units());
    auto const high = static_cast<std::uint64_t>(shortest.units() >> 64U);
    bool const is_integer = shortest.scale() == 0 && (high == 0 || ~high == 0);
    return is_integer ? low : mix(mix(hash_seed, low), high) + static_cast<std::uint64_t>(shortest.scale());
}

template <class T>
concept has_std_hash = requires(T const& value) { std::hash<T>{}(value); };

/// Boost's convention: a `hash_value` that argument-dependent lookup finds.
template <class T>
concept has_hash_value = requires(T const& value) {
    { hash_value(value) } -> std::convertible_to<std::size_t>;
};

/// The duration itself, or that of a time point of any clock since its epoch.
template <class Rep, class Period>
constexpr auto duration_of(std::chrono::duration<Rep, Period> length) {
    return length;
}

template <class Clock, class Duration>
constexpr Duration duration_of(std::chrono::time_point<Clock, Duration> moment) {
    return moment.time_since_epoch();
}

template <class T>
concept chrono_value = requires(present_t<T> value) { detail::duration_of(value); };

template <class T>
concept has_whole_ticks = chrono_value<T> && std::integral<typename present_t<T>::rep>;

/// Durations hash by their nanoseconds, so that equal ones of different units hash alike.
template <class Duration>
constexpr std::uint64_t duration_word(Duration length) noexcept {
    using std::chrono::nanoseconds;
    if constexpr (std::floating_point<typename Duration::rep>) {
        return real_word(std::chrono::duration<double, std::nano>(length).count());
    } else {
        return static_cast<std::uint64_t>(std::chrono::duration_cast<wide_duration<nanoseconds>>(length).count());
    }
}

template <class T>
concept hashable =
    !typed_as<T, data_type::other> || chrono_value<T> || has_std_hash<present_t<T>> || has_hash_value<present_t<T>>;

/// Whether equal values of the two types are sure to hash alike. Of two users' types nothing is known.
template <class A, class B>
concept hash_compatible =
    hashable<A> && !(decimal_pair<A, B> && (typed_as<A, data_type::real> || typed_as<B, data_type::real>))
    && (builtin_pair<A, B> || std::same_as<present_t<A>, present_t<B>> || (has_whole_ticks<A> && has_whole_ticks<B>));

/// The word that stands for a value. It is not yet spread: pass it through `mix`.
template <hashable T>
constexpr std::uint64_t hash_word(T const& value) {
    if constexpr (optional_like<T>) {
        return detail::is_null(value) ? null_word : detail::hash_word(detail::present(value));
    } else if constexpr (typed_as<T, data_type::boolean, data_type::integer>) {
        return static_cast<std::uint64_t>(value);  // NOLINT(bugprone-signed-char-misuse): an int8_t is a number
    } else if constexpr (typed_as<T, data_type::real>) {
        return real_word(static_cast<double>(value));
    } else if constexpr (typed_as<T, data_type::decimal>) {
        return decimal_word(value);
    } else if constexpr (typed_as<T, data_type::text>) {
        return detail::is_null(value) ? null_word : text_word(text_view(value));
    } else if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
        return duration_word(time_point_of(value).time_since_epoch());
    } else if constexpr (typed_as<T, data_type::time>) {
        return static_cast<std::uint64_t>(value.since_midnight.count());
    } else if constexpr (typed_as<T, data_type::interval>) {
        return static_cast<std::uint64_t>(value.length.count());
    } else if constexpr (typed_as<T, data_type::null>) {
        return null_word;
    } else if constexpr (chrono_value<T>) {
        return duration_word(detail::duration_of(value));
    } else if constexpr (has_std_hash<T>) {
        return std::hash<T>{}(value);
    } else {
        return hash_value(value);
    }
}

}  // namespace relalg::detail

template <>
struct std::hash<relalg::decimal> {
    std::size_t operator()(relalg::decimal const& value) const {
        return std::hash<std::uint64_t>{}(relalg::detail::decimal_word(value));
    }
};
