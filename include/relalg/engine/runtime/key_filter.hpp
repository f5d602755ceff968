#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/keys.hpp>
#include <relalg/engine/storage/stored_column.hpp>
#include <relalg/kernel/buffer.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace relalg::detail {

/// The values of one side's join key as a set of bits, by which the other side's scan drops rows that cannot match.
/// Integers that lie close together have a bit each. Other values share bits by their hashes, so some rows pass in
/// vain.
class key_filter {
public:
    key_filter(stored_column const& keys, bool nulls_match, arena& scratch)
        : range_(keys.summary().range()), nulls_match_(nulls_match) {
        constexpr std::size_t bits_for_each_hash = 16;
        constexpr std::size_t fewest_bits = std::size_t{1} << 15U;
        is_exact_ = range_.count > 0 && range_.count <= 256 * keys.size() + (std::size_t{1} << 20U);
        bits_ = is_exact_ ? range_.count : std::bit_ceil(std::max(bits_for_each_hash * keys.size(), fewest_bits));
        words_.resize(static_cast<std::size_t>(bits_ / 64 + 1));
        for (std::size_t first = 0; first < keys.size(); first += batch_size) {
            arena::frame const frame(scratch);
            column_view const key = keys.view(first);
            selection const rows =
                rows_with_values(key, first_rows(std::min(batch_size, keys.size() - first), scratch), scratch);
            with_bits(key, rows, scratch, [&](auto bit_at) {
                for (row_id const row : rows) {
                    std::uint64_t const bit = bit_at(row);
                    words_[static_cast<std::size_t>(bit / 64)] |= std::uint64_t{1} << bit % 64;
                }
                return rows;
            });
        }
    }

    [[nodiscard]] std::size_t bytes() const { return words_.bytes(); }

    /// Whether no row of a zone can pass.
    [[nodiscard]] bool rules_out(zone const& rows) const {
        if (nulls_match_ || range_.count == 0) {
            return false;
        }
        std::int64_t const lowest = std::max(rows.lowest, range_.lowest);
        if (lowest > rows.highest || range_.offset_of(lowest) >= range_.count) {
            return true;
        }
        std::uint64_t const first = range_.offset_of(lowest) / 64;
        std::uint64_t const last = std::min(range_.offset_of(rows.highest), range_.count) / 64;
        return is_exact_ && last - first < 64
               && std::all_of(words_.begin() + first, words_.begin() + last + 1, std::logical_not());
    }

    /// `key` has the type of the filter's own keys.
    selection keep(column_view const& key, selection rows, arena& scratch) const {
        rows = nulls_match_ ? rows : rows_with_values(key, rows, scratch);
        return with_bits(key, rows, scratch, [&](auto bit_at) {
            auto const is_set = [bit_at, words = words_.data()](row_id row) {
                std::uint64_t const bit = bit_at(row);
                return (words[bit / 64] >> bit % 64 & 1U) != 0;
            };
            return key.nulls == nullptr || !nulls_match_
                       ? rows_where(rows, scratch, is_set)
                       : rows_where(rows, scratch, [=](row_id row) { return key.is_null(row) || is_set(row); });
        });
    }

private:
    /// Calls `use` with a function that gives a row's bit. The bit after the last stands for any integer out of range.
    template <class Use>
    selection with_bits(column_view const& key, selection rows, arena& scratch, Use const& use) const {
        if (is_exact_) {
            return use([values = key.data<std::int64_t>(), range = range_](row_id row) {
                return std::min(range.offset_of(values[row]), range.count);
            });
        }
        return use([hashes = hash_rows({&key, 1}, rows, scratch), mask = bits_ - 1](row_id row) {
            return hashes[row] & mask;
        });
    }

    value_range range_;
    bool nulls_match_;
    bool is_exact_;
    std::uint64_t bits_;
    buffer<std::uint64_t> words_;
};

}  // namespace relalg::detail
