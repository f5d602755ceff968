#pragma once

#include <relalg/value/error.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace relalg::detail {

/// The number of a row, group or key within one hash table.
using entry_id = std::uint32_t;

inline constexpr entry_id no_entry = static_cast<entry_id>(-1);

/// The id of the entry at `position`. Throws where a table would outgrow its ids.
inline entry_id entry_at(std::size_t position) {
    if (position >= no_entry / 2) {
        fail(error_kind::limit, "a hash table holds at most 2,147,483,647 rows");
    }
    return static_cast<entry_id>(position);
}

/// Finds entries that its owner stores, by their hash. It holds no keys, so it serves rows and columns alike.
class hash_index {
public:
    /// The entry with this hash that `matches`, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id find(std::uint64_t hash, Matches matches) const {
        return slots_.empty() ? no_entry : slots_[position_of(hash, matches)].entry;
    }

    /// Adds an entry that is not there yet. It does not throw where there is room for it.
    [[gnu::noinline]] void add(std::uint64_t hash, entry_id entry) {
        reserve(size_ + 1);
        place({fingerprint(hash), entry});
        ++size_;
    }

    /// Puts `entry` in the place of the one that `matches`, or adds it. Returns the one displaced, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    entry_id exchange(std::uint64_t hash, entry_id entry, Matches matches) {
        reserve(size_ + 1);
        entry_id const displaced = std::exchange(slots_[position_of(hash, matches)], {fingerprint(hash), entry}).entry;
        size_ += displaced == no_entry ? 1 : 0;
        return displaced;
    }

    void reserve(std::size_t entries) {
        if (slots_needed(entries) > slots_.size()) {
            grow(slots_needed(entries));
        }
    }

private:
    struct slot {
        std::uint32_t fingerprint = 0;
        entry_id entry = no_entry;
    };

    static std::uint32_t fingerprint(std::uint64_t hash) { return static_cast<std::uint32_t>(hash); }

    /// A collision costs a mispredicted branch, so a table that fits in the cache anyway is kept sparse.
    static std::size_t slots_needed(std::size_t entries) {
        constexpr std::size_t cached_slots = 4096;
        return std::max(entries * 2, std::min(entries * 8, cached_slots));
    }

    /// The slot of the match, or else the empty slot that ends the search.
    template <class Matches>
    [[nodiscard]] std::size_t position_of(std::uint64_t hash, Matches& matches) const {
        std::size_t const mask = slots_.size() - 1;
        for (std::size_t at = fingerprint(hash) & mask;; at = (at + 1) & mask) {
            slot const candidate = slots_[at];
            if (candidate.entry == no_entry
                || (candidate.fingerprint == fingerprint(hash) && matches(candidate.entry))) {
                return at;
            }
        }
    }

    void place(slot added) {
        auto never = [](entry_id) { return false; };
        slots_[position_of(added.fingerprint, never)] = added;
    }

    [[gnu::noinline]] void grow(std::size_t least) {
        std::size_t count = 16;
        while (count < least) {
            count *= 2;
        }
        for (slot const moved : std::exchange(slots_, std::vector<slot>(count))) {
            if (moved.entry != no_entry) {
                place(moved);
            }
        }
    }

    std::vector<slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace relalg::detail
