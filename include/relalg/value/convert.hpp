#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/null.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <concepts>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// Views any text value. The result refers to `text`.
template <typed_as<data_type::text> T>
constexpr std::string_view text_view(T const& text) noexcept {
    if constexpr (std::same_as<T, char>) {
        return {&text, 1};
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

/// Whether `convert<To>` takes a From: the same SQL type or a narrower one, or else what C++ converts implicitly.
template <class From, class To>
concept convertible = (!typed_as<From, data_type::other> && !typed_as<To, data_type::other>
                           ? widens_to(type_of<From>, type_of<To>)
                           : std::convertible_to<present_t<From>, present_t<To>>)
                      || typed_as<From, data_type::null>;

template <class To, class From>
constexpr To convert_present(From const& from) {
    if constexpr (std::same_as<To, From> || typed_as<From, data_type::other> || typed_as<To, data_type::other>) {
        return from;
    } else if constexpr (typed_as<To, data_type::integer>) {
        if (!std::in_range<To>(from)) {
            fail_overflow();
        }
        return static_cast<To>(from);
    } else if constexpr (std::same_as<To, char>) {
        if (from.size() != 1) {
            fail(error_kind::value, "\"", text_view(from), "\" does not fit in a char");
        }
        return from.front();
    } else if constexpr (typed_as<To, data_type::text>) {
        return To(text_view(from));
    } else if constexpr (typed_as<To, data_type::timestamp>) {
        return std::chrono::floor<typename To::duration>(time_point_of(from));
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

}  // namespace relalg::detail
