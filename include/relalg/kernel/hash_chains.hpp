#pragma once

#include <relalg/kernel/hash_index.hpp>
#include <relalg/kernel/label_array.hpp>

#include <concepts>
#include <cstdint>
#include <utility>

namespace relalg::detail {

/// A hash index on a key that may repeat. The labels of a key form a doubly linked chain, so erasing one takes constant
/// time however many share its key.
class hash_chains {
public:
    /// The first label whose key `matches`, or `no_entry`.
    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id first(std::uint64_t hash, Matches matches) const {
        return heads_.find(hash, matches);
    }

    [[nodiscard]] entry_id next(entry_id label) const { return links_[label].next; }

    void prefetch(entry_id label) const { links_.prefetch(label); }
    void make_room_for(entry_id label) { links_.make_room_for(label); }

    void make_room_for_keys(std::size_t count) { heads_.reserve_more(count); }

    /// `matches` says whether another label has the same key. Where there is room, only it can throw.
    template <std::predicate<entry_id> Matches>
    void insert(entry_id label, std::uint64_t hash, Matches matches) {
        make_room_for(label);
        entry_id const later = heads_.exchange(hash, label, matches);
        links_[label] = {no_entry, later, static_cast<std::uint32_t>(hash)};
        if (later != no_entry) {
            links_[later].previous = label;
        }
    }

    /// Does nothing for a label that is not here.
    void erase(entry_id label) noexcept {
        if (contains(label)) {
            link const gone = std::exchange(links_[label], link());
            point_neighbours(label, gone, gone.next, gone.previous);
        }
    }

    /// Likewise. There must be room for `to`.
    void relabel(entry_id from, entry_id to) noexcept {
        if (contains(from)) {
            links_[to] = std::exchange(links_[from], link());
            point_neighbours(from, links_[to], to, to);
        }
    }

private:
    static constexpr entry_id absent = no_entry - 1;

    struct link {
        entry_id previous = absent;
        entry_id next = no_entry;
        std::uint32_t hash = 0;
    };

    [[nodiscard]] bool contains(entry_id label) const {
        return links_.has_room_for(label) && links_[label].previous != absent;
    }

    /// What pointed forwards to `label` points to `forwards`, and what pointed back to it, to `backwards`.
    void point_neighbours(entry_id label, link around, entry_id forwards, entry_id backwards) {
        if (around.next != no_entry) {
            links_[around.next].previous = backwards;
        }
        if (around.previous != no_entry) {
            links_[around.previous].next = forwards;
        } else if (forwards != no_entry) {
            heads_.replace(around.hash, label, forwards);
        } else {
            heads_.erase(around.hash, label);
        }
    }

    hash_index heads_;
    label_array<link> links_;
};

}  // namespace relalg::detail
