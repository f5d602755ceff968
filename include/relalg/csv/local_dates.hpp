#pragma once

#include <relalg/csv/local_numbers.hpp>
#include <relalg/csv/options.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

// Dates and times as people and spreadsheets write them: `31.01.2024`, `1/31/24 2:05 PM` and `31 Jan 2024`.
namespace relalg::detail {

inline constexpr date_order all_date_orders[] = {date_order::day_first, date_order::month_first,
                                                 date_order::year_first};

/// A date, perhaps with a time, before it is known which of its numbers is the day.
struct written_moment {
    std::array<unsigned, 3> parts{};
    std::optional<date_order> order{};  ///< Where the spelling shows it.
    bool has_short_year = false;
    std::optional<time_of_day> time{};
    std::chrono::minutes offset{};  ///< From UTC.

    [[nodiscard]] constexpr bool needs_order() const {
        return !order || (has_short_year && order != date_order::month_first);
    }

    /// Nothing where the calendar has no such day. A year of two digits is from 1969 to 2068, as in POSIX.
    [[nodiscard]] constexpr std::optional<timestamp> read(date_order assumed) const {
        bool const year_may_lead = has_short_year && order != date_order::month_first;
        date_order const used = year_may_lead && assumed == date_order::year_first ? assumed : order.value_or(assumed);
        auto [day, month, year] = parts;
        if (used == date_order::month_first) {
            std::swap(day, month);
        } else if (used == date_order::year_first) {
            std::swap(day, year);
        }
        if (has_short_year) {
            year += year < 69 ? 2000 : 1900;
        }
        std::optional<date> const found = calendar_date(year, month, day);
        if (!found) {
            return std::nullopt;
        }
        return *found + time.value_or(time_of_day{}).since_midnight - offset;
    }

    /// The only order that can be meant, if there is one.
    [[nodiscard]] constexpr std::optional<date_order> evident_order() const {
        std::optional<date_order> found;
        for (date_order const each : all_date_orders) {
            if (needs_order() && each == order.value_or(each) && read(each) && std::exchange(found, each)) {
                return std::nullopt;
            }
        }
        return order && read(date_order::year_first) ? std::nullopt : found;
    }

    [[nodiscard]] constexpr bool fits_some_order() const {
        return read(date_order::day_first) || read(date_order::month_first) || read(date_order::year_first);
    }
};

/// Takes one of `names`, or three or more of its first letters, off the front of `text`. Gives its number, from 1.
constexpr std::optional<unsigned> take_name(std::string_view& text, std::span<std::string_view const> names) {
    std::size_t size = 0;
    while (size < text.size() && ascii_lower(text[size]) >= 'a' && ascii_lower(text[size]) <= 'z') {
        ++size;
    }
    for (unsigned i = 0; size >= 3 && i < names.size(); ++i) {
        if (equal_ignoring_case(text.substr(0, size), names[i].substr(0, size))) {
            text.remove_prefix(size);
            return i + 1;
        }
    }
    return std::nullopt;
}

inline constexpr std::array<std::string_view, 12> month_names = {"January",   "February", "March",    "April",
                                                                 "May",       "June",     "July",     "August",
                                                                 "September", "October",  "November", "December"};

inline constexpr std::array<std::string_view, 7> weekday_names = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                                  "Friday", "Saturday", "Sunday"};

constexpr std::string_view take_date_signs(std::string_view& text) {
    std::string_view const signs = text.substr(0, std::min<std::size_t>(text.find_first_not_of(" ,./-"), 2));
    text.remove_prefix(signs.size());
    return signs;
}

struct date_part {
    unsigned value = 0;
    std::size_t digits = 0;
    bool is_month_name = false;

    [[nodiscard]] constexpr bool is_short_number() const { return digits == 1 || digits == 2; }
    [[nodiscard]] constexpr bool may_be_month() const { return is_short_number() || is_month_name; }
};

constexpr date_part take_date_part(std::string_view& text) {
    if (std::optional<unsigned> const month = take_name(text, month_names)) {
        return {*month, 0, true};
    }
    std::size_t const before = text.size();
    date_part const number{take_number(text, 0, 4).value_or(0), before - text.size()};
    for (std::string_view const ordinal : {"st", "nd", "rd", "th"}) {
        if (take_prefix(text, ordinal)) {
            break;
        }
    }
    return number;
}

/// Takes three parts off the front of `text`. Between numbers alone, the same one of `/`, `.` and `-` stands twice.
constexpr std::optional<written_moment> take_local_date(std::string_view& text) {
    if (take_name(text, weekday_names)) {
        take_date_signs(text);
    }
    date_part const first = take_date_part(text);
    std::string_view const sign = take_date_signs(text);
    date_part const second = take_date_part(text);
    bool const repeats_sign = take_date_signs(text) == sign;
    date_part const third = take_date_part(text);

    written_moment found{.parts = {first.value, second.value, third.value}};
    bool const has_month_name = first.is_month_name || second.is_month_name;
    bool const is_set_off = repeats_sign && (sign == "/" || sign == "." || sign == "-" || sign == ". ");
    if (!second.may_be_month() || (first.is_month_name && second.is_month_name) || !(has_month_name || is_set_off)) {
        return std::nullopt;
    }
    if (first.digits == 4) {
        found.order = date_order::year_first;
        return third.is_short_number() ? std::optional(found) : std::nullopt;
    }
    if (has_month_name) {
        found.order = first.is_month_name ? date_order::month_first : date_order::day_first;
    }
    bool const is_version = sign == "." && (first.digits == 1 || second.digits == 1);  // As 1.2.10 is.
    found.has_short_year = third.digits == 2 && !is_version;
    return first.may_be_month() && (third.digits == 4 || found.has_short_year) ? std::optional(found) : std::nullopt;
}

/// A time of 24 hours, or one with `PM`, `p.m.` or the like.
constexpr std::optional<time_of_day> parse_local_time(std::string_view text) {
    using std::chrono::hours;
    std::size_t const letter = text.find_first_of("aApP");
    if (letter == std::string_view::npos) {
        return parse_time(text);
    }
    std::string_view const rest = text.substr(letter + 1);
    bool const has_m =
        equal_ignoring_case(rest, "m") || equal_ignoring_case(rest, ".m.") || equal_ignoring_case(rest, ".m");
    std::optional<time_of_day> const time = parse_time(without_blanks_around(text.substr(0, letter)));
    if (!has_m || !time || time->since_midnight < hours(1) || time->since_midnight >= hours(13)) {
        return std::nullopt;
    }
    return time_of_day{time->since_midnight % hours(12) + hours(ascii_lower(text[letter]) == 'p' ? 12 : 0)};
}

/// A date, alone or with a time. `20240131` is one too.
constexpr std::optional<written_moment> parse_local_moment(std::string_view text) {
    if (auto const digits = static_cast<unsigned>(text.size() == 8 ? parse_digits(text).value_or(0) : 0); digits > 0) {
        return written_moment{{digits / 10'000, digits / 100 % 100, digits % 100}, date_order::year_first};
    }
    std::optional<written_moment> found = take_local_date(text);
    if (!found || text.empty()) {
        return found;
    }
    if (!take_prefix(text, ", ") && !take_sign(text, ' ') && !take_sign(text, 'T')) {
        return std::nullopt;
    }
    found->offset = take_zone(text);
    found->time = parse_local_time(without_spaces_around(text));
    return found->time ? found : std::nullopt;
}

constexpr std::string_view order_name(date_order order) {
    return order == date_order::day_first     ? "day first"
           : order == date_order::month_first ? "month first"
                                              : "year first";
}

inline constexpr std::string_view date_order_advice =
    "say which with the option date_order (--date-order dmy, mdy or ymd)";

}  // namespace relalg::detail
