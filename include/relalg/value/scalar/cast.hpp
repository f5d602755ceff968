#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace relalg::detail::scalar {

template <class To, class From>
constexpr To numeric_cast(From value) {
    return static_cast<To>(value);
}

constexpr std::int64_t truncate_to_integer(double value) {
    if (is_nan(value)) {
        fail(error_kind::value, "NaN is not an integer");
    }
    if (value < -0x1p63 || value >= 0x1p63) {
        fail_overflow();
    }
    return static_cast<std::int64_t>(value);
}

template <class From>
std::string cast_to_text(From value) {
    return to_text(value);
}

template <data_type Type>
native_t<Type> cast_from_text(std::string_view text) {
    auto const value = parse<Type>(text);
    if (!value) {
        fail(error_kind::value, "\"", text, "\" is not a valid ", type_name(Type));
    }
    return *value;
}

/// The moment that NOW and its kin read.
inline timestamp read_clock() {
    return std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
}

}  // namespace relalg::detail::scalar
