#pragma once

#include <relalg/value/error.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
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

/// Finds entries that its owner stores, by their hash. It holds no keys, so it serves rows and columns alike.
class hash_index {
public:
    /// The entry with this hash that `matches`, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id find(std::uint64_t hash, Matches matches) const {
        auto const found = slots_.find(wanted<Matches>{fingerprint_of(hash), &matches});
        return found == slots_.end() ? no_entry : found->entry;
    }

    /// Adds an entry that is not there yet. It does not throw where there is room for it.
    [[gnu::noinline]] void add(std::uint64_t hash, entry_id entry) { slots_.insert({fingerprint_of(hash), entry}); }

    /// Puts `entry` in the place of the one that `matches`, or adds it. Returns the one displaced, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    entry_id exchange(std::uint64_t hash, entry_id entry, Matches matches) {
        auto const found = slots_.find(wanted<Matches>{fingerprint_of(hash), &matches});
        if (found != slots_.end()) {
            return std::exchange(found->entry, entry);
        }
        add(hash, entry);
        return no_entry;
    }

    void reserve(std::size_t entries) {
        if (entries > slots_.max_load()) {  // Boost's own `reserve` may shrink the table.
            slots_.reserve(entries);
        }
    }

private:
    struct slot {
        std::uint32_t fingerprint;
        mutable entry_id entry;  ///< It has no part in the hash, so it may change in place.
    };

    template <class Matches>
    struct wanted {
        std::uint32_t fingerprint;
        Matches* matches;
    };

    /// Boost takes the position from the high bits and a tag from the low ones.
    struct spread {
        using is_transparent = void;
        using is_avalanching = void;

        std::size_t operator()(auto const& key) const noexcept { return key.fingerprint * 0x1'0000'0001U; }
    };

    struct same_entry {
        using is_transparent = void;

        bool operator()(slot a, slot b) const noexcept { return a.entry == b.entry; }

        template <class Matches>
        bool operator()(wanted<Matches> key, slot stored) const {
            return key.fingerprint == stored.fingerprint && (*key.matches)(stored.entry);
        }
    };

    static std::uint32_t fingerprint_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash); }

    boost::unordered_flat_set<slot, spread, same_entry> slots_;
};

}  // namespace relalg::detail
