#pragma once

#include <relalg/value/convert.hpp>
#include <relalg/value/decimal_encoding.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <cstdint>
#include <string_view>

// Booleans, dates, times, timestamps and intervals as integers that compare as they do. Plans and columns store them
// so.
namespace relalg::detail {

template <class T>
concept integer_coded = typed_as<T, data_type::boolean, data_type::integer, data_type::date, data_type::time,
                                 data_type::timestamp, data_type::interval>;

template <integer_coded T>
constexpr std::int64_t to_code(T const& value) {
    auto const native = detail::convert<native_t<type_of<T>>>(value);
    if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
        return native.time_since_epoch().count();
    } else if constexpr (typed_as<T, data_type::time>) {
        return native.since_midnight.count();
    } else if constexpr (typed_as<T, data_type::interval>) {
        return native.length.count();
    } else {
        return static_cast<std::int64_t>(native);
    }
}

template <one_of<bool, std::int64_t, date, time_of_day, timestamp, interval> T>
constexpr T from_code(std::int64_t code) {
    if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
        return T(typename T::duration(code));
    } else if constexpr (typed_as<T, data_type::time, data_type::interval>) {
        return {std::chrono::microseconds(code)};
    } else {
        return static_cast<T>(code);
    }
}

/// How a column holds its values. There are only three ways, so that there are few kinds of loop.
enum class physical_type : std::uint8_t { integer, real, text };

constexpr physical_type physical_type_of(data_type type) {
    switch (kind_of(type)) {
    case data_type::decimal: return is_narrow_decimal(type) ? physical_type::integer : physical_type::text;
    case data_type::real: return physical_type::real;
    case data_type::text: return physical_type::text;
    case data_type::null:
    case data_type::boolean:
    case data_type::integer:
    case data_type::date:
    case data_type::time:
    case data_type::timestamp:
    case data_type::interval:
    case data_type::other: break;
    }
    return physical_type::integer;
}

constexpr bool is_held_as_integer(data_type type) {
    return physical_type_of(type) == physical_type::integer;
}

constexpr bool is_held_as_text(data_type type) {
    return physical_type_of(type) == physical_type::text;
}

/// Calls `visit` with a value of the type's physical type.
template <class Visit>
constexpr decltype(auto) with_physical(data_type type, Visit&& visit) {
    switch (physical_type_of(type)) {
    case physical_type::real: return visit(double{});
    case physical_type::text: return visit(std::string_view{});
    case physical_type::integer: break;
    }
    return visit(std::int64_t{});
}

/// Calls `visit` with a value of the type's own C++ type, except that text is a view.
template <class Visit>
constexpr decltype(auto) with_native(data_type type, Visit&& visit) {
    switch (kind_of(type)) {
    case data_type::decimal: return visit(decimal{});
    case data_type::boolean: return visit(bool{});
    case data_type::date: return visit(date{});
    case data_type::time: return visit(time_of_day{});
    case data_type::timestamp: return visit(timestamp{});
    case data_type::interval: return visit(interval{});
    case data_type::null:
    case data_type::integer:
    case data_type::real:
    case data_type::text:
    case data_type::other: break;
    }
    return detail::with_physical(type, visit);
}

}  // namespace relalg::detail
