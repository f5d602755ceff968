#pragma once

#include <relalg/engine/batch.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/parse.hpp>

#include <libpq-fe.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// PostgreSQL's types as relalg's, and values as the text in which they travel.
namespace relalg::detail::remote::postgresql {

/// The numbers of built-in types, which are the same on every server.
enum class type_id : std::uint16_t {
    boolean = 16,
    bigint = 20,
    smallint = 21,
    integer = 23,
    text = 25,
    real = 700,
    double_precision = 701,
    varchar = 1043,
    date = 1082,
    time = 1083,
    timestamp = 1114,
    timestamptz = 1184,
    numeric = 1700,
};

/// A numeric is a double, except that whole numbers which are declared too long for one keep their digits.
inline data_type type_of_numeric(int modifier) {
    constexpr int header = 4;
    if (modifier < header) {
        return data_type::real;
    }
    auto const both = static_cast<unsigned>(modifier - header);
    unsigned const precision = both >> 16U;
    if ((both & 0xFFFFU) != 0 || precision <= std::numeric_limits<double>::digits10) {
        return data_type::real;
    }
    return precision <= std::numeric_limits<std::int64_t>::digits10 ? data_type::integer : data_type::text;
}

/// Any type that relalg lacks is read as its text.
inline column_facts column_of(std::string name, Oid type, int modifier) {
    auto const verbatim = [&](data_type as) { return column_facts{{std::move(name), as}, true}; };
    auto const converted = [&](data_type as) { return column_facts{{std::move(name), as}, false}; };
    switch (type <= std::numeric_limits<std::uint16_t>::max() ? static_cast<type_id>(type) : type_id{}) {
    case type_id::boolean: return verbatim(data_type::boolean);
    case type_id::smallint:
    case type_id::integer:
    case type_id::bigint: return verbatim(data_type::integer);
    case type_id::double_precision: return verbatim(data_type::real);
    case type_id::text:
    case type_id::varchar: return verbatim(data_type::text);
    case type_id::date: return verbatim(data_type::date);
    case type_id::time: return verbatim(data_type::time);
    case type_id::timestamp: return verbatim(data_type::timestamp);
    case type_id::timestamptz: return converted(data_type::timestamp);
    case type_id::real: return converted(data_type::real);
    case type_id::numeric: return converted(type_of_numeric(modifier));
    }
    return converted(data_type::text);
}

inline std::string_view declared_type(data_type type) {
    switch (type) {
    case data_type::null: return "text";
    case data_type::integer: return "bigint";
    case data_type::real: return "double precision";
    default: return type_name(type);
    }
}

/// Throws on a value that relalg's type lacks, such as a date that is infinite.
template <class T>
T parsed(std::string_view text, std::string_view column) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return text;
    } else if constexpr (std::is_same_v<T, bool>) {
        return text == "t";
    } else {
        if (std::optional<T> const value = parse<type_of<T>>(text)) {
            return *value;
        }
        if constexpr (std::is_same_v<T, std::int64_t>) {
            fail_overflow();  // The server sums integers without a bound.
        }
        fail_on_misfit(column, type_of<T>, text);
    }
}

/// A field of COPY's text format.
inline void append_field(std::string& line, column_view const& column, row_id row) {
    if (column.is_null(row)) {
        line += "\\N";
    } else if (column.type != data_type::text) {
        with_native(column.type, [&]<class T>(T) { detail::append_text(line, column.at<T>(row)); });
    } else {
        for (char const c : column.at<std::string_view>(row)) {
            switch (c) {
            case '\\': line += "\\\\"; break;
            case '\t': line += "\\t"; break;
            case '\n': line += "\\n"; break;
            case '\r': line += "\\r"; break;
            default: line += c;
            }
        }
    }
}

}  // namespace relalg::detail::remote::postgresql
