#pragma once

#include <relalg/value/error.hpp>
#include <relalg/value/null.hpp>

#include <chrono>
#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace relalg {

/// SQL's types. `null` is that of a bare NULL, and `other` stands for any C++ type that SQL does not know.
/// The enumerators are the kinds. `decimal_type` makes further values, which carry parameters in their higher bits.
enum class data_type : std::uint16_t {
    null,
    boolean,
    integer,
    real,
    text,
    date,
    time,
    timestamp,
    decimal,
    interval,
    other
};

namespace detail {

inline constexpr int most_digits = 38;

constexpr bool is_valid_decimal_type(std::int64_t precision, std::int64_t scale) {
    return precision > 0 && precision <= most_digits && scale >= 0 && scale <= precision;
}

}  // namespace detail

/// `DECIMAL(precision, scale)`. Plain `data_type::decimal` has no fixed scale.
constexpr data_type decimal_type(std::int64_t precision, std::int64_t scale = 0) {
    if (!detail::is_valid_decimal_type(precision, scale)) {
        detail::fail(error_kind::type, "a decimal has a precision from 1 to 38, and a scale from 0 to that");
    }
    return static_cast<data_type>(static_cast<std::int64_t>(data_type::decimal) | precision << 4 | scale << 10);
}

/// The type without its parameters.
constexpr data_type kind_of(data_type type) {
    return static_cast<data_type>(static_cast<int>(type) & 0xF);
}

/// 0 for a type that has none.
constexpr int precision_of(data_type type) {
    return static_cast<int>(type) >> 4 & 0x3F;
}

constexpr int scale_of(data_type type) {
    return static_cast<int>(type) >> 10;
}

// After `data_type`, or g++'s -Wshadow objects to its enumerators.
class decimal;
using date = std::chrono::sys_days;
using timestamp = std::chrono::sys_time<std::chrono::microseconds>;

struct time_of_day {
    std::chrono::microseconds since_midnight{};

    friend constexpr bool operator==(time_of_day, time_of_day) = default;

    // libc++ has no `<=>` for durations before version 17.
    friend constexpr std::strong_ordering operator<=>(time_of_day a, time_of_day b) {
        return a.since_midnight.count() <=> b.since_midnight.count();
    }
};

/// The difference of two timestamps. It has no months, whose length is not fixed.
struct interval {
    std::chrono::microseconds length{};

    friend constexpr bool operator==(interval, interval) = default;

    friend constexpr std::strong_ordering operator<=>(interval a, interval b) {
        return a.length.count() <=> b.length.count();
    }
};

namespace detail {

/// The name of the type's kind.
constexpr std::string_view type_name(data_type type) {
    switch (kind_of(type)) {
    case data_type::null: return "null";
    case data_type::boolean: return "boolean";
    case data_type::integer: return "integer";
    case data_type::real: return "double";
    case data_type::text: return "text";
    case data_type::date: return "date";
    case data_type::time: return "time";
    case data_type::timestamp: return "timestamp";
    case data_type::decimal: return "decimal";
    case data_type::interval: return "interval";
    case data_type::other: break;
    }
    return "user type";
}

/// With any parameters, as in `decimal(10,2)`.
inline std::string full_type_name(data_type type) {
    std::string name(type_name(type));
    if (precision_of(type) > 0) {
        name += "(" + std::to_string(precision_of(type)) + "," + std::to_string(scale_of(type)) + ")";
    }
    return name;
}

constexpr bool is_decimal(data_type type) {
    return kind_of(type) == data_type::decimal;
}

template <class T, class... Choices>
concept one_of = (std::same_as<T, Choices> || ...);

/// The integers of up to 64 bits. Wide characters and 128-bit integers are treated as users' types.
template <class T>
concept sql_integer =
    std::integral<T> && sizeof(T) <= sizeof(std::int64_t) && !one_of<T, wchar_t, char8_t, char16_t, char32_t>;

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

/// An integer type with values above those of SQL's integer.
template <class T>
concept unsigned_64 = std::unsigned_integral<T> && sizeof(T) == sizeof(std::uint64_t);

template <class T>
inline constexpr bool is_duration = false;
template <class Rep, class Period>
inline constexpr bool is_duration<std::chrono::duration<Rep, Period>> = true;

template <class T>
inline constexpr bool is_system_time = false;

template <class Duration>
inline constexpr bool is_system_time<std::chrono::sys_time<Duration>> = true;

template <class T>
constexpr data_type classify() {
    if constexpr (std::same_as<T, bool>) {
        return data_type::boolean;
    } else if constexpr (one_of<T, std::string, std::string_view, char> || c_string<T>) {
        return data_type::text;
    } else if constexpr (sql_integer<T>) {
        return data_type::integer;
    } else if constexpr (std::floating_point<T>) {
        return data_type::real;
    } else if constexpr (one_of<T, date, std::chrono::year_month_day>) {
        return data_type::date;
    } else if constexpr (is_system_time<T>) {
        return data_type::timestamp;
    } else if constexpr (std::same_as<T, time_of_day>) {
        return data_type::time;
    } else if constexpr (std::same_as<T, interval>) {
        return data_type::interval;
    } else if constexpr (std::same_as<T, decimal>) {
        return data_type::decimal;
    } else if constexpr (std::same_as<T, untyped>) {
        return data_type::null;
    } else {
        return data_type::other;
    }
}

/// The SQL type of a C++ type, nullable or not. A `char` is text of one character.
template <class T>
inline constexpr data_type type_of = classify<present_t<T>>();

template <class T, data_type... Types>
concept typed_as = ((type_of<T> == Types) || ...);

template <class T>
concept number = typed_as<T, data_type::integer, data_type::decimal, data_type::real>;

/// Text that refers to characters which something else owns.
template <class T>
concept text_reference = std::same_as<present_t<T>, std::string_view> || c_string<present_t<T>>;

/// A timestamp that can fall between two microseconds.
template <class T>
concept fine_timestamp = is_system_time<T> && !std::is_convertible_v<T, timestamp>;

template <data_type Type>
constexpr auto native_example() {
    if constexpr (Type == data_type::boolean) {
        return std::type_identity<bool>{};
    } else if constexpr (Type == data_type::integer) {
        return std::type_identity<std::int64_t>{};
    } else if constexpr (Type == data_type::real) {
        return std::type_identity<double>{};
    } else if constexpr (Type == data_type::text) {
        return std::type_identity<std::string>{};
    } else if constexpr (Type == data_type::date) {
        return std::type_identity<date>{};
    } else if constexpr (Type == data_type::time) {
        return std::type_identity<time_of_day>{};
    } else if constexpr (Type == data_type::timestamp) {
        return std::type_identity<timestamp>{};
    } else if constexpr (Type == data_type::interval) {
        return std::type_identity<interval>{};
    } else if constexpr (is_decimal(Type)) {
        return std::type_identity<decimal>{};
    } else {
        return std::type_identity<untyped>{};
    }
}

/// The C++ type of a computed value of a SQL type.
template <data_type Type>
using native_t = typename decltype(native_example<Type>())::type;

constexpr bool is_temporal(data_type type) {
    return type == data_type::date || type == data_type::time || type == data_type::timestamp
           || type == data_type::interval;
}

constexpr bool is_exact_number(data_type type) {
    return type == data_type::integer || is_decimal(type);
}

constexpr bool is_numeric(data_type type) {
    return is_exact_number(type) || type == data_type::real;
}

/// Whether a value of type `from` is accepted where `to` is wanted, without a CAST. Only their kinds count.
constexpr bool widens_to(data_type from, data_type to) {
    return from == to || from == data_type::null || (is_exact_number(from) && (is_decimal(to) || to == data_type::real))
           || (from == data_type::date && to == data_type::timestamp);
}

/// Whether values of the two types can be compared, or stand in one column.
constexpr bool compatible(data_type a, data_type b) {
    return widens_to(a, b) || widens_to(b, a);
}

/// The type of a column that holds values of two compatible types. A decimal one has no fixed scale.
constexpr data_type wider(data_type a, data_type b) {
    return kind_of(widens_to(a, b) ? b : a);
}

/// T where it has values that the native type of `Type` lacks, and else that native type.
template <data_type Type, class T>
using at_least_native_t = std::conditional_t<fine_timestamp<T> || std::same_as<T, long double>, T, native_t<Type>>;

template <class A, class B>
constexpr auto common_example() {
    if constexpr (std::same_as<A, B> || typed_as<B, data_type::null>) {
        return std::type_identity<A>{};
    } else if constexpr (typed_as<A, data_type::null>) {
        return std::type_identity<B>{};
    } else if constexpr (is_duration<A> && is_duration<B>) {
        return std::common_type<A, B>{};
    } else if constexpr (typed_as<A, data_type::integer> && typed_as<B, data_type::integer>
                         && (unsigned_64<A> || unsigned_64<B>)&&std::is_unsigned_v<A> && std::is_unsigned_v<B>) {
        return std::type_identity<std::uint64_t>{};
    } else if constexpr (!typed_as<A, data_type::other> && compatible(type_of<A>, type_of<B>)) {
        constexpr data_type type = wider(type_of<A>, type_of<B>);
        return std::common_type<at_least_native_t<type, A>, at_least_native_t<type, B>>{};
    } else {
        return std::type_identity<void>{};
    }
}

template <class First, class... Rest>
struct common {
    using type = First;
};

template <class A, class B, class... Rest>
struct common<A, B, Rest...> : common<typename decltype(common_example<A, B>())::type, Rest...> {};

template <class B, class... Rest>
struct common<void, B, Rest...> {
    using type = void;
};

/// The type that holds a value of any of Ts, NULL apart; void where there is none.
template <class... Ts>
using common_t = typename common<present_t<Ts>...>::type;

template <class... Ts>
concept have_common_type = !std::is_void_v<common_t<Ts...>>;

}  // namespace detail
}  // namespace relalg
