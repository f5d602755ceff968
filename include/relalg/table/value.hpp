#pragma once

#include <concepts>
#include <relalg/engine/storage/batch.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/types.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace relalg {

/// A value of a run-time table. `std::monostate` is NULL, and the alternatives are in the order of `data_type`.
using value = std::variant<std::monostate, bool, std::int64_t, double, std::string, date, time_of_day, timestamp,
                           decimal, interval>;

namespace detail {

/// A C++ type that has a SQL type, nullable or not.
template <class T>
concept sql_typed = !typed_as<owned_t<std::decay_t<T>>, data_type::other>;

/// Throws where a run-time table cannot hold the value as it is.
template <sql_typed T>
value to_value(T const& given) {
    if constexpr (std::is_array_v<T>) {
        return std::string(given);
    } else if constexpr (typed_as<owned_t<T>, data_type::null>) {
        return {};
    } else {
        return detail::is_null(given) ? value() : detail::convert_exactly<native_t<type_of<T>>>(detail::present(given));
    }
}

inline value to_value(value const& given) {
    return given;
}

inline value to_value(std::nullptr_t /*null*/) {
    return {};
}

inline data_type type_of_value(value const& of) {
    return static_cast<data_type>(of.index());
}

inline value value_at(column_view const& column, row_id row) {
    return column.is_null(row) ? value()
                               : with_native(column.type, [&]<class T>(T) { return to_value(column.at<T>(row)); });
}

expr const* literal_of(std::derived_from<logical_plan> auto& plan, value const& held) {
    auto const describe = [&]<class T>(T const& alternative) {
        if constexpr (std::is_same_v<T, std::monostate>) {
            return describe_value(plan, std::optional<untyped>());
        } else {
            return describe_value(plan, alternative);
        }
    };
    return std::visit(describe, held);
}

/// Whether `read_as<T>` takes a column of this type.
template <class T>
bool can_read_as(data_type type) {
    return type == data_type::null || with_native(type, []<class Stored>(Stored) { return convertible<Stored, T>; });
}

/// Throws where the value does not fit, as NULL does not unless T is optional. The column's type has been checked.
template <class T>
T read_as(column_view const& column, row_id row) {
    return with_native(column.type, [&]<class Stored>(Stored) {
        if constexpr (convertible<Stored, T>) {
            if (!column.is_null(row)) {
                return detail::convert<T>(column.at<Stored>(row));
            }
        }
        return detail::convert<T>(std::optional<untyped>());
    });
}

}  // namespace detail
}  // namespace relalg
