#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/slot_table.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace relalg::detail {

/// A loop that reads a large table at random starts each load this many rows early.
inline constexpr std::size_t prefetch_distance = 24;

/// Finds entries by their integer keys. Keys that lie close together index an array of entries. Others are hashed into
/// it, and a cell holds more of the hash in the bits that its entry leaves free. At four bytes a cell, much of a large
/// table stays in the cache.
class integer_index {
public:
    /// The most keys that `guess_each` takes.
    static constexpr std::size_t most_at_once = 256;

    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] std::int64_t key_of(entry_id entry) const { return keys_[entry]; }

    /// Adds an entry, which is not found until it has been `enter`ed.
    void append(std::int64_t key) {
        keys_.push_back(key);
        lowest_ = key < lowest_ ? key : lowest_;
        highest_ = key > highest_ ? key : highest_;
    }

    /// Adds an entry that will never be entered.
    void skip() { keys_.push_back(0); }

    /// Empties the index, and sizes it for all the entries. `spare` also leaves room for keys that lie up to half the
    /// present range outside it. There must be a key.
    [[gnu::noinline]] void make_room(bool spare) {
        std::uint64_t const extent = static_cast<std::uint64_t>(highest_) - static_cast<std::uint64_t>(lowest_);
        is_hashed_ = extent >= free_cells + most_cells_a_key * size() || extent >= no_entry / 2;
        std::uint64_t const margin = spare ? extent / 2 : 0;
        origin_ = static_cast<std::uint64_t>(lowest_) - margin;
        std::size_t const cells = is_hashed_ ? hashed_cells(size()) : static_cast<std::size_t>(extent + 2 * margin + 2);
        cells_ = buffer<entry_id>(cells, no_entry);
        last_cell_ = static_cast<std::uint32_t>(cells - 1);
    }

    [[nodiscard]] bool has_room_for(entry_id entry) const {
        return is_hashed_ ? is_roomy(cells_.size(), std::size_t{entry} + 1) : direct_cell(keys_[entry]) < last_cell_;
    }

    /// Makes `entry` the one that its key finds. Returns the one that it displaces, or `no_entry`.
    entry_id enter(entry_id entry) {
        std::int64_t const key = keys_[entry];
        if (!is_hashed_) {
            return std::exchange(cells_[direct_cell(key)], entry);
        }
        return entry_in(std::exchange(cells_[hashed_cell(key)], (hash_of(key) & ~last_cell_) | entry));
    }

    [[nodiscard]] entry_id find(std::int64_t key) const {
        return is_hashed_ ? entry_in(cells_[hashed_cell(key)]) : cells_[direct_cell(key)];
    }

    /// `find` for many keys, except that where it `may_err` it gives, now and then, the entry of another key. The
    /// caller checks that against whichever copy of the key it is about to read anyway, and so saves a cache miss.
    /// Returns whether every key was certainly found.
    [[gnu::noinline]] bool guess_each(std::span<std::int64_t const> keys, entry_id* __restrict found) const {
        if (is_hashed_) {
            guess_by_hash(keys, found);
            return false;
        }
        entry_id bits = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            found[i] = cells_[direct_cell(keys[i])];
            bits |= found[i];
        }
        return bits != no_entry;  // Only `no_entry` has the highest bit.
    }

    [[nodiscard]] bool may_err() const { return is_hashed_; }

private:
    static constexpr std::size_t free_cells = 32 * std::size_t{1024};
    static constexpr std::size_t most_cells_a_key = 8;
    static constexpr std::size_t cached_cells = 512 * std::size_t{1024} / sizeof(entry_id);

    /// A collision costs another round, so a table that fits in the cache anyway is kept sparse.
    static bool is_roomy(std::size_t cells, std::size_t keys) { return cells >= keys * (cells < cached_cells ? 8 : 2); }

    static std::size_t hashed_cells(std::size_t keys) {
        std::size_t cells = 64;
        while (!is_roomy(cells, keys)) {
            cells *= 2;
        }
        return cells;
    }

    /// The last cell is kept empty, and stands for all that is out of range.
    [[nodiscard]] std::size_t direct_cell(std::int64_t key) const {
        std::uint64_t const offset = static_cast<std::uint64_t>(key) - origin_;
        return offset < last_cell_ ? static_cast<std::size_t>(offset) : last_cell_;
    }

    static std::uint32_t hash_of(std::int64_t key) {
        return static_cast<std::uint32_t>(mix(hash_seed, hash_word(key)));
    }

    [[nodiscard]] entry_id entry_in(entry_id cell) const {
        return (cell & last_cell_) | (no_entry * static_cast<entry_id>(cell == no_entry));
    }

    [[nodiscard]] bool has_other_hash(entry_id cell, std::uint32_t hash) const { return (cell ^ hash) > last_cell_; }

    /// The key's cell, or else the free one that ends the search.
    [[nodiscard]] std::size_t hashed_cell(std::int64_t key) const {
        std::uint32_t const hash = hash_of(key);
        std::uint32_t at = hash & last_cell_;
        while (cells_[at] != no_entry && (has_other_hash(cells_[at], hash) || keys_[entry_in(cells_[at])] != key)) {
            at = (at + 1) & last_cell_;
        }
        return at;
    }

    /// Each round takes every open search one step. No branch depends on a key, so none is mispredicted, and the cache
    /// misses overlap.
    void guess_by_hash(std::span<std::int64_t const> keys, entry_id* __restrict found) const {
        std::uint32_t open[most_at_once];
        std::size_t count = 0;
        auto const try_cell = [&](std::uint32_t i, std::uint32_t step) {
            std::uint32_t const hash = hash_of(keys[i]);
            entry_id const cell = cells_[(hash + step) & last_cell_];
            found[i] = entry_in(cell);
            open[count] = i;
            count += static_cast<std::size_t>(cell != no_entry) & static_cast<std::size_t>(has_other_hash(cell, hash));
        };
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            if (last_cell_ >= cached_cells && i + prefetch_distance < keys.size()) {
                __builtin_prefetch(&cells_[hash_of(keys[i + prefetch_distance]) & last_cell_]);
            }
            try_cell(i, 0);
        }
        for (std::uint32_t step = 1; count > 0; ++step) {
            for (std::uint32_t const i : std::span(open, std::exchange(count, 0))) {
                try_cell(i, step);
            }
        }
    }

    buffer<std::int64_t> keys_;
    std::int64_t lowest_ = INT64_MAX;
    std::int64_t highest_ = INT64_MIN;
    buffer<entry_id> cells_{1, no_entry};
    std::uint32_t last_cell_ = 0;
    std::uint64_t origin_ = 0;  ///< The key of the first cell, where keys are not hashed.
    bool is_hashed_ = false;
};

/// Numbers distinct integers from 0, in the order in which they first come.
class integer_numbering {
public:
    [[nodiscard]] std::size_t size() const { return index_.size(); }

    /// Takes at most `integer_index::most_at_once` keys.
    [[gnu::noinline]] void number_each(std::span<std::int64_t const> keys, entry_id* numbers) {
        if (index_.guess_each(keys, numbers)) {
            return;
        }
        bool const may_err = index_.may_err();
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (numbers[i] == no_entry || (may_err && index_.key_of(numbers[i]) != keys[i])) {
                numbers[i] = number(keys[i]);
            }
        }
    }

private:
    [[gnu::noinline]] entry_id number(std::int64_t key) {
        if (entry_id const known = index_.find(key); known != no_entry) {
            return known;
        }
        entry_id const added = entry_at(size());
        index_.append(key);
        entry_id entered = added;
        if (!index_.has_room_for(added)) {
            index_.make_room(true);
            entered = 0;
        }
        for (; entered <= added; ++entered) {
            index_.enter(entered);
        }
        return added;
    }

    integer_index index_;
};

}  // namespace relalg::detail
