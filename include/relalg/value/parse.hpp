#pragma once

#include <relalg/value/type_list.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

// Text to value, for literals, CAST and files alike. Each parser takes the whole text or gives nothing.
namespace relalg::detail {

constexpr std::optional<std::uint64_t> parse_digits(std::string_view digits) noexcept {
    std::uint64_t value = 0;
    for (char const digit : digits) {
        if (!is_digit(digit) || __builtin_mul_overflow(value, 10U, &value)
            || __builtin_add_overflow(value, static_cast<unsigned>(digit - '0'), &value)) {
            return std::nullopt;
        }
    }
    return digits.empty() ? std::nullopt : std::optional(value);
}

constexpr std::optional<std::int64_t> parse_integer(std::string_view text) noexcept {
    bool const negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    auto const magnitude = parse_digits(text);
    constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    if (!magnitude || *magnitude > largest + (negative ? 1 : 0)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(negative ? 0 - *magnitude : *magnitude);
}

constexpr std::optional<bool> parse_boolean(std::string_view text) noexcept {
    if (equal_ignoring_case(text, "true") || text == "1") {
        return true;
    }
    if (equal_ignoring_case(text, "false") || text == "0") {
        return false;
    }
    return std::nullopt;
}

/// Takes `fewest` to `most` digits off the front of `text`.
constexpr std::optional<unsigned> take_number(std::string_view& text, std::size_t fewest, std::size_t most) noexcept {
    std::size_t size = 0;
    unsigned value = 0;
    for (; size < most && size < text.size() && is_digit(text[size]); ++size) {
        value = value * 10 + static_cast<unsigned>(text[size] - '0');
    }
    text.remove_prefix(size);
    return size >= fewest ? std::optional(value) : std::nullopt;
}

constexpr bool take_sign(std::string_view& text, char sign) noexcept {
    bool const found = text.starts_with(sign);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

constexpr bool take_prefix(std::string_view& text, std::string_view prefix) noexcept {
    bool const found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

constexpr bool take_suffix(std::string_view& text, std::string_view suffix) noexcept {
    bool const found = text.ends_with(suffix);
    text.remove_suffix(found ? suffix.size() : 0);
    return found;
}

/// Takes all the digits off the front of `text`.
constexpr std::string_view take_digits(std::string_view& text) noexcept {
    std::size_t size = 0;
    while (size < text.size() && is_digit(text[size])) {
        ++size;
    }
    std::string_view const digits(text.data(), size);
    text.remove_prefix(size);
    return digits;
}

/// A number with no sign: the digits of `whole` and `fraction` together, times ten to the `exponent`.
struct written_number {
    std::string_view whole;
    std::string_view fraction;
    std::int64_t exponent = 0;
};

constexpr std::optional<written_number> split_number(std::string_view text) {
    std::string_view const whole = take_digits(text);
    std::string_view const fraction = take_sign(text, '.') ? take_digits(text) : std::string_view();
    std::optional<std::int64_t> exponent = 0;
    if (!text.empty()) {
        exponent = take_sign(text, 'e') || take_sign(text, 'E') ? parse_integer(text) : std::nullopt;
    }
    if (!exponent || (whole.empty() && fraction.empty())) {
        return std::nullopt;
    }
    constexpr std::int64_t far = std::int64_t{1} << 60;
    return written_number{whole, fraction,
                          std::clamp(*exponent, -far, far) - static_cast<std::int64_t>(fraction.size())};
}

/// So many digits, and ten to that power, are exact as doubles. So one division of them rounds correctly.
inline constexpr int exact_digits = 15;
inline constexpr double real_powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/// Nothing where it overflows, or underflows to zero.
inline std::optional<double> nearest_double(written_number const& number) {
    auto const& [whole, fraction, exponent] = number;
    if (whole.size() + fraction.size() <= exact_digits && exponent <= 0 && exponent >= -exact_digits) {
        std::int64_t digits = 0;
        for (std::string_view const part : {whole, fraction}) {
            for (char const digit : part) {
                digits = digits * 10 + (digit - '0');
            }
        }
        return static_cast<double>(digits) / real_powers_of_ten[-exponent];
    }
    // With no decimal point in it, the text means the same in every locale.
    std::string const text = std::string(whole).append(fraction).append("e").append(std::to_string(exponent));
    double const value = std::strtod(text.c_str(), nullptr);
    bool const underflows = value == 0 && text[text.find_first_not_of('0')] != 'e';
    return underflows || value > std::numeric_limits<double>::max() ? std::nullopt : std::optional(value);
}

inline std::optional<double> parse_unsigned_real(std::string_view text) {
    if (std::optional<written_number> const number = split_number(text)) {
        return nearest_double(*number);
    }
    if (equal_ignoring_case(text, "inf") || equal_ignoring_case(text, "infinity")) {
        return std::numeric_limits<double>::infinity();
    }
    return equal_ignoring_case(text, "nan") ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

/// Also takes `NaN`, `inf` and `Infinity`, in any case. libc++ has no `std::from_chars` for doubles before version 20.
inline std::optional<double> parse_real(std::string_view text) {
    bool const negative = !take_sign(text, '+') && take_sign(text, '-');
    std::optional<double> const magnitude = parse_unsigned_real(text);
    return negative && magnitude ? std::optional(-*magnitude) : magnitude;
}

/// The date, if the calendar has it between the years 1 and 9999.
constexpr std::optional<date> calendar_date(std::int64_t year, std::int64_t month, std::int64_t day) noexcept {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) {
        return std::nullopt;
    }
    std::chrono::year_month_day const parts(std::chrono::year(static_cast<int>(year)),
                                            std::chrono::month(static_cast<unsigned>(month)),
                                            std::chrono::day(static_cast<unsigned>(day)));
    return parts.ok() ? std::optional(date(parts)) : std::nullopt;
}

constexpr std::optional<date> take_date(std::string_view& text) noexcept {
    auto const year = take_number(text, 4, 4);
    auto const month = take_sign(text, '-') ? take_number(text, 1, 2) : std::nullopt;
    auto const day = take_sign(text, '-') ? take_number(text, 1, 2) : std::nullopt;
    return year && month && day ? calendar_date(*year, *month, *day) : std::nullopt;
}

/// `2024-02-29`
constexpr std::optional<date> parse_date(std::string_view text) noexcept {
    auto const day = take_date(text);
    return text.empty() ? day : std::nullopt;
}

/// `9:05`, `09:05:30` or `09:05:30.25`. A fraction of up to nine digits is cut to microseconds.
constexpr std::optional<time_of_day> parse_time(std::string_view text) noexcept {
    auto const hour = take_number(text, 1, 2);
    if (!take_sign(text, ':')) {
        return std::nullopt;
    }
    auto const minute = take_number(text, 2, 2);
    bool const has_seconds = take_sign(text, ':');
    auto const second = has_seconds ? take_number(text, 2, 2) : 0;
    std::optional<unsigned> fraction = 0;
    if (has_seconds && take_sign(text, '.')) {
        std::size_t digits = text.size();
        for (fraction = take_number(text, 1, 6); fraction && digits < 6; ++digits) {
            *fraction *= 10;
        }
        take_number(text, 0, 3);
    }
    if (!text.empty() || !hour || !minute || !second || !fraction || *hour > 23 || *minute > 59 || *second > 59) {
        return std::nullopt;
    }
    std::chrono::seconds const seconds((*hour * 60 + *minute) * 60 + *second);
    return time_of_day{seconds + std::chrono::microseconds(*fraction)};
}

/// Takes `Z`, `UTC`, `GMT`, `+02`, `+0200` or `+02:00` off the end of a time, and gives the offset from UTC.
constexpr std::chrono::minutes take_zone(std::string_view& text) {
    std::size_t const sign = text.find_last_of("+-");
    if (take_suffix(text, "Z") || take_suffix(text, "UTC") || take_suffix(text, "GMT")
        || sign == std::string_view::npos) {
        return {};
    }
    std::string_view zone = text.substr(sign + 1);
    std::optional<unsigned> const hours = take_number(zone, 2, 2);
    bool const has_minutes = take_sign(zone, ':') || !zone.empty();
    std::optional<unsigned> const minutes = has_minutes ? take_number(zone, 2, 2) : 0;
    if (!hours || !minutes || !zone.empty() || *hours > 23 || *minutes > 59) {
        return {};
    }
    std::chrono::minutes const distance(*hours * 60 + *minutes);
    bool const is_west = text[sign] == '-';
    text = text.substr(0, sign);
    return is_west ? -distance : distance;
}

/// A date, alone or followed by a space or `T` and a time. A time with an offset is converted to UTC.
constexpr std::optional<timestamp> parse_timestamp(std::string_view text) noexcept {
    auto const day = take_date(text);
    if (!day || text.empty()) {
        return day;
    }
    std::chrono::minutes const offset = take_zone(text);
    auto const time =
        take_sign(text, ' ') || take_sign(text, 'T') ? parse_time(without_spaces_around(text)) : std::nullopt;
    if (!time) {
        return std::nullopt;
    }
    timestamp const moment = *day + time->since_midnight - offset;
    bool const is_in_calendar =
        offset.count() == 0
        || (moment >= *calendar_date(1, 1, 1) && moment - std::chrono::days(1) < *calendar_date(9999, 12, 31));
    return is_in_calendar ? std::optional(moment) : std::nullopt;
}

/// A unit of time is so many months, or else so many microseconds.
struct time_unit {
    std::string_view name;
    std::int64_t microseconds = 0;
    std::int64_t months = 0;
};

inline constexpr std::int64_t microseconds_a_second = 1'000'000;
inline constexpr std::int64_t seconds_a_day = 86'400;
inline constexpr std::int64_t microseconds_a_day = seconds_a_day * microseconds_a_second;

inline constexpr time_unit time_units[] = {{"year", 0, 12},
                                           {"quarter", 0, 3},
                                           {"month", 0, 1},
                                           {"week", 7 * microseconds_a_day},
                                           {"day", microseconds_a_day},
                                           {"hour", 3600 * microseconds_a_second},
                                           {"minute", 60 * microseconds_a_second},
                                           {"min", 60 * microseconds_a_second},
                                           {"second", microseconds_a_second},
                                           {"sec", microseconds_a_second},
                                           {"millisecond", 1000},
                                           {"microsecond", 1}};

/// The position in `time_units` of the one that `word` names, in the singular or the plural; or `not_found`.
constexpr std::size_t find_unit(std::string_view word) {
    word.remove_suffix(!word.empty() && ascii_lower(word.back()) == 's' ? 1 : 0);
    for (std::size_t i = 0; i < std::size(time_units); ++i) {
        if (equal_ignoring_case(time_units[i].name, word)) {
            return i;
        }
    }
    return not_found;
}

constexpr std::string_view take_word(std::string_view& text) {
    std::string_view const word = text.substr(0, text.find(' '));
    text = without_spaces_around(text.substr(word.size()));
    return word;
}

/// Takes `1.5 hours` or `36:00:00` off the front of `text`, and gives its microseconds.
constexpr std::optional<int128> take_interval_term(std::string_view& text) {
    constexpr std::size_t most_places = 9;
    std::string_view amount = take_word(text);
    std::optional<std::uint64_t> const whole = parse_digits(take_digits(amount));
    if (whole && amount.starts_with(':') && amount.size() < 16) {
        char past_the_hour[17] = {'0'};
        amount.copy(past_the_hour + 1, amount.size());
        std::optional<time_of_day> const rest = parse_time({past_the_hour, amount.size() + 1});
        return rest ? std::optional(int128{*whole} * 3600 * microseconds_a_second + rest->since_midnight.count())
                    : std::nullopt;
    }
    std::string_view const places = take_sign(amount, '.') ? take_digits(amount).substr(0, most_places) : "";
    std::size_t const unit = find_unit(amount.empty() ? take_word(text) : amount);
    if (!whole || unit == not_found || time_units[unit].months > 0) {
        return std::nullopt;
    }
    auto const denominator = static_cast<int128>(real_powers_of_ten[places.size()]);
    int128 const length = time_units[unit].microseconds;
    return length * *whole + (length * parse_digits(places).value_or(0) + denominator / 2) / denominator;
}

/// `90 minutes`, `1 hour 30 minutes` or `2 days 01:30:00`. Each term may have a sign.
constexpr std::optional<interval> parse_interval(std::string_view text) {
    std::int64_t total = 0;
    do {
        bool const is_negative = !take_sign(text, '+') && take_sign(text, '-');
        std::optional<int128> const term = take_interval_term(text);
        if (!term || __builtin_add_overflow(total, is_negative ? -*term : *term, &total)) {
            return std::nullopt;
        }
    } while (!text.empty());
    return interval{std::chrono::microseconds(total)};
}

/// Spaces around the value are ignored.
template <data_type Type>
    requires(Type != data_type::text && Type != data_type::null && Type != data_type::other)
constexpr std::optional<native_t<Type>> parse(std::string_view text) {
    text = without_spaces_around(text);
    if constexpr (Type == data_type::boolean) {
        return parse_boolean(text);
    } else if constexpr (Type == data_type::integer) {
        return parse_integer(text);
    } else if constexpr (Type == data_type::real) {
        return parse_real(text);
    } else if constexpr (Type == data_type::decimal) {
        return native_t<Type>::parse(text);
    } else if constexpr (Type == data_type::date) {
        return parse_date(text);
    } else if constexpr (Type == data_type::time) {
        return parse_time(text);
    } else if constexpr (Type == data_type::interval) {
        return parse_interval(text);
    } else {
        return parse_timestamp(text);
    }
}

}  // namespace relalg::detail
