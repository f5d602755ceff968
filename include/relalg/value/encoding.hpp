#pragma once

#include <relalg/value/convert.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <cstdint>

// Booleans, dates, times and timestamps as integers that compare as they do. Plans and columns store them so.
namespace relalg::detail {

template <class T>
concept integer_coded =
    typed_as<T, data_type::boolean, data_type::integer, data_type::date, data_type::time, data_type::timestamp>;

template <integer_coded T>
constexpr std::int64_t to_code(T const& value) {
    auto const native = detail::convert<native_t<type_of<T>>>(value);
    if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
        return native.time_since_epoch().count();
    } else if constexpr (typed_as<T, data_type::time>) {
        return native.since_midnight.count();
    } else {
        return static_cast<std::int64_t>(native);
    }
}

template <one_of<bool, std::int64_t, date, time_of_day, timestamp> T>
constexpr T from_code(std::int64_t code) {
    if constexpr (typed_as<T, data_type::date, data_type::timestamp>) {
        return T(typename T::duration(code));
    } else if constexpr (typed_as<T, data_type::time>) {
        return {std::chrono::microseconds(code)};
    } else {
        return static_cast<T>(code);
    }
}

}  // namespace relalg::detail
