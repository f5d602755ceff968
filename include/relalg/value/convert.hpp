#pragma once

#include <relalg/value/decimal.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// Views any text value. The result refers to `text`.
template <typed_as<data_type::text> T>
constexpr std::string_view text_view(T const& text) noexcept {
    if constexpr (std::same_as<T, char>) {
        return {&text, 1};
    } else if constexpr (c_string<T>) {
        return text != nullptr ? text : "";
    } else {
        return text;
    }
}

/// A date or timestamp as a point on the system clock.
template <typed_as<data_type::date, data_type::timestamp> T>
constexpr auto time_point_of(T const& value) noexcept {
    if constexpr (std::same_as<T, std::chrono::year_month_day>) {
        return date(value);
    } else {
        return value;
    }
}

/// A duration that cannot overflow in any unit. Nanoseconds in 64 bits end in 2262, long before dates do.
template <class Duration>
using wide_duration = std::chrono::duration<
    std::conditional_t<std::floating_point<typename Duration::rep>, typename Duration::rep, int128>,
    typename Duration::period>;

/// The time since the epoch of a date or timestamp, in a form that compares exactly with that of an Other.
template <class Other, typed_as<data_type::date, data_type::timestamp> T>
constexpr auto since_epoch_beside(T const& value) noexcept {
    auto const since = time_point_of(value).time_since_epoch();
    if constexpr (std::same_as<decltype(time_point_of(value)), decltype(time_point_of(std::declval<Other>()))>) {
        return since;
    } else {
        return wide_duration<decltype(since)>(since);
    }
}

/// The same moment in another unit. Throws where that unit has no such moment.
template <class To, class From>
constexpr To convert_timestamp(From const& from) {
    using unit = typename To::duration;
    auto const since = detail::since_epoch_beside<To>(from);
    auto const converted = std::chrono::duration_cast<wide_duration<unit>>(since);
    if (converted < unit::min() || converted > unit::max()) {
        fail(error_kind::overflow, "a timestamp is outside the range of the type that is to hold it");
    }
    if (converted != since) {
        fail(error_kind::value,
             "a timestamp is finer than the type that is to hold it; round it with std::chrono::floor");
    }
    return To(std::chrono::duration_cast<unit>(converted));
}

constexpr std::int64_t narrow_to_64_bits(int128 wide) {
    auto const narrow = static_cast<std::int64_t>(wide);
    if (narrow != wide) {
        fail_overflow();
    }
    return narrow;
}

/// Whether `convert<To>` takes a From: the same SQL type or a narrower one, or else what C++ converts implicitly.
/// Only a C string is sure to have the terminator that another needs.
template <class From, class To>
concept convertible = (typed_as<From, data_type::other> || typed_as<To, data_type::other> || c_string<present_t<To>>
                           ? std::convertible_to<present_t<From>, present_t<To>>
                           : widens_to(type_of<From>, type_of<To>))
                      || typed_as<From, data_type::null>;

template <class To, class From>
constexpr To convert_present(From const& from) {
    if constexpr (std::same_as<To, From> || typed_as<From, data_type::other> || typed_as<To, data_type::other>
                  || c_string<To>) {
        return from;
    } else if constexpr (std::same_as<From, std::chrono::year_month_day>) {
        if (!from.ok()) {
            fail(error_kind::value, "a year_month_day is not a day of the calendar");
        }
        return detail::convert_present<To>(date(from));
    } else if constexpr (typed_as<To, data_type::integer>) {
        if (!std::in_range<To>(from)) {
            fail_overflow();
        }
        return static_cast<To>(from);
    } else if constexpr (std::same_as<To, char>) {
        if (text_view(from).size() != 1) {
            fail(error_kind::value, "\"", text_view(from), "\" does not fit in a char");
        }
        return text_view(from).front();
    } else if constexpr (typed_as<To, data_type::text>) {
        return To(text_view(from));
    } else if constexpr (std::same_as<From, decimal>) {
        return static_cast<To>(static_cast<double>(from));
    } else if constexpr (typed_as<To, data_type::timestamp>) {
        return detail::convert_timestamp<To>(from);
    } else {
        return static_cast<To>(from);
    }
}

/// The same value in another C++ type. Throws where it does not fit, or is NULL and To cannot be.
template <class To, convertible<To> From>
constexpr To convert(From const& from) {
    if constexpr (!typed_as<From, data_type::null>) {
        if (!detail::is_null(from)) {
            return To(detail::convert_present<present_t<To>>(detail::present(from)));
        }
    }
    if constexpr (nullable<To>) {
        return To();
    } else {
        fail(error_kind::value, "a NULL cannot be stored in a type that is not std::optional");
    }
}

/// Whether `real`, which was converted from `original`, still says the same.
template <std::floating_point Real, number From>
constexpr bool survives_as(Real real, From const& original) {
    if constexpr (std::same_as<From, decimal>) {
        return decimal_of(static_cast<double>(real)) == original;
    } else {
        auto const back = static_cast<std::conditional_t<std::integral<From>, int128, From>>(real);
        return !(back < original || back > original);
    }
}

/// Whether `convert_exactly<To>` takes a From. A double stands for the decimal that it prints as.
template <class From, class To>
concept storable = convertible<From, To> || (std::floating_point<From> && std::same_as<To, decimal>);

/// As `convert`, but a number that would be rounded is an error too.
template <class To, storable<To> From>
constexpr To convert_exactly(From const& from) {
    if constexpr (!convertible<From, To>) {
        std::optional<decimal> const exact = decimal_of(convert_exactly<double>(from));
        if (!exact || static_cast<double>(*exact) != from) {
            fail(error_kind::value, "a double does not fit in a decimal");
        }
        return *exact;
    } else {
        To converted = detail::convert<To>(from);
        if constexpr (std::floating_point<To> && number<From> && !std::same_as<From, To>) {
            if (!detail::survives_as(converted, from)) {
                fail(error_kind::value,
                     "a number has more digits than a double holds; cast it to one if it may be rounded");
            }
        }
        return converted;
    }
}

}  // namespace relalg::detail
