#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/scalar/arithmetic.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>

// Functions of dates and times, in the Gregorian calendar and without time zones.
namespace relalg::detail::scalar {

constexpr date day_of(timestamp moment) {
    return std::chrono::floor<std::chrono::days>(moment);
}

constexpr time_of_day time_of(timestamp moment) {
    return {moment - day_of(moment)};
}

constexpr timestamp midnight_of(date day) {
    return day;
}

/// A function of dates, given a timestamp.
template <auto Function>
constexpr auto on_day_of(timestamp moment) {
    return Function(day_of(moment));
}

/// A function of times, given a timestamp.
template <auto Function>
constexpr auto on_time_of(timestamp moment) {
    return Function(time_of(moment));
}

constexpr std::int64_t year(date day) {
    return static_cast<int>(std::chrono::year_month_day(day).year());
}

constexpr std::int64_t month(date day) {
    return static_cast<unsigned>(std::chrono::year_month_day(day).month());
}

constexpr std::int64_t quarter(date day) {
    return (month(day) + 2) / 3;
}

constexpr std::int64_t day_of_month(date day) {
    return static_cast<unsigned>(std::chrono::year_month_day(day).day());
}

/// Sunday is 0.
constexpr std::int64_t day_of_week(date day) {
    return std::chrono::weekday(day).c_encoding();
}

constexpr std::int64_t day_of_year(date day) {
    date const new_year = std::chrono::year_month_day(day).year() / 1 / 1;
    return (day - new_year).count() + 1;
}

/// Monday is 1, and Sunday 7.
constexpr std::int64_t iso_day_of_week(date day) {
    return std::chrono::weekday(day).iso_encoding();
}

/// In ISO 8601 a week belongs to the year of its Thursday.
constexpr date thursday_of(date day) {
    return day + std::chrono::days(4 - iso_day_of_week(day));
}

constexpr std::int64_t week(date day) {
    return (day_of_year(thursday_of(day)) + 6) / 7;
}

constexpr std::int64_t iso_year(date day) {
    return year(thursday_of(day));
}

constexpr std::int64_t second(time_of_day time) {
    return time.since_midnight.count() / microseconds_a_second % 60;
}

constexpr std::int64_t minute(time_of_day time) {
    return time.since_midnight.count() / microseconds_a_second / 60 % 60;
}

constexpr std::int64_t hour(time_of_day time) {
    return time.since_midnight.count() / microseconds_a_second / 3600;
}

constexpr date make_date(std::int64_t year_number, std::int64_t month_number, std::int64_t day_number) {
    auto const made = calendar_date(year_number, month_number, day_number);
    if (!made) {
        fail(error_kind::value, "the calendar has no such date");
    }
    return *made;
}

constexpr date last_day(date day) {
    std::chrono::year_month_day const parts(day);
    return parts.year() / parts.month() / std::chrono::last;
}

[[noreturn]] inline void fail_date_overflow() {
    fail(error_kind::overflow, "date overflow: the year must be from 1 to 9999");
}

constexpr date within_calendar(date day) {
    if (day < date(std::chrono::year(1) / 1 / 1) || day > date(std::chrono::year(9999) / 12 / 31)) {
        fail_date_overflow();
    }
    return day;
}

constexpr date add_days(date day, std::int64_t days) {
    return within_calendar(date(std::chrono::days(add_integers(day.time_since_epoch().count(), days))));
}

constexpr date subtract_days(date day, std::int64_t days) {
    return add_days(day, negate_integer(days));
}

constexpr std::int64_t days_between(date later, date earlier) {
    return (later - earlier).count();
}

constexpr std::int64_t days_between_timestamps(timestamp later, timestamp earlier) {
    return days_between(day_of(later), day_of(earlier));
}

/// A day that the new month lacks becomes its last.
constexpr date add_months(date day, std::int64_t months) {
    std::int64_t const total = add_integers(year(day) * 12 + month(day) - 1, months);
    auto const first = calendar_date(total / 12, total % 12 + 1, 1);
    if (!first) {
        fail_date_overflow();
    }
    return std::min(*first + std::chrono::days(day_of_month(day) - 1), last_day(*first));
}

/// A shift of dates, given a timestamp, whose time stays.
template <auto Shift>
constexpr timestamp keeping_time(timestamp moment, std::int64_t amount) {
    return Shift(day_of(moment), amount) + time_of(moment).since_midnight;
}

constexpr timestamp add_microseconds(timestamp moment, std::int64_t shift) {
    timestamp const result(std::chrono::microseconds(add_integers(moment.time_since_epoch().count(), shift)));
    within_calendar(day_of(result));
    return result;
}

constexpr timestamp add_seconds(timestamp moment, std::int64_t seconds) {
    return add_microseconds(moment, multiply_integers(seconds, microseconds_a_second));
}

/// The start of the unit of time that a moment is in. A week starts on Monday.
constexpr timestamp truncate_moment(std::string_view unit_name, timestamp moment) {
    if (find_unit(unit_name) == not_found) {
        fail(error_kind::value, "\"", unit_name, "\" is not a unit of time, such as year, month, week, day or hour");
    }
    time_unit const unit = time_units[find_unit(unit_name)];
    date const day = day_of(moment);
    if (unit.months > 0) {
        return make_date(year(day), month(day) - (month(day) - 1) % unit.months, 1);
    }
    if (unit.microseconds > microseconds_a_day) {
        return day - std::chrono::days(iso_day_of_week(day) - 1);
    }
    return moment - time_of(moment).since_midnight % unit.microseconds;
}

/// Wraps around midnight.
constexpr time_of_day add_seconds_to_time(time_of_day time, std::int64_t seconds) {
    return time_of(timestamp(time.since_midnight + std::chrono::seconds(seconds % seconds_a_day)));
}

}  // namespace relalg::detail::scalar
