#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace relalg::detail {

/// An array with a cell for each combination of some keys' possible values, so that finding one takes no hash and no
/// comparison. Each key is coded text, or integers within a known range.
class direct_index {
public:
    /// Whether there can be an index of at most `most` cells for these keys.
    static bool suits(std::span<column_view const> keys, std::size_t most) {
        most = std::min<std::size_t>(most, no_entry);
        for (column_view const& key : keys) {
            std::uint64_t const count = range_of(key).count;
            most = count == 0 || count > most ? 0 : most / (count + spare_cells);
        }
        return most > 0;
    }

    static std::size_t cells_for(std::span<column_view const> keys) {
        std::size_t cells = 1;
        for (column_view const& key : keys) {
            cells *= range_of(key).count + spare_cells;
        }
        return cells;
    }

    explicit direct_index(std::span<column_view const> keys) : entries_(cells_for(keys), no_entry) {
        for (column_view const& key : keys) {
            axes_.push_back({range_of(key), key.coded_by != nullptr ? key.coded_by->shared_from_this() : nullptr});
        }
    }

    [[nodiscard]] std::size_t bytes() const { return entries_.bytes(); }

    /// Whether every value that these columns may hold has a cell of its own.
    [[nodiscard]] bool covers(std::span<column_view const> keys) const {
        return std::equal(keys.begin(), keys.end(), axes_.begin(), [](column_view const& key, axis const& along) {
            return key.coded_by == along.coded_by.get() && along.range.covers(range_of(key));
        });
    }

    /// The keys, with ranges that take in those of this index. Empty where there are none such.
    [[nodiscard]] std::vector<column_view> widened_for(std::span<column_view const> keys) const {
        constexpr std::uint64_t most = no_entry;
        std::vector<column_view> wider(keys.begin(), keys.end());
        for (std::size_t i = 0; i < wider.size(); ++i) {
            value_range const given = range_of(wider[i]);
            value_range const own = axes_[i].range;
            value_range const from{std::min(given.lowest, own.lowest)};
            if (wider[i].coded_by != axes_[i].coded_by.get() || given.count == 0
                || std::max({given.count, from.offset_of(given.lowest), from.offset_of(own.lowest)}) > most) {
                return {};
            }
            wider[i].range = {from.lowest, std::max(from.offset_of(given.lowest) + given.count,
                                                    from.offset_of(own.lowest) + own.count)};
        }
        return wider;
    }

    entry_id& operator[](row_id cell) { return entries_[cell]; }
    entry_id operator[](row_id cell) const { return entries_[cell]; }

    /// The cell of each selected row, at its position. A row whose key is out of range gets a spare cell that stays
    /// empty.
    row_id* cells_of(std::span<column_view const> keys, selection rows, arena& scratch) const {
        auto* const cells = filled_at<row_id>(rows, 0, scratch);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            axes_[i].add_to_cells(keys[i], rows, cells);
        }
        return cells;
    }

private:
    /// After a key's values come a cell for any other value, and a cell for NULL.
    static constexpr std::size_t spare_cells = 2;

    static value_range range_of(column_view const& key) {
        return key.coded_by != nullptr ? value_range{0, key.coded_by->size()} : key.range;
    }

    struct axis {
        value_range range;
        std::shared_ptr<dictionary const> coded_by;

        void add_to_cells(column_view const key, selection rows, row_id* cells) const {
            auto const add = [=, count = range.count](auto offset_at) {
                for (row_id const row : rows) {
                    std::uint64_t const offset =
                        key.is_null(row) ? count + 1 : std::min<std::uint64_t>(offset_at(row), count);
                    cells[row] = static_cast<row_id>(cells[row] * (count + spare_cells) + offset);
                }
            };
            if (key.coded_by != nullptr && key.coded_by == coded_by.get()) {
                add([=](row_id row) { return key.data<text_code>()[row]; });
            } else if (is_held_as_text(key.type)) {
                add([&](row_id row) { return coded_by->find(key.at<std::string_view>(row)); });
            } else if (key.type == data_type::real) {
                add([&](row_id row) { return offset_of_real(key.at<double>(row)); });
            } else {
                add([=, within = range](row_id row) { return within.offset_of(key.at<std::int64_t>(row)); });
            }
        }

        [[nodiscard]] std::uint64_t offset_of_real(double value) const {
            auto const whole = static_cast<std::int64_t>(real_word(value));
            return detail::equal(whole, value) ? range.offset_of(whole) : range.count;
        }
    };

    list<axis> axes_;
    buffer<entry_id> entries_;
};

}  // namespace relalg::detail
