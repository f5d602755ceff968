#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/kernel/integer_index.hpp>
#include <relalg/kernel/slot_table.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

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
                next_.resize(rows, no_entry);
            }
            next_[row] = later;
        }
    }

private:
    buffer<entry_id> next_;  ///< Empty while no key repeats.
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

/// Finds a build side's rows by one integer. Rows are numbered as they are added.
class integer_join_index : public row_chains {
public:
    void add(std::int64_t key) { heads_.append(key); }

    /// Adds a row that joins nothing.
    void add_keyless() {
        keyless_.push_back(entry_at(heads_.size()));
        heads_.skip();
    }

    /// Follows the last row.
    [[gnu::noinline]] void build() {
        std::size_t keyless = keyless_.size();
        if (keyless == heads_.size()) {
            return;
        }
        heads_.make_room(false);
        for (entry_id row = entry_at(heads_.size()); row-- > 0;) {
            if (keyless > 0 && keyless_[keyless - 1] == row) {
                --keyless;
            } else {
                link(row, heads_.enter(row), heads_.size());
            }
        }
    }

    /// Finds the first row that has a key.
    [[nodiscard]] integer_index const& heads() const { return heads_; }

private:
    integer_index heads_;
    buffer<entry_id> keyless_;
};

}  // namespace relalg::detail
