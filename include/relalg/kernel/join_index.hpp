#pragma once

#include <relalg/kernel/hash_index.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace relalg::detail {

/// Finds the rows of a join's build side that have a given key, in the order in which they were stored.
/// Each way to build it takes `has_key(row)`, which is false for a row that joins nothing.
class join_index {
public:
    template <std::predicate<entry_id> HasKey, std::invocable<entry_id> Hash, std::predicate<entry_id, entry_id> Same>
    void build_hashed(std::size_t rows, HasKey has_key, Hash hash_of, Same same_key) {
        link_rows(rows, has_key, [&](entry_id row) {
            return hashed_.exchange(hash_of(row), row, [&](entry_id other) { return same_key(row, other); });
        });
    }

    /// Indexes by the key itself, which needs no hash and no comparison. Refuses integers that are spread too thinly.
    template <std::predicate<entry_id> HasKey, std::invocable<entry_id> Key>
    bool build_direct(std::size_t rows, HasKey has_key, Key key_of) {
        std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
        std::int64_t highest = std::numeric_limits<std::int64_t>::min();
        for (entry_id row = 0; row < entry_at(rows); ++row) {
            if (has_key(row)) {
                lowest = std::min<std::int64_t>(lowest, key_of(row));
                highest = std::max<std::int64_t>(highest, key_of(row));
            }
        }
        lowest_ = static_cast<std::uint64_t>(lowest);
        constexpr std::size_t most_slots_a_row = 16;
        if (lowest > highest || offset_of(highest) >= (rows + 16) * most_slots_a_row) {
            return false;
        }
        direct_.assign(offset_of(highest) + 1, no_entry);
        link_rows(rows, has_key, [&](entry_id row) { return std::exchange(direct_[offset_of(key_of(row))], row); });
        return true;
    }

    /// For integers that `build_direct` refuses. Each stands beside its row, which saves a probe one cache miss.
    template <std::predicate<entry_id> HasKey, std::invocable<entry_id> Key>
    void build_sparse(std::size_t rows, HasKey has_key, Key key_of) {
        sparse_.reserve(rows);
        link_rows(rows, has_key, [&](entry_id row) {
            return std::exchange(sparse_.try_emplace(key_of(row), no_entry).first->second, row);
        });
    }

    [[nodiscard]] entry_id first_sparse(std::int64_t key) const {
        auto const found = sparse_.find(key);
        return found == sparse_.end() ? no_entry : found->second;
    }

    [[nodiscard]] bool is_direct() const { return !direct_.empty(); }

    [[nodiscard]] entry_id first_direct(std::int64_t key) const {
        return offset_of(key) < direct_.size() ? direct_[offset_of(key)] : no_entry;
    }

    template <std::predicate<entry_id> Matches>
    [[nodiscard]] entry_id first_hashed(std::uint64_t hash, Matches matches) const {
        return hashed_.find(hash, matches);
    }

    /// The next row with the same key, or `no_entry`.
    [[nodiscard]] entry_id next(entry_id row) const { return next_.empty() ? no_entry : next_[row]; }

    [[nodiscard]] bool keys_are_unique() const { return next_.empty(); }

private:
    [[nodiscard]] std::uint64_t offset_of(std::int64_t key) const { return static_cast<std::uint64_t>(key) - lowest_; }

    /// Goes backwards, so that each row takes the head of its chain from a later one.
    template <class HasKey, class MakeHead>
    void link_rows(std::size_t rows, HasKey& has_key, MakeHead make_head) {
        for (entry_id row = entry_at(rows); row-- > 0;) {
            entry_id const later = has_key(row) ? make_head(row) : no_entry;
            if (later != no_entry) {
                next_.resize(rows, no_entry);
                next_[row] = later;
            }
        }
    }

    hash_index hashed_;
    boost::unordered_flat_map<std::int64_t, entry_id> sparse_;
    std::vector<entry_id> direct_;
    std::uint64_t lowest_ = 0;
    std::vector<entry_id> next_;  ///< Empty while no key repeats.
};

}  // namespace relalg::detail
