#pragma once

// Functions of intervals, which are whole microseconds.

#include <relalg/value/scalar/arithmetic.hpp>
#include <relalg/value/scalar/calendar.hpp>
#include <relalg/value/scalar/cast.hpp>

#include <chrono>
#include <cmath>
#include <cstdint>

namespace relalg::detail::scalar {

constexpr std::int64_t microseconds_in(interval span) {
    return span.length.count();
}

constexpr interval from_microseconds(std::int64_t count) {
    return {std::chrono::microseconds(count)};
}

inline interval from_rounded_microseconds(double count) {
    return from_microseconds(truncate_to_integer(std::round(count)));
}

constexpr interval between_timestamps(timestamp later, timestamp earlier) {
    return from_microseconds(subtract_integers(later.time_since_epoch().count(), earlier.time_since_epoch().count()));
}

constexpr interval between_times(time_of_day later, time_of_day earlier) {
    return {later.since_midnight - earlier.since_midnight};
}

constexpr timestamp add_interval(timestamp moment, interval span) {
    return add_microseconds(moment, microseconds_in(span));
}

/// Wraps around midnight.
constexpr time_of_day add_interval_to_time(time_of_day time, interval span) {
    return time_of(timestamp(time.since_midnight + span.length % microseconds_a_day));
}

constexpr interval add_intervals(interval a, interval b) {
    return from_microseconds(add_integers(microseconds_in(a), microseconds_in(b)));
}

constexpr interval negate_interval(interval span) {
    return from_microseconds(negate_integer(microseconds_in(span)));
}

/// The subtraction that goes with an addition of intervals.
template <class T, T (*Add)(T, interval)>
constexpr T subtracting(T from, interval span) {
    return Add(from, negate_interval(span));
}

inline interval multiply_interval(interval span, double factor) {
    return from_rounded_microseconds(static_cast<double>(microseconds_in(span)) * factor);
}

inline interval divide_interval(interval span, double divisor) {
    return from_rounded_microseconds(divide_reals(static_cast<double>(microseconds_in(span)), divisor));
}

constexpr double seconds_in(interval span) {
    return static_cast<double>(microseconds_in(span)) / microseconds_a_second;
}

constexpr double seconds_since_1970(timestamp moment) {
    return seconds_in({moment.time_since_epoch()});
}

constexpr std::int64_t whole_days_in(interval span) {
    return microseconds_in(span) / microseconds_a_day;
}

/// A part of a time, such as the hour, of what an interval has beside whole days. It has the interval's sign.
template <auto Part>
constexpr std::int64_t on_rest_of(interval span) {
    return Part(time_of_day{span.length % microseconds_a_day});
}

}  // namespace relalg::detail::scalar
