#pragma once

#include <relalg/kernel/hash_index.hpp>
#include <relalg/kernel/slab.hpp>
#include <relalg/keyed/staged_rows.hpp>
#include <relalg/maintain/owned_record.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

/// How many copies of a row there are, or come. Those that go are negative.
using weight = std::int64_t;

/// A row's copies without the change that is under way, and with it.
struct copies {
    weight before = 0;
    weight after = 0;
};

inline void check_copies(weight left) {
    if (left < 0) {
        fail(error_kind::value, "a maintained query takes back a row that it never gave; its functions must give the "
                                "same result for the same row");
    }
}

/// A bag that changes in two phases. An entry that a change has touched stays, even with no copies, until the change is
/// settled. Settling runs no user's code. Rows are hashed by their values at `Hashed`.
template <class Record, class Hashed = all_positions<Record>, class Stored = owned<Record>>
class weighted_rows {
public:
    struct entry : copies {
        Stored row;
        std::uint32_t hash;
        bool is_touched = false;
    };

    [[nodiscard]] entry const& operator[](entry_id id) const { return entries_[id]; }
    [[nodiscard]] slab<entry> const& entries() const { return entries_; }
    [[nodiscard]] std::span<entry_id const> touched() const { return touched_; }

    /// An entry whose hashed values are `values`, and which `matches`; or `no_entry`.
    template <class Values>
    [[nodiscard]] entry_id find(Values const& values, auto const& matches) const {
        return index_.find(detail::hash_what_can_be(values, all_positions<Values>{}),
                           [&](entry_id id) { return matches(entries_[id]); });
    }

    /// `wanted` may be another kind of record, whose values hash alike.
    [[nodiscard]] entry_id find(auto const& wanted) const {
        return find_hashed(wanted, detail::hash_what_can_be(wanted, Hashed{}));
    }

    struct outcome {
        entry_id id;
        bool is_new;
    };

    outcome add(auto const& record, weight change) {
        std::uint64_t const hash = detail::hash_what_can_be(record, Hashed{});
        return add_to(find_hashed(record, hash), record, change, hash);
    }

    /// For a caller that has looked for the row's entry itself. Where there is none, it gets one with this hash.
    outcome add_to(entry_id found, auto const& record, weight change, std::uint64_t hash) {
        outcome added{found, found == no_entry};
        if (added.is_new) {
            if (!detail::same_records(record, record)) {
                fail(error_kind::value,
                     "a maintained row has a value that does not equal itself, and so could never be found again");
            }
            index_.reserve(entries_.size() + 1);
            touched_.reserve(touched_.size() == touched_.capacity() ? 2 * touched_.size() + 1 : 0);
            added.id = entries_.insert({{}, Stored(record), static_cast<std::uint32_t>(hash)});
            index_.add(hash, added.id);
        }
        touch(added.id);
        check_copies(entries_[added.id].after += change);
        return added;
    }

    void touch(entry_id id) {
        if (!entries_[id].is_touched) {
            touched_.push_back(id);
            entries_[id].is_touched = true;
        }
    }

    /// Calls `erasing(id)` before each entry goes.
    void settle(bool keeps, auto const& erasing) noexcept {
        for (entry_id const id : touched_) {
            entry& each = entries_[id];
            each.before = each.after = keeps ? each.after : each.before;
            each.is_touched = false;
            if (each.after == 0) {
                erasing(id);
                index_.erase(each.hash, id);
                entries_.erase(id);
            }
        }
        detail::clear_for_reuse(touched_);
    }

    void settle(bool keeps) noexcept {
        settle(keeps, [](entry_id /*erased*/) {});
    }

private:
    [[nodiscard]] entry_id find_hashed(auto const& wanted, std::uint64_t hash) const {
        return index_.find(hash, [&](entry_id id) { return detail::same_records(entries_[id].row.get(), wanted); });
    }

    slab<entry> entries_;
    hash_index index_;
    std::vector<entry_id> touched_;
};

}  // namespace relalg::detail
