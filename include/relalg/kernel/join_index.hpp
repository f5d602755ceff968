#pragma once

#include <relalg/kernel/hash_index.hpp>
#include <relalg/kernel/slot_table.hpp>
#include <relalg/value/hash.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Chains the rows of a join's build side that share a key, in the order in which they were stored.
/// An index adds rows last to first, each taking the head of its chain from a later one.
class row_chains {
public:
    /// The next row with the same key, or `no_entry`.
    [[nodiscard]] entry_id next(entry_id row) const { return next_.empty() ? no_entry : next_[row]; }

protected:
    void link(entry_id row, entry_id later, std::size_t rows) {
        if (later != no_entry) {
            if (next_.empty()) {
                next_ = std::vector<entry_id>(rows, no_entry);
            }
            next_[row] = later;
        }
    }

private:
    std::vector<entry_id> next_;  ///< Empty while no key repeats.
};

/// Finds a build side's rows by a key of any kind.
class join_index : public row_chains {
public:
    /// `has_key` is false for a row that joins nothing.
    template <std::predicate<entry_id> HasKey, std::invocable<entry_id> Hash, std::predicate<entry_id, entry_id> Same>
    void build(std::size_t rows, HasKey has_key, Hash hash_of, Same same_key) {
        for (entry_id row = entry_at(rows); row-- > 0;) {
            if (has_key(row)) {
                auto const matches = [&](entry_id other) { return same_key(row, other); };
                link(row, heads_.exchange(hash_of(row), row, matches), rows);
            }
        }
    }

    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id first(std::uint64_t hash, Matches matches) const {
        return heads_.find(hash, matches);
    }

private:
    hash_index heads_;
};

/// A row with its key.
struct integer_slot {
    std::int64_t key = 0;
    entry_id entry = no_entry;

    [[nodiscard]] std::size_t hash() const { return mix(hash_seed, hash_word(key)); }
    [[nodiscard]] bool operator()(integer_slot const& other) const { return key == other.key; }
};

/// Finds a build side's rows by one integer. Keys that lie close together index an array, and need no hash at all.
/// Others stand beside their rows, which saves a probe one cache miss.
class integer_join_index : public row_chains {
public:
    /// `keyed` are those of the `rows` that have a key, in order.
    [[gnu::noinline]] void build(std::span<integer_slot const> keyed, std::size_t rows) {
        std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
        std::int64_t highest = std::numeric_limits<std::int64_t>::min();
        for (integer_slot const& row : keyed) {
            lowest = std::min(lowest, row.key);
            highest = std::max(highest, row.key);
        }
        lowest_ = static_cast<std::uint64_t>(lowest);
        constexpr std::size_t most_slots_a_row = 16;
        if (offset_of(highest) < (keyed.size() + 16) * most_slots_a_row) {
            direct_ = std::vector<entry_id>(offset_of(highest) + 1, no_entry);
        } else {
            sparse_.reserve(keyed.size());
        }
        for (std::size_t i = keyed.size(); i-- > 0;) {
            integer_slot const row = keyed[i];
            link(row.entry,
                 direct_.empty() ? sparse_.exchange(row, row) : std::exchange(direct_[offset_of(row.key)], row.entry),
                 rows);
        }
    }

    [[nodiscard]] entry_id first(std::int64_t key) const {
        if (offset_of(key) < direct_.size()) {
            return direct_[offset_of(key)];
        }
        integer_slot const wanted{key};
        return sparse_.find(wanted.hash(), wanted);
    }

private:
    [[nodiscard]] std::uint64_t offset_of(std::int64_t key) const { return static_cast<std::uint64_t>(key) - lowest_; }

    std::vector<entry_id> direct_;
    std::uint64_t lowest_ = 0;
    slot_table<integer_slot> sparse_;
};

}  // namespace relalg::detail
