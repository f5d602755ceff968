#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/direct_index.hpp>
#include <relalg/engine/storage/keys.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/hash_index.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace relalg::detail {

/// Numbers distinct rows from 0, in the order in which they first come. It hashes them until an array of all possible
/// rows would be no more than a few times its size, and indexes such an array from then on.
class row_set {
public:
    explicit row_set(std::span<data_type const> types) : rows_(types) {}

    /// Promises that nothing will call `find`. Then one integer key needs no index for as long as it ascends.
    void expect_no_lookups() { ascends_ = true; }

    /// Whether it has needed no index so far.
    [[nodiscard]] bool ascends() const { return ascends_; }

    /// Says what size the set is likely to reach, so that it need not wait to find out.
    void expect(std::size_t size) { expected_ = size; }

    /// Where rows are being hashed, makes room for `size` of them at once.
    void reserve(std::size_t size, arena const& scratch) {
        if (!direct_) {
            scratch.check_room_for(hashed_.bytes_to_reserve(size));
            hashed_.reserve(size);
        }
    }

    /// Whether a set of `size` of these keys is indexed without hashing.
    static bool is_direct_for(std::span<column_view const> keys, std::size_t size) {
        return direct_index::suits(keys, 1024 + 16 * size);
    }

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] row_store const& rows() const& { return rows_; }
    [[nodiscard]] row_store rows() && { return std::move(rows_); }
    [[nodiscard]] std::size_t bytes() const { return rows_.bytes() + (direct_ ? direct_->bytes() : hashed_.bytes()); }

    /// The number of each selected row, at its position; `no_entry` for one that is not here. A caller that has the
    /// rows' `hashes` already may pass them, here and to `insert`.
    entry_id const* find(std::span<column_view const> keys, selection rows, arena& scratch,
                         std::uint64_t const* hashes = nullptr) const {
        if (!direct_) {
            return find_hashed(keys, rows, hashes != nullptr ? hashes : hash_rows(keys, rows, scratch), scratch);
        }
        entry_id* const ids = direct_->cells_of(keys, rows, scratch);
        for (row_id const row : rows) {
            ids[row] = (*direct_)[ids[row]];
        }
        return ids;
    }

    struct outcome {
        entry_id const* ids;  ///< At the rows' positions.
        selection added;      ///< The rows that were the first of their kind.
    };

    outcome insert(std::span<column_view const> keys, selection rows, arena& scratch,
                   std::uint64_t const* hashes = nullptr) {
        if (rows.empty()) {
            return {};
        }
        entry_at(size() + rows.size());
        std::optional<outcome> numbered = ascends_ ? number_in_order(keys, rows, scratch) : std::nullopt;
        if (!numbered) {
            choose_index(keys, scratch);
            numbered = direct_ ? number_directly(keys, rows, scratch)
                               : number_by_hash(keys, rows, hashes != nullptr ? hashes : hash_rows(keys, rows, scratch),
                                                scratch);
        }
        check_room_to_copy(keys, numbered->added, scratch);
        rows_.append(keys, numbered->added);
        return *numbered;
    }

private:
    static constexpr std::size_t rows_ahead = 16;  ///< How far a loop prefetches.

    /// Nothing where the keys do not go on ascending.
    std::optional<outcome> number_in_order(std::span<column_view const> keys, selection rows, arena& scratch) const {
        if (keys.size() != 1 || keys[0].nulls != nullptr || !is_held_as_integer(keys[0].type)) {
            return std::nullopt;
        }
        column_view const key = keys[0];
        auto* const ids = scratch.take<entry_id>(extent_of(rows));
        auto* const added = scratch.take<row_id>(rows.size());
        auto const before = static_cast<entry_id>(size());
        std::int64_t last = before > 0 ? rows_[0].summary().last : key.at<std::int64_t>(rows[0]);
        entry_id count = 0;
        for (row_id const row : rows) {
            auto const value = key.at<std::int64_t>(row);
            if (value < last) {
                return std::nullopt;
            }
            added[count] = row;
            count += value != last || before + count == 0 ? 1 : 0;
            ids[row] = before + count - 1;
            last = value;
        }
        return outcome{ids, {added, count}};
    }

    void choose_index(std::span<column_view const> keys, arena& scratch) {
        if (std::exchange(ascends_, false)) {
            index_stored_rows(scratch);
        }
        if (!direct_ && may_be_direct_ && is_direct_for(keys, std::max(size(), expected_))) {
            scratch.check_room_for(direct_index::cells_for(keys) * sizeof(entry_id));
            direct_.emplace(keys);
            if (size() == 0 || direct_->covers(rows_.views())) {
                hashed_ = {};
                return index_stored_rows(scratch);
            }
            direct_.reset();
            may_be_direct_ = false;
        } else if (direct_ && !direct_->covers(keys)) {
            column_views const wider = direct_->widened_for(keys);
            direct_.reset();
            may_be_direct_ =
                !wider.empty() && widenings_left_-- > 0 && is_direct_for(wider, std::max(size(), expected_));
            if (may_be_direct_) {
                scratch.check_room_for(direct_index::cells_for(wider) * sizeof(entry_id));
                direct_.emplace(wider);
            }
            index_stored_rows(scratch);
        }
    }

    void index_stored_rows(arena& scratch) {
        reserve(size(), scratch);
        rows_.for_each_batch(scratch, [&](std::span<column_view const> keys, selection rows, std::size_t first) {
            row_id const* const cells = direct_ ? direct_->cells_of(keys, rows, scratch) : nullptr;
            std::uint64_t const* const hashes = direct_ ? nullptr : hash_rows(keys, rows, scratch);
            for (row_id const row : rows) {
                auto const id = static_cast<entry_id>(first + row);
                if (direct_) {
                    (*direct_)[cells[row]] = id;
                } else {
                    hashed_.add(hashes[row], id);
                }
            }
        });
    }

    outcome number_directly(std::span<column_view const> keys, selection rows, arena& scratch) {
        direct_index& index = *direct_;
        entry_id* const ids = index.cells_of(keys, rows, scratch);
        auto* const added = scratch.take<row_id>(rows.size());
        auto const before = static_cast<entry_id>(size());
        entry_id count = 0;
        for (row_id const row : rows) {
            entry_id& cell = index[ids[row]];
            if (cell == no_entry) {
                cell = before + count;
                added[count++] = row;
            }
            ids[row] = cell;
        }
        return {ids, {added, count}};
    }

    /// New rows are stored together at the end. Until then they are compared where they stand, in the batch.
    outcome number_by_hash(std::span<column_view const> keys, selection rows, std::uint64_t const* hashes,
                           arena& scratch) {
        // Where nearly all rows are new, looking for them all first would be in vain.
        bool const looks_first = !seems_unique_;
        entry_id* const ids =
            looks_first ? find_hashed(keys, rows, hashes, scratch) : scratch.take<entry_id>(extent_of(rows));
        selection const open =
            looks_first ? rows_where(rows, scratch, [=](row_id row) { return ids[row] == no_entry; }) : rows;
        reserve(size() + open.size(), scratch);

        auto* const added = scratch.take<row_id>(open.size());
        column_views const stored = rows_.views();
        row_matcher const same(keys, keys, scratch);
        row_matcher const same_as_stored(keys, stored, scratch);
        auto const before = static_cast<entry_id>(size());
        entry_id count = 0;
        for (std::size_t i = 0; i < open.size(); ++i) {
            row_id const row = open[i];
            hashed_.prefetch(hashes[open[std::min(i + rows_ahead, open.size() - 1)]]);
            ids[row] = hashed_.find_or_add(hashes[row], before + count, [&](entry_id id) {
                return id >= before ? same(row, added[id - before]) : !looks_first && same_as_stored(row, id);
            });
            added[count] = row;
            count += ids[row] == before + count ? 1U : 0U;
        }
        seems_unique_ = 8 * std::size_t{count} > 7 * rows.size();
        return {ids, {added, count}};
    }

    /// The first entry with a row's hash is nearly always its match, so all of those are checked together, a column
    /// at a time. Each loop is short, which lets its cache misses overlap.
    entry_id* find_hashed(std::span<column_view const> keys, selection rows, std::uint64_t const* hashes,
                          arena& scratch) const {
        auto* const ids = scratch.take<entry_id>(extent_of(rows));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            hashed_.prefetch(hashes[rows[std::min(i + rows_ahead, rows.size() - 1)]]);
            ids[rows[i]] = hashed_.find(hashes[rows[i]], [](entry_id /*any*/) { return true; });
        }
        selection const likely = rows_where(rows, scratch, [=](row_id row) { return ids[row] != no_entry; });
        if (likely.empty()) {
            return ids;
        }
        column_views const stored = rows_.views();
        selection confirmed = likely;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            confirmed = rows_same_as(keys[i], stored[i], ids, confirmed, scratch);
        }
        row_matcher const same(keys, stored, scratch);
        for (row_id const row : rows_without(likely, confirmed, scratch)) {
            ids[row] = hashed_.find(hashes[row], [&](entry_id id) { return same(row, id); });
        }
        return ids;
    }

    row_store rows_;
    std::size_t expected_ = 0;
    bool ascends_ = false;
    hash_index hashed_;
    std::optional<direct_index> direct_;
    bool may_be_direct_ = true;
    int widenings_left_ = 12;    ///< For batches whose ranges differ from those before them.
    bool seems_unique_ = false;  ///< Nearly all rows of the last batch were new.
};

}  // namespace relalg::detail
