#pragma once

#include <relalg/kernel/slot_table.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace relalg::detail {

/// Finds entries that its owner stores, by their hash. It holds no keys, so it serves rows and columns alike.
class hash_index {
public:
    /// The entry with this hash that `matches`, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id find(std::uint64_t hash, Matches matches) const {
        return slots_.find(fingerprint_of(hash), slot_test(hash, matches));
    }

    /// Adds an entry that is not there yet. It does not throw where there is room for it.
    [[gnu::noinline]] void add(std::uint64_t hash, entry_id entry) {
        slots_.exchange({fingerprint_of(hash), entry}, slot_table<slot>::never);
    }

    /// The entry that `matches`, or else `entry`, which is added. There must be room for it.
    template <std::predicate<entry_id> Matches>
    entry_id find_or_add(std::uint64_t hash, entry_id entry, Matches matches) {
        return slots_.find_or_add({fingerprint_of(hash), entry}, slot_test(hash, matches));
    }

    /// Puts `entry` in the place of the one that `matches`, or adds it. Returns the one displaced, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    entry_id exchange(std::uint64_t hash, entry_id entry, Matches matches) {
        return slots_.exchange({fingerprint_of(hash), entry}, slot_test(hash, matches));
    }

    // Neither of these throws, or needs more of the hash than its low 32 bits.
    void replace(std::uint64_t hash, entry_id entry, entry_id by) { slots_.replace(fingerprint_of(hash), entry, by); }
    void erase(std::uint64_t hash, entry_id entry) { slots_.erase(fingerprint_of(hash), entry); }

    void forget_from(entry_id first) { slots_.forget_from(first); }
    void reserve(std::size_t entries) { slots_.reserve(entries); }
    void reserve_more(std::size_t entries) { slots_.reserve_more(entries); }
    void prefetch(std::uint64_t hash) const { slots_.prefetch(fingerprint_of(hash)); }
    [[nodiscard]] std::size_t bytes() const { return slots_.bytes(); }
    [[nodiscard]] std::size_t bytes_to_reserve(std::size_t entries) const { return slots_.bytes_to_reserve(entries); }

private:
    struct slot {
        std::uint32_t fingerprint = 0;
        entry_id entry = no_entry;

        [[nodiscard]] std::size_t hash() const { return fingerprint; }
    };

    static std::uint32_t fingerprint_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash); }

    template <class Matches>
    static auto slot_test(std::uint64_t hash, Matches& matches) {
        return [fingerprint = fingerprint_of(hash), &matches](slot const& stored) {
            return stored.fingerprint == fingerprint && matches(stored.entry);
        };
    }

    slot_table<slot> slots_;
};

}  // namespace relalg::detail
