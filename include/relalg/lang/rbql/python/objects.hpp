#pragma once

#include <relalg/value/compare.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/types.hpp>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

// Python's values, for RBQL, and what Python does with a value of any type.
namespace relalg::detail::python {

using none = std::monostate;

/// The alternatives are in the order of `data_type`.
using object = std::variant<none, bool, std::int64_t, double, std::string_view>;

constexpr data_type kind_of(object const& value) {
    return static_cast<data_type>(value.index());
}

constexpr bool is_none(object const& value) {
    return kind_of(value) == data_type::null;
}

constexpr std::string_view name_of(data_type type) {
    constexpr std::string_view names[] = {"None", "bool", "int", "float", "str"};
    return names[static_cast<std::size_t>(type)];
}

/// A boolean is also an integer, and an integer serves as a float.
template <one_of<object, bool, std::int64_t, double, std::string_view> T>
constexpr T as(object const& value) {
    if constexpr (std::is_same_v<T, object>) {
        return value;
    } else if constexpr (std::is_same_v<T, double>) {
        return kind_of(value) == data_type::real ? std::get<T>(value) : static_cast<T>(as<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        return kind_of(value) == data_type::boolean ? T{std::get<bool>(value)} : std::get<T>(value);
    } else {
        return std::get<T>(value);
    }
}

/// Whether a value of type `given` is taken where `wanted` is. `other` stands for `object`.
constexpr bool serves_as(data_type given, data_type wanted) {
    bool const is_whole = given == data_type::boolean || given == data_type::integer;
    return given == wanted || wanted == data_type::other || (is_whole && is_numeric(wanted));
}

constexpr bool is_true(object value) {
    if (auto const* const text = std::get_if<std::string_view>(&value)) {
        return !text->empty();
    }
    return !is_none(value) && as<double>(value) != 0;
}

/// Values of unlike types differ, unless both are numbers. NaN equals nothing.
constexpr bool equals(object a, object b) {
    if (a.index() == b.index() || !serves_as(kind_of(a), data_type::real) || !serves_as(kind_of(b), data_type::real)) {
        return a == b;
    }
    if (kind_of(a) == data_type::real) {
        return equals(b, a);
    }
    return kind_of(b) == data_type::real ? detail::equal(as<std::int64_t>(a), as<double>(b))
                                         : as<std::int64_t>(a) == as<std::int64_t>(b);
}

inline std::string str(object value) {
    switch (kind_of(value)) {
    case data_type::null: return "None";
    case data_type::boolean: return as<bool>(value) ? "True" : "False";
    case data_type::integer: return to_text(as<std::int64_t>(value));
    case data_type::real: break;
    case data_type::text:
    case data_type::date:
    case data_type::time:
    case data_type::timestamp:
    case data_type::decimal:
    case data_type::interval:
    case data_type::other: return std::string(as<std::string_view>(value));
    }
    auto const real = as<double>(value);
    if (std::isinf(real)) {
        return real < 0 ? "-inf" : "inf";
    }
    return is_nan(real) ? "nan" : to_text(real);
}

/// For a message.
inline std::string shown(object value) {
    return kind_of(value) == data_type::text ? "\"" + str(value) + "\"" : str(value);
}

// A column has one type, but an expression such as `a1 or 0` has several. Its values are packed into text: text as it
// is, and any other value as its spelling after a byte that gives its type. A whole record is its packed fields with
// a separator between them. UTF-8 uses none of these bytes.

inline constexpr unsigned char first_type_tag = 0xF8;
inline constexpr char field_separator = '\xFF';

inline std::string pack(object value) {
    if (kind_of(value) == data_type::text) {
        return str(value);
    }
    return static_cast<char>(first_type_tag + value.index()) + str(value);
}

inline object unpack(std::string_view packed) {
    if (packed.empty() || static_cast<unsigned char>(packed.front()) < first_type_tag) {
        return packed;
    }
    std::string_view const spelling = packed.substr(1);
    switch (static_cast<data_type>(static_cast<unsigned char>(packed.front()) - first_type_tag)) {
    case data_type::boolean: return spelling == "True";
    case data_type::integer: return *parse_integer(spelling);
    case data_type::real: return *parse_real(spelling);
    case data_type::null:
    case data_type::text:
    case data_type::date:
    case data_type::time:
    case data_type::timestamp:
    case data_type::decimal:
    case data_type::interval:
    case data_type::other: break;
    }
    return none{};
}

template <std::invocable<object> Visit>
void for_each_field(std::string_view record, Visit visit) {
    for (std::size_t end = 0; end != std::string_view::npos; record.remove_prefix(end + 1)) {
        end = record.find(field_separator);
        visit(unpack(record.substr(0, end)));
    }
}

/// `record` with another value as its field `number`, counted from 1.
inline std::string with_field(std::string_view record, std::int64_t number, object value) {
    std::size_t start = 0;
    for (std::int64_t i = 1; i < number; ++i) {
        start = record.find(field_separator, start) + 1;
        if (start == 0) {
            fail(error_kind::value, "there is no field a", to_text(number), " to update");
        }
    }
    std::string_view const rest = record.substr(std::min(record.find(field_separator, start), record.size()));
    return std::string(record.substr(0, start)).append(pack(value)).append(rest);
}

}  // namespace relalg::detail::python
