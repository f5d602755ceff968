#pragma once

#include <relalg/relation/pack.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/hash.hpp>
#include <relalg/value/null.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

// A record is a row without names, as it travels between operators. Every kind of record has:
//
//   width       its number of values;
//   get<I>()    a value, valid while the record is;
//   keep<I>()   a cell: something that gives the same value after the record is gone.
//
// Records and cells may point into a source relation, but never into an operator's own buffers or a reader's. So any
// operator can store the records that it is given, and a stored relation's text is not copied on the way.
namespace relalg::detail {

/// A cell that points to a value in a source relation. Any other type of cell is its own value.
template <class T>
struct borrowed {
    T const* target;
};

template <class Cell>
constexpr Cell const& value_of(Cell const& cell) noexcept {
    return cell;
}

template <class T>
constexpr T const& value_of(borrowed<T> const& cell) noexcept {
    return *cell.target;
}

/// The cell for a value in a source relation: a copy where that is as cheap as a pointer.
template <class T>
constexpr auto borrow(T const& value) noexcept {
    if constexpr (std::is_trivially_copyable_v<T> && sizeof(T) <= 2 * sizeof(void*)) {
        return value;
    } else {
        return borrowed<T>{__builtin_addressof(value)};
    }
}

/// A cell that is valid while the record is.
template <std::size_t Index, class Record>
constexpr auto lend(Record const& record) {
    if constexpr (std::is_reference_v<decltype(record.template get<Index>())>) {
        return detail::borrow(record.template get<Index>());
    } else {
        return record.template get<Index>();
    }
}

template <class Record, std::size_t Index>
using cell_t = decltype(std::declval<Record const&>().template keep<Index>());

template <class... Cells>
struct cells {
    static constexpr std::size_t width = sizeof...(Cells);
    pack<Cells...> values;

    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const {
        return detail::value_of(detail::at<Index>(values));
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto keep() const {
        return detail::at<Index>(values);
    }
};

template <class... Cells>
constexpr cells<std::decay_t<Cells>...> make_cells(Cells&&... values) {
    return {{{{std::forward<Cells>(values)}...}}};
}

/// Two records side by side. Where it is only being tested, they may be references.
template <class Left, class Right>
struct paired {
    static constexpr std::size_t left_width = std::remove_cvref_t<Left>::width;
    static constexpr std::size_t width = left_width + std::remove_cvref_t<Right>::width;
    Left left;
    Right right;

    template <std::size_t Index>
    [[nodiscard]] constexpr decltype(auto) get() const {
        if constexpr (Index < left_width) {
            return left.template get<Index>();
        } else {
            return right.template get<Index - left_width>();
        }
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto keep() const {
        if constexpr (Index < left_width) {
            return left.template keep<Index>();
        } else {
            return right.template keep<Index - left_width>();
        }
    }
};

/// Holds the place of values that are not read.
template <std::size_t Width>
struct unread {
    static constexpr std::size_t width = Width;
};

template <class Cell>
constexpr auto nullable_cell(Cell&& cell) {
    if constexpr (optional_like<Cell>) {
        return std::forward<Cell>(cell);
    } else {
        return detail::is_null(cell) ? std::nullopt : std::optional<Cell>(std::forward<Cell>(cell));
    }
}

template <class T>
constexpr auto nullable_cell(borrowed<T>&& cell) {
    T const& value = *cell.target;
    return optional_ref<present_t<T>>(detail::is_null(value) ? nullptr : __builtin_addressof(detail::present(value)));
}

/// One side of an outer join: a record, or else NULL for each of its values.
template <class Record>
struct padded {
    static constexpr std::size_t width = Record::width;
    std::optional<Record> record;

    template <std::size_t Index>
    [[nodiscard]] constexpr auto keep() const {
        using cell = decltype(detail::nullable_cell(record->template keep<Index>()));
        return record ? detail::nullable_cell(record->template keep<Index>()) : cell();
    }

    template <std::size_t Index>
    [[nodiscard]] constexpr auto get() const {
        using cell = decltype(detail::nullable_cell(detail::lend<Index>(*record)));
        return record ? detail::nullable_cell(detail::lend<Index>(*record)) : cell();
    }
};

template <class Record, std::size_t... Index>
constexpr auto keep_at(Record const& record, std::index_sequence<Index...> /*positions*/) {
    return detail::make_cells(record.template keep<Index>()...);
}

template <class Record>
using all_positions = std::make_index_sequence<std::remove_cvref_t<Record>::width>;

template <class Record, std::size_t... Index>
constexpr std::uint64_t hash_at([[maybe_unused]] Record const& record, std::index_sequence<Index...> /*positions*/) {
    std::uint64_t hash = hash_seed;
    ((hash = mix(hash, detail::hash_word(record.template get<Index>()))), ...);
    return hash;
}

template <class Record>
constexpr std::uint64_t hash_record(Record const& record) {
    return detail::hash_at(record, all_positions<Record>{});
}

template <class A, class B, std::size_t... Index>
constexpr bool same_at([[maybe_unused]] A const& a, [[maybe_unused]] B const& b, std::index_sequence<Index...> /*at*/) {
    return (detail::same(a.template get<Index>(), b.template get<Index>()) && ...);
}

template <class A, class B>
constexpr bool same_records(A const& a, B const& b) {
    return detail::same_at(a, b, all_positions<A>{});
}

}  // namespace relalg::detail
