#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/value/error.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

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

/// Open addressing with linear probing. A Slot has an `entry`, which is `no_entry` while it is free, and a `hash()`.
template <class Slot>
class slot_table {
public:
    /// The entry of the slot with this hash that `matches`, or `no_entry`.
    template <std::predicate<Slot const&> Matches>
    [[nodiscard]] entry_id find(std::size_t hash, Matches matches) const {
        return slots_.empty() ? no_entry : slots_[position_of(hash, matches)].entry;
    }

    /// Puts `added` in the place of the slot that `matches`, or in a free one. Returns the entry that was there.
    /// It does not throw where there is room.
    template <std::predicate<Slot const&> Matches>
    entry_id exchange(Slot added, Matches matches) {
        reserve(size_ + 1);
        entry_id const displaced = std::exchange(slots_[position_of(added.hash(), matches)], added).entry;
        size_ += displaced == no_entry ? 1 : 0;
        return displaced;
    }

    /// The entry of the slot that `matches`, or else that of `added`, which takes a free one. There must be room.
    template <std::predicate<Slot const&> Matches>
    entry_id find_or_add(Slot added, Matches matches) {
        Slot& found = slots_[position_of(added.hash(), matches)];
        if (found.entry == no_entry) {
            found = added;
            ++size_;
        }
        return found.entry;
    }

    /// Gives the slot of `entry`, if it has one, to another entry. It does not throw.
    void replace(std::size_t hash, entry_id entry, entry_id by) {
        if (Slot* const found = slot_of(hash, entry)) {
            found->entry = by;
        }
    }

    /// Frees the slot of `entry`, if it has one. Later slots move back, so that no search passes a free one.
    void erase(std::size_t hash, entry_id entry) {
        Slot const* const found = slot_of(hash, entry);
        if (found == nullptr) {
            return;
        }
        auto gap = static_cast<std::size_t>(found - slots_.data());
        for (std::size_t at = (gap + 1) & mask_; slots_[at].entry != no_entry; at = (at + 1) & mask_) {
            if (((at - slots_[at].hash()) & mask_) >= ((at - gap) & mask_)) {
                slots_[std::exchange(gap, at)] = slots_[at];
            }
        }
        slots_[gap] = Slot();
        --size_;
    }

    /// Frees the slots of the entries from `first` on. It does not throw.
    void forget_from(entry_id first) {
        if (slots_.empty()) {
            return;
        }
        // No search passes a free slot. So, going round from one, each slot that stays moves back over those done.
        std::size_t const start = position_of(0, never);
        for (std::size_t at = (start + 1) & mask_; at != start; at = (at + 1) & mask_) {
            Slot const taken = std::exchange(slots_[at], Slot());
            if (taken.entry < first) {
                slots_[position_of(taken.hash(), never)] = taken;
            } else if (taken.entry != no_entry) {
                --size_;
            }
        }
    }

    /// Starts to load the slot at which a search for this hash begins.
    void prefetch(std::size_t hash) const { __builtin_prefetch(slots_.data() + (hash & mask_)); }

    [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

    /// What `reserve` would allocate.
    [[nodiscard]] std::size_t bytes_to_reserve(std::size_t entries) const {
        return slots_needed(entries) > slots_.size() ? std::bit_ceil(slots_needed(entries)) * sizeof(Slot) : 0;
    }

    void reserve(std::size_t entries) {
        if (slots_needed(entries) > slots_.size()) {
            grow(slots_needed(entries));
        }
    }

    void reserve_more(std::size_t entries) { reserve(size_ + entries); }

    static constexpr bool never(Slot const& /*slot*/) { return false; }

private:
    /// A collision costs a mispredicted branch, so a table that fits in the cache anyway is kept sparse.
    static std::size_t slots_needed(std::size_t entries) {
        constexpr std::size_t cached_slots = 256 * std::size_t{1024} / sizeof(Slot);
        return std::max(entries * 2, std::min(entries * 8, cached_slots));
    }

    /// The slot of the match, or else the free slot that ends the search.
    template <class Matches>
    [[nodiscard]] std::size_t position_of(std::size_t hash, Matches matches) const {
        std::size_t at = hash & mask_;
        while (slots_[at].entry != no_entry && !matches(slots_[at])) {
            at = (at + 1) & mask_;
        }
        return at;
    }

    Slot* slot_of(std::size_t hash, entry_id entry) {
        auto const matches = [entry](Slot const& slot) { return slot.entry == entry; };
        Slot* const found = slots_.empty() ? nullptr : &slots_[position_of(hash, matches)];
        return found != nullptr && found->entry == entry ? found : nullptr;
    }

    [[gnu::noinline]] void grow(std::size_t least) {
        std::size_t count = 16;
        while (count < least) {
            count *= 2;
        }
        buffer<Slot> old = std::exchange(slots_, buffer<Slot>(count, Slot()));
        mask_ = count - 1;
        // Whether a slot is taken cannot be predicted, so those that are move together first, without a branch.
        std::size_t taken = 0;
        for (Slot const each : old) {
            old[taken] = each;
            taken += each.entry != no_entry ? 1 : 0;
        }
        for (Slot const& moved : std::span(old).first(taken)) {
            slots_[position_of(moved.hash(), never)] = moved;
        }
    }

    buffer<Slot> slots_;
    std::size_t mask_ = 0;
    std::size_t size_ = 0;
};

}  // namespace relalg::detail
