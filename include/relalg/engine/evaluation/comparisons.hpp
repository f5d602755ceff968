#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/keys.hpp>
#include <relalg/kernel/simd.hpp>
#include <relalg/value/compare.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

// Comparisons as loops that select rows. None of them branches on its outcome.
namespace relalg::detail {

/// For each byte, the positions of its set bits.
inline constexpr auto set_bits = [] {
    std::array<std::array<row_id, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1) {
            table[byte][count++] = static_cast<row_id>(std::countr_zero(rest));
        }
    }
    return table;
}();

/// The positions of those of `count` flags that are 1. It takes eight at a time.
inline selection flagged_rows(std::uint8_t const* flags, std::size_t count, arena& scratch) {
    auto* const kept = scratch.take<row_id>(count);
    row_id* end = kept;
    vectorized([flags, count, &end] {
        constexpr std::uint64_t to_top_byte = 0x0102'0408'1020'4080;
        row_id* next = end;
        row_id first = 0;
        for (; std::endian::native == std::endian::little && first + 8 <= count; first += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, flags + first, sizeof eight);
            std::uint64_t const bits = eight * to_top_byte >> 56U;
            std::array<row_id, 8> rows = set_bits[static_cast<std::size_t>(bits)];
            for (row_id& row : rows) {
                row += first;
            }
            std::memcpy(next, rows.data(), sizeof rows);
            next += std::popcount(bits);
        }
        for (; first < count; ++first) {
            *next = first;
            next += flags[first];
        }
        end = next;
    });
    return {kept, end};
}

template <comparison Op>
selection rows_comparing(column_view const& a, column_view const& b, selection rows, arena& scratch) {
    return with_physical_pair(a.type, b.type, [&]<class A, class B>(A, B) {
        if constexpr (std::is_same_v<A, B> && std::is_arithmetic_v<A>) {
            if (rows.size() >= lanes && is_dense(rows)) {
                auto* const flags = scratch.take<std::uint8_t>(rows.size());
                combine_dense(a.dense<A>(), b.dense<B>(), rows.size(), flags,
                              [](A x, B y) { return detail::compares<Op>(x, y); });
                return flagged_rows(flags, rows.size(), scratch);
            }
        }
        return rows_where(rows, scratch,
                          [a, b](row_id row) { return detail::compares<Op>(a.at<A>(row), b.at<B>(row)); });
    });
}

/// The rows in which `a op b` is true.
inline selection rows_comparing(comparison op, column_view const& a, column_view const& b, selection rows,
                                arena& scratch) {
    rows = rows_with_values(b, rows_with_values(a, rows, scratch), scratch);
    switch (op) {
    case comparison::equal: return rows_comparing<comparison::equal>(a, b, rows, scratch);
    case comparison::not_equal: return rows_comparing<comparison::not_equal>(a, b, rows, scratch);
    case comparison::less: return rows_comparing<comparison::less>(a, b, rows, scratch);
    case comparison::less_equal: return rows_comparing<comparison::less_equal>(a, b, rows, scratch);
    case comparison::greater:
    case comparison::greater_equal: break;
    }
    return rows_comparing(mirrored(op), b, a, rows, scratch);
}

}  // namespace relalg::detail
