#pragma once

// Dates as text, in the formats of the C library, MySQL and PostgreSQL. A code that is not known is an error.

#include <relalg/value/format.hpp>
#include <relalg/value/scalar/calendar.hpp>
#include <relalg/value/scalar/text.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace relalg::detail::scalar {

enum class date_field : std::uint8_t {
    year,
    short_year,
    iso_year,
    quarter,
    month,
    week,
    monday_week,
    sunday_week,
    day,
    day_of_year,
    weekday_from_0,
    weekday_from_1,
    iso_weekday,
    hour,
    hour_of_12,
    minute,
    second,
    second_of_day,
    millisecond,
    microsecond,
    epoch,
    month_name,
    day_name,
    meridiem,
};

constexpr std::int64_t number_of(date_field field, timestamp moment) {
    date const day = day_of(moment);
    time_of_day const time = time_of(moment);
    switch (field) {
    case date_field::year: return year(day);
    case date_field::short_year: return year(day) % 100;
    case date_field::iso_year: return iso_year(day);
    case date_field::quarter: return quarter(day);
    case date_field::month:
    case date_field::month_name: return month(day);
    case date_field::week: return week(day);
    case date_field::monday_week: return (day_of_year(day) + 7 - iso_day_of_week(day)) / 7;
    case date_field::sunday_week: return (day_of_year(day) + 6 - day_of_week(day)) / 7;
    case date_field::day: return day_of_month(day);
    case date_field::day_of_year: return day_of_year(day);
    case date_field::weekday_from_0:
    case date_field::day_name: return day_of_week(day);
    case date_field::weekday_from_1: return day_of_week(day) + 1;
    case date_field::iso_weekday: return iso_day_of_week(day);
    case date_field::hour:
    case date_field::meridiem: return hour(time);
    case date_field::hour_of_12: return (hour(time) + 11) % 12 + 1;
    case date_field::minute: return minute(time);
    case date_field::second: return second(time);
    case date_field::second_of_day: return time.since_midnight.count() / microseconds_a_second;
    case date_field::millisecond: return time.since_midnight.count() / 1000 % 1000;
    case date_field::microsecond: return time.since_midnight.count() % microseconds_a_second;
    case date_field::epoch: break;
    }
    return std::chrono::floor<std::chrono::seconds>(moment).time_since_epoch().count();
}

/// In English. Empty for a field that is a number.
constexpr std::string_view name_of(date_field field, std::int64_t number) {
    constexpr std::string_view months[] = {"January", "February", "March",     "April",   "May",      "June",
                                           "July",    "August",   "September", "October", "November", "December"};
    constexpr std::string_view days[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    if (field == date_field::meridiem) {
        return number < 12 ? "AM" : "PM";
    }
    return field == date_field::month_name ? months[number - 1] : field == date_field::day_name ? days[number] : "";
}

/// What a word of a format stands for: a field, or else a longer format.
struct format_code {
    std::string_view word;
    date_field field = date_field::year;
    std::size_t width = 0;  ///< The least digits of a number, or the most letters of a name.
    std::string_view longer{};
};

using format_codes = std::span<format_code const>;

namespace codes {

using enum date_field;

// Of words that start alike, the longer comes first.
// clang-format off
inline constexpr format_code percent[] = {
    {"Y", year, 4}, {"y", short_year, 2}, {"m", month, 2}, {"d", day, 2}, {"j", day_of_year, 3}, {"w", weekday_from_0},
    {"H", hour, 2}, {"I", hour_of_12, 2}, {"S", second, 2}, {"p", meridiem, 2}, {"U", sunday_week, 2},
    {"a", day_name, 3}, {"b", month_name, 3}, {.word = "T", .longer = "%H:%i:%S"}, {"i", minute, 2},
    {"f", microsecond, 6}};

inline constexpr format_code c_library[] = {
    {"M", minute, 2}, {"A", day_name, 9}, {"B", month_name, 9}, {"W", monday_week, 2}, {"V", week, 2},
    {"G", iso_year, 4}, {"u", iso_weekday}, {"s", epoch}, {"-d", day}, {"-m", month}, {"-H", hour}, {"-I", hour_of_12},
    {"g", millisecond, 3}, {.word = "F", .longer = "%Y-%m-%d"}, {.word = "R", .longer = "%H:%M"}};

inline constexpr format_code mysql[] = {
    {"M", month_name, 9}, {"W", day_name, 9}, {"c", month}, {"e", day}, {"k", hour}, {"l", hour_of_12},
    {"h", hour_of_12, 2}, {"s", second, 2}, {"v", week, 2}, {"x", iso_year, 4}, {.word = "r", .longer = "%I:%i:%S %p"}};

inline constexpr format_code postgresql[] = {
    {"YYYY", year, 4}, {"YY", short_year, 2}, {"IYYY", iso_year, 4}, {"IW", week, 2}, {"ID", iso_weekday},
    {"Q", quarter}, {"MONTH", month_name, 9}, {"MON", month_name, 3}, {"MM", month, 2}, {"MI", minute, 2},
    {"MS", millisecond, 3}, {"US", microsecond, 6}, {"DAY", day_name, 9}, {"DY", day_name, 3}, {"DDD", day_of_year, 3},
    {"DD", day, 2}, {"D", weekday_from_1}, {"HH24", hour, 2}, {"HH12", hour_of_12, 2}, {"HH", hour_of_12, 2},
    {"SSSSS", second_of_day},
    {"SSSS", second_of_day}, {"SS", second, 2}, {"AM", meridiem, 2}, {"PM", meridiem, 2}};
// clang-format on

}  // namespace codes

inline void append_field(std::string& out, date_field field, std::size_t width, timestamp moment) {
    std::int64_t const number = number_of(field, moment);
    std::string_view const name = name_of(field, number);
    name.empty() ? append_integer(out, number, width) : void(out += name.substr(0, width));
}

[[noreturn]] inline void fail_on_format(std::string_view code) {
    fail(error_kind::value, "the format of a date has no code \"", code, "\"");
}

/// The first of the `own` codes, or else of the common ones, that `format` starts with.
inline format_code const& percent_code(format_codes own, std::string_view format) {
    for (format_codes const table : {own, format_codes(codes::percent)}) {
        for (format_code const& code : table) {
            if (format.substr(1).starts_with(code.word)) {
                return code;
            }
        }
    }
    fail_on_format(first_code_points(format, 2));
}

[[gnu::noinline]] inline std::string with_percent_codes(format_codes own, timestamp moment, std::string_view format) {
    std::string out;
    while (!format.empty()) {
        if (format[0] != '%' || format.starts_with("%%")) {
            out += format[0];
            format.remove_prefix(format[0] == '%' ? 2 : 1);
            continue;
        }
        format_code const& code = percent_code(own, format);
        if (code.longer.empty()) {
            append_field(out, code.field, code.width, moment);
        } else {
            out += with_percent_codes(own, moment, code.longer);
        }
        format.remove_prefix(1 + code.word.size());
    }
    return out;
}

inline std::string c_format(timestamp moment, std::string_view format) {
    return with_percent_codes(codes::c_library, moment, format);
}

/// SQLite takes the format first, and its `%f` is the seconds with three places.
inline std::string sqlite_format(std::string_view format, timestamp moment) {
    std::string respelt;
    for (std::size_t at = 0, size = 0; at < format.size(); at += size) {
        size = format[at] == '%' ? 2 : 1;
        respelt += format.substr(at, size) == "%f" ? "%S.%g" : format.substr(at, size);
    }
    return c_format(moment, respelt);
}

inline std::string mysql_format(timestamp moment, std::string_view format) {
    if (format.find('%') == std::string_view::npos) {
        fail(error_kind::value, "date_format takes codes such as %Y-%m-%d; for YYYY-MM-DD, write to_char");
    }
    return with_percent_codes(codes::mysql, moment, format);
}

/// Writes one code of `to_char`. A name takes the case of its code, and it or a number is padded unless `is_bare`.
inline void append_postgresql_code(std::string& out, std::string_view& format, bool is_bare, timestamp moment) {
    auto const* const code = std::ranges::find_if(codes::postgresql, [&](format_code const& each) {
        return equal_ignoring_case(format.substr(0, each.word.size()), each.word);
    });
    if (code == std::end(codes::postgresql)) {
        fail_on_format(first_code_points(format.substr(0, format.find_first_of(" -/:.,")), 4));
    }
    std::string field;
    bool const is_name = !name_of(code->field, 1).empty();
    append_field(field, code->field, is_bare && !is_name ? 0 : code->width, moment);
    if (is_name && format[0] == ascii_lower(format[0])) {
        field = lower(field);
    } else if (is_name && format[1] != ascii_lower(format[1])) {
        field = upper(field);
    }
    out.append(field).append(is_bare ? 0 : code->width - std::min(code->width, field.size()), ' ');
    format.remove_prefix(code->word.size());
}

inline std::string postgresql_format(timestamp moment, std::string_view format) {
    std::string out;
    while (!format.empty()) {
        char const letter = ascii_lower(format[0]);
        if (take_sign(format, '"')) {
            std::string_view const quoted = format.substr(0, format.find('"'));
            out += quoted;
            format.remove_prefix(std::min(quoted.size() + 1, format.size()));
        } else if (letter >= 'a' && letter <= 'z') {
            bool const is_bare = take_prefix(format, "FM") || take_prefix(format, "fm");
            append_postgresql_code(out, format, is_bare, moment);
        } else {
            out += format[0];
            format.remove_prefix(1);
        }
    }
    return out;
}

}  // namespace relalg::detail::scalar
