#pragma once

#include <relalg/engine/storage/arena.hpp>
#include <relalg/engine/storage/dictionary.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/kernel/simd.hpp>
#include <relalg/value/encoding.hpp>
#include <relalg/value/types.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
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

/// Whether every position up to the last is selected.
inline bool is_dense(selection rows) {
    return rows.size() == extent_of(rows);
}

/// An array that has `value` at every selected position.
template <class T>
T* filled_at(selection rows, T value, arena& scratch) {
    if (4 * rows.size() > extent_of(rows)) {
        return scratch.take_filled(extent_of(rows), value);
    }
    auto* const values = scratch.take<T>(extent_of(rows));
    for (row_id const row : rows) {
        values[row] = value;
    }
    return values;
}

/// The C++ type of the `physical_type` in which a column holds a T.
template <class T>
using physical_t = std::conditional_t<typed_as<T, data_type::real>, double,
                                      std::conditional_t<typed_as<T, data_type::text>, std::string_view, std::int64_t>>;

/// Text that is returned refers to `value`.
template <class T>
    requires(!typed_as<T, data_type::decimal>)
physical_t<T> to_physical(T const& value) {
    if constexpr (integer_coded<T>) {
        return detail::to_code(value);
    } else {
        return detail::convert_exactly<physical_t<T>>(value);
    }
}

/// Bounds on the integers of a column, which may be wider than its values need.
struct value_range {
    std::int64_t lowest = 0;
    std::uint64_t count = 0;  ///< Of the integers from `lowest` on. 0 where nothing is known.

    /// At least `count` for a value that is outside.
    [[nodiscard]] std::uint64_t offset_of(std::int64_t value) const {
        return static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(lowest);
    }

    [[nodiscard]] bool covers(value_range other) const {
        return other.count > 0 && other.count <= count && offset_of(other.lowest) <= count - other.count;
    }
};

/// A column of a batch. It owns nothing. At a NULL the value is not set.
///
/// `values` is an array of the physical type, except for stored text. That is coded, as `text_code`s of a dictionary,
/// or else packed, as offsets into `packed` at which each value starts and the one before it ends. Once it has been
/// updated, each value has an end of its own.
struct column_view {
    data_type type = data_type::null;
    void const* values = nullptr;
    std::uint8_t const* nulls = nullptr;  ///< Null where there are none.
    row_id mask = ~row_id{0};             ///< 0 for a constant, so that one loop serves constants too.
    std::uint8_t offsets_shift = 0;       ///< 1 where packed text has two offsets for each value.
    dictionary const* coded_by = nullptr;
    char const* packed = nullptr;
    value_range range{};

    [[nodiscard]] bool is_constant() const { return mask == 0; }
    [[nodiscard]] bool is_null(row_id row) const { return nulls != nullptr && nulls[row & mask] != 0; }

    template <class Stored>
    [[nodiscard]] Stored const* data() const {
        return static_cast<Stored const*>(values);
    }

    /// The column as an operand of a vector loop. It must hold numbers, with no NULL, for a dense selection.
    template <class Physical>
    [[nodiscard]] dense_operand<Physical> dense() const {
        return {data<Physical>(), is_constant()};
    }

    /// T is the physical type, or the column's own. A column of integers can also be read as decimals.
    template <class T>
    [[nodiscard, gnu::always_inline]] T at(row_id row) const {
        if constexpr (std::is_same_v<T, std::string_view>) {
            if (coded_by != nullptr) {
                return coded_by->entries()[data<text_code>()[row]];
            }
            if (packed != nullptr) {
                std::size_t const* const offsets = data<std::size_t>() + (std::size_t{row} << offsets_shift);
                return {packed + offsets[0], packed + offsets[1]};
            }
        }
        if constexpr (std::is_same_v<T, decimal>) {
            return decimal_at(row);
        } else if constexpr (integer_coded<T>) {
            return from_code<T>(data<std::int64_t>()[row & mask]);
        } else {
            return data<physical_t<T>>()[row & mask];
        }
    }

    [[nodiscard, gnu::noinline]] decimal decimal_at(row_id row) const {
        return is_held_as_integer(type) ? decimal::from_units(at<std::int64_t>(row), scale_of(type))
                                        : held_decimal::read(at<std::string_view>(row), type);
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

/// One value of a column, which is not NULL, as a constant.
inline column_view constant_of(column_view const& column, row_id row, arena& scratch) {
    auto const copy = [&]<class T>(T) -> void const* { return scratch.take_filled(1, column.at<T>(row)); };
    return {column.type, with_physical(column.type, copy), nullptr, 0};
}

/// A stored value as its column holds it: a number's bits, a code, or two offsets.
struct raw_cell {
    std::uint64_t first = 0;
    std::uint64_t second = 0;
    bool is_null = false;
};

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

    /// T is the column's own type. Text that is not a view, and a wide decimal, are kept in `scratch`.
    template <class T>
    void set(row_id row, T const& value, arena& scratch) const {
        if constexpr (std::is_same_v<T, decimal>) {
            set_decimal(row, value, scratch);
        } else if constexpr (typed_as<T, data_type::text> && !std::is_same_v<T, std::string_view>) {
            data<std::string_view>()[row] = scratch.keep(text_view(value));
        } else {
            data<physical_t<T>>()[row] = detail::to_physical(value);
        }
    }

    [[gnu::noinline]] void set_decimal(row_id row, decimal value, arena& scratch) const {
        held_decimal const held(value, type);
        if (is_narrow_decimal(type)) {
            data<std::int64_t>()[row] = held.units();
        } else {
            data<std::string_view>()[row] = scratch.keep(held.bytes());
        }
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

/// `rows` minus `part`, which is a subset of them.
inline selection rows_without(selection rows, selection part, arena& scratch) {
    if (part.empty() || part.size() == rows.size()) {
        return part.empty() ? rows : selection();
    }
    auto* const stays = scratch.take_filled(extent_of(rows), true);
    for (row_id const row : part) {
        stays[row] = false;
    }
    return rows_where(rows, scratch, [=](row_id row) { return stays[row]; });
}

inline selection rows_with_values(column_view const& column, selection rows, arena& scratch) {
    return column.nulls == nullptr ? rows : rows_where(rows, scratch, [=](row_id row) { return !column.is_null(row); });
}

inline constexpr auto every_position = [] {
    std::array<row_id, batch_size> positions{};
    std::iota(positions.begin(), positions.end(), row_id{0});
    return positions;
}();

/// Whether these are known to be all the positions from 0 on, in order.
inline bool is_prefix(std::span<row_id const> rows) {
    return rows.data() == every_position.data();
}

inline selection first_rows(std::size_t count, arena& scratch) {
    if (count <= batch_size) {
        return {every_position.data(), count};
    }
    auto* const rows = scratch.take<row_id>(count);
    std::iota(rows, rows + count, row_id{0});
    return {rows, count};
}

template <class T>
[[gnu::always_inline]] inline std::optional<T> cell_of(column_view const& column, row_id row) {
    return column.is_null(row) ? std::nullopt : std::optional(column.at<T>(row));
}

/// A column that has, at each of `rows`, the row `sources[row]` of `from`. That may be `no_entry`, for NULL, only if
/// `padded`. Coded text stays coded.
inline column_view gather(column_view const from, row_id const* sources, selection rows, bool padded, arena& scratch) {
    std::size_t const extent = extent_of(rows);
    column_view to{.type = from.type, .coded_by = from.coded_by, .range = from.range};
    if (padded || from.nulls != nullptr) {
        auto* const nulls = scratch.take<std::uint8_t>(extent);
        for (row_id const row : rows) {
            nulls[row] = sources[row] == no_entry || from.is_null(sources[row]) ? 1 : 0;
        }
        to.nulls = nulls;
        rows = rows_with_values(to, rows, scratch);
    }
    auto const fill = [&]<class Read>(Read read) {
        auto* const values = scratch.take<std::invoke_result_t<Read, row_id>>(extent);
        for (row_id const row : rows) {
            values[row] = read(sources[row]);
        }
        to.values = values;
    };
    if (from.coded_by != nullptr) {
        fill([=](row_id source) { return from.data<text_code>()[source]; });
    } else {
        with_physical(from.type, [&]<class T>(T) { fill([=](row_id source) { return from.at<T>(source); }); });
    }
    return to;
}

/// A column whose row `i` is row `sources[i]` of `from`.
inline column_view gather(column_view const& from, std::span<row_id const> sources, bool padded, arena& scratch) {
    return gather(from, sources.data(), first_rows(sources.size(), scratch), padded, scratch);
}

}  // namespace relalg::detail
