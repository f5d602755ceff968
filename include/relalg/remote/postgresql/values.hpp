#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/remote/backend.hpp>
#include <relalg/value/format.hpp>

#include <libpq-fe.h>

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// PostgreSQL's types as relalg's, and values as they travel: in binary from the server, and as text to it.
namespace relalg::detail::remote::postgresql {

/// The numbers of built-in types, which are the same on every server.
enum class type_id : std::uint16_t {
    boolean = 16,
    bytea = 17,
    character = 18,
    name = 19,
    bigint = 20,
    smallint = 21,
    integer = 23,
    text = 25,
    real = 700,
    double_precision = 701,
    macaddr = 829,
    inet = 869,
    padded_text = 1042,
    varchar = 1043,
    date = 1082,
    time = 1083,
    timestamp = 1114,
    timestamptz = 1184,
    numeric = 1700,
    uuid = 2950,
};

/// A numeric is a decimal, unless it is declared with more than 38 digits. Then it is a double, or text if it is whole.
inline data_type type_of_numeric(int modifier) {
    constexpr int header = 4;
    int const precision = modifier < header ? 0 : (modifier - header) >> 16;
    int const scale = (modifier - header) & 0xFFFF;
    if (precision > most_digits) {
        return scale == 0 ? data_type::text : data_type::real;
    }
    return is_valid_decimal_type(precision, scale) ? decimal_type(precision, scale) : data_type::decimal;
}

inline type_id id_of(Oid type) {
    return type <= std::numeric_limits<std::uint16_t>::max() ? static_cast<type_id>(type) : type_id{};
}

/// Any type that relalg lacks is read as its text. `declaration` is the server's name for the type.
inline column_facts column_of(std::string const& name, std::string const& declaration, Oid type, int modifier) {
    auto const read_as = [&](data_type as, std::string conversion = {}) {
        column_facts column{{name, as}, conversion.empty()};
        column.declaration = declaration;
        column.conversion = std::move(conversion);
        return column;
    };
    auto const unordered = [&](std::string conversion) {
        column_facts column = read_as(data_type::text, std::move(conversion));
        column.why_unordered = "its type is " + declaration
                               + ", which is held as text but has another order; convert it in a view, or write " + name
                               + " || '' to order the text";
        return column;
    };
    switch (id_of(type)) {
    case type_id::boolean: return read_as(data_type::boolean);
    case type_id::smallint:
    case type_id::integer:
    case type_id::bigint: return read_as(data_type::integer);
    case type_id::double_precision: return read_as(data_type::real);
    case type_id::text:
    case type_id::varchar: return read_as(data_type::text);
    case type_id::date: return read_as(data_type::date);
    case type_id::time: return read_as(data_type::time);
    case type_id::timestamp: return read_as(data_type::timestamp);
    case type_id::timestamptz: return read_as(data_type::timestamp, "(#1 AT TIME ZONE 'UTC')");
    case type_id::real: return read_as(data_type::real, "#1::float8");
    case type_id::bytea: return read_as(data_type::text, R"((E'\\x' || encode($1, 'hex')))");
    case type_id::character:
    case type_id::name:
    case type_id::padded_text:
    case type_id::macaddr:
    case type_id::uuid: return read_as(data_type::text, "#1::text");
    case type_id::inet: return unordered("abbrev($1)");  // A cast would add `/32`.
    case type_id::numeric:
        if (data_type const held = type_of_numeric(modifier); held != data_type::text) {
            return read_as(held, held == data_type::real ? "#1::float8" : "");
        }
    }
    return unordered("#1::text");
}

inline std::string declared_type(stored_column const& column) {
    switch (kind_of(column.type())) {
    case data_type::null: return "text";
    case data_type::integer: return "bigint";
    case data_type::real: return "double precision";
    case data_type::boolean:
    case data_type::text:
    case data_type::date:
    case data_type::time:
    case data_type::timestamp:
    case data_type::decimal:
    case data_type::interval:
    case data_type::other: break;
    }
    return full_type_name(column.type());
}

/// A big-endian integer of 1, 2, 4 or 8 bytes.
inline std::int64_t integer_in(std::string_view bytes) {
    auto word = static_cast<std::uint64_t>((bytes[0] & 0x80) != 0 ? -1 : 0);
    for (char const byte : bytes) {
        word = word << 8U | static_cast<unsigned char>(byte);
    }
    return static_cast<std::int64_t>(word);
}

/// Whether values of the type come in the form that `decoded` takes for one of relalg's.
inline bool comes_as(data_type wanted, Oid type) {
    column_facts const plain = column_of({}, {}, type, -1);
    return plain.is_verbatim && plain.type == kind_of(wanted);
}

/// A numeric comes as 16-bit words: a count, the weight of the first digit, a sign, a scale, and digits to base 10,000.
inline decimal numeric_in(std::string_view bytes, std::string_view column) {
    constexpr std::int64_t minus = 0x4000;
    auto const word = [=](std::int64_t position) {
        return integer_in(bytes.substr(static_cast<std::size_t>(2 * position), 2));
    };
    if (word(2) != 0 && word(2) != minus) {
        fail_on_misfit(column, data_type::decimal, "NaN or an infinity");
    }
    std::string text = word(2) == minus ? "-0" : "0";
    for (std::int64_t i = 0; i < word(0); ++i) {
        append_integer(text, word(4 + i), 4);
    }
    append_integer(text += 'e', 4 * (word(1) + 1 - word(0)));
    std::optional<decimal> const value = parse_decimal(text);
    if (!value) {
        fail_on_misfit(column, data_type::decimal, "more than 38 digits");
    }
    return *value;
}

/// Throws on a value that relalg's type lacks, such as a date that is infinite.
template <class T>
T decoded(std::string_view bytes, std::string_view column) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return bytes;
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<double>(integer_in(bytes));
    } else if constexpr (std::is_same_v<T, decimal>) {
        return numeric_in(bytes, column);
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(integer_in(bytes));
    } else if constexpr (std::is_same_v<T, time_of_day>) {
        std::chrono::microseconds const since_midnight(integer_in(bytes));
        if (since_midnight >= std::chrono::hours(24)) {
            fail_on_misfit(column, type_of<T>, "24:00:00");
        }
        return {since_midnight};
    } else if constexpr (std::is_same_v<T, interval>) {
        fail_on_misfit(column, type_of<T>, "an interval, which is read only as text");
    } else {
        constexpr T epoch = date(std::chrono::year(2000) / 1 / 1);
        constexpr T first = date(std::chrono::year(1) / 1 / 1);
        constexpr T end = date(std::chrono::year(10000) / 1 / 1);
        typename T::duration const since_epoch(integer_in(bytes));
        if (since_epoch < first - epoch || since_epoch >= end - epoch) {
            bool const is_infinite = bytes.starts_with("\x7F\xFF\xFF\xFF") || bytes.starts_with("\x80");
            fail_on_misfit(column, type_of<T>,
                           !is_infinite              ? "a year outside 1 to 9999"
                           : since_epoch.count() > 0 ? "infinity"
                                                     : "-infinity");
        }
        return epoch + since_epoch;
    }
}

/// A field of COPY's text format. A timestamp says that it is in UTC, which only a column with time zones heeds.
inline void append_field(std::string& line, column_view const& column, row_id row) {
    if (column.is_null(row)) {
        line += "\\N";
    } else if (column.type != data_type::text) {
        with_native(column.type, [&]<class T>(T) { detail::append_text(line, column.at<T>(row)); });
        line += column.type == data_type::timestamp ? "+00" : "";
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
