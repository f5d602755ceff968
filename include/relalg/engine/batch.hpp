#pragma once

#include <relalg/engine/arena.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/types.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

// The engine moves rows in batches: a view of each column, and a selection that says which positions are in play.
namespace relalg::detail {

inline constexpr std::size_t batch_size = 2048;

using row_id = std::uint32_t;

/// Positions in a batch, ascending. Nothing may be read at any other.
using selection = std::span<row_id const>;

/// The size of an array that has room at every selected position.
inline std::size_t extent_of(selection rows) {
    return rows.empty() ? 0 : rows.back() + 1;
}

/// How a column holds values of a C++ type. There are only three ways, so that there are few kinds of loop.
template <class T>
using physical_t = std::conditional_t<typed_as<T, data_type::real>, double,
                                      std::conditional_t<typed_as<T, data_type::text>, std::string_view, std::int64_t>>;

/// Calls `visit` with a value of the type's physical type.
template <class Visit>
decltype(auto) with_physical(data_type type, Visit&& visit) {
    switch (type) {
    case data_type::real: return visit(double{});
    case data_type::text: return visit(std::string_view{});
    default: return visit(std::int64_t{});
    }
}

/// Calls `visit` with a value of the type's own C++ type, except that text is a view.
template <class Visit>
decltype(auto) with_native(data_type type, Visit&& visit) {
    switch (type) {
    case data_type::boolean: return visit(bool{});
    case data_type::date: return visit(date{});
    case data_type::time: return visit(time_of_day{});
    case data_type::timestamp: return visit(timestamp{});
    default: return with_physical(type, visit);
    }
}

/// Text that is returned refers to `value`.
template <class T>
physical_t<T> to_physical(T const& value) {
    if constexpr (integer_coded<T>) {
        return detail::to_code(value);
    } else {
        return detail::convert<physical_t<T>>(value);
    }
}

/// A column of a batch. It owns nothing. At a NULL the value is not set.
struct column_view {
    data_type type = data_type::null;
    void const* values = nullptr;
    std::uint8_t const* nulls = nullptr;  ///< Null where there are none.
    row_id mask = ~row_id{0};             ///< 0 for a constant, so that one loop serves constants too.

    [[nodiscard]] bool is_null(row_id row) const { return nulls != nullptr && nulls[row & mask] != 0; }

    /// T is the physical type, or the column's own.
    template <class T>
    [[nodiscard]] T at(row_id row) const {
        physical_t<T> const value = static_cast<physical_t<T> const*>(values)[row & mask];
        if constexpr (integer_coded<T>) {
            return from_code<T>(value);
        } else {
            return value;
        }
    }

    [[nodiscard]] bool known_to_be(bool wanted, row_id row) const { return !is_null(row) && at<bool>(row) == wanted; }
};

inline column_view all_true() {
    static constexpr std::int64_t truth = 1;
    return {data_type::boolean, &truth, nullptr, 0};
}

inline column_view all_null(data_type type) {
    static constexpr std::uint8_t null = 1;
    return {type, nullptr, &null, 0};
}

/// A column of a batch that is being computed.
struct column_buffer {
    data_type type;
    void* values;
    std::uint8_t* nulls = nullptr;

    column_buffer(data_type of, std::size_t extent, arena& scratch)
        : type(of), values(with_physical(of, [&]<class T>(T) -> void* { return scratch.take<T>(extent); })) {}

    template <class Physical>
    [[nodiscard]] Physical* data() const {
        return static_cast<Physical*>(values);
    }

    [[nodiscard]] column_view view() const { return {type, values, nulls}; }
};

/// The rows for which `test` holds.
template <std::predicate<row_id> Test>
selection rows_where(selection rows, arena& scratch, Test test) {
    auto* const kept = scratch.take<row_id>(rows.size());
    std::size_t count = 0;
    for (row_id const row : rows) {
        kept[count] = row;
        count += test(row) ? 1U : 0U;
    }
    return {kept, count};
}

inline selection rows_with_values(column_view const& column, selection rows, arena& scratch) {
    return column.nulls == nullptr ? rows : rows_where(rows, scratch, [&](row_id row) { return !column.is_null(row); });
}

inline selection first_rows(std::size_t count, arena& scratch) {
    auto* const rows = scratch.take<row_id>(count);
    for (row_id row = 0; row < count; ++row) {
        rows[row] = row;
    }
    return {rows, count};
}

/// A column whose row `i` is row `sources[i]` of `from`, or NULL where that is `no_entry`, which needs `padded`.
inline column_view gather(column_view const& from, std::span<row_id const> sources, bool padded, arena& scratch) {
    column_buffer to(from.type, sources.size(), scratch);
    if (padded || from.nulls != nullptr) {
        to.nulls = scratch.take<std::uint8_t>(sources.size());
        for (std::size_t i = 0; i < sources.size(); ++i) {
            to.nulls[i] = sources[i] == no_entry || from.is_null(sources[i]) ? 1 : 0;
        }
    }
    with_physical(from.type, [&]<class T>(T) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (to.nulls == nullptr || to.nulls[i] == 0) {
                to.data<T>()[i] = from.at<T>(sources[i]);
            }
        }
    });
    return to.view();
}

}  // namespace relalg::detail
