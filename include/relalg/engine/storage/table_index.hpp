#pragma once

#include <relalg/engine/storage/keys.hpp>
#include <relalg/engine/storage/row_store.hpp>
#include <relalg/kernel/btree.hpp>
#include <relalg/value/abbreviation.hpp>
#include <relalg/value/function_ref.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace relalg::detail {

using position_list = std::vector<std::size_t>;

/// Values for the first columns of an index: those of `columns` at `row`. Each has its column's physical type, unless
/// one is an integer and the other a double.
struct index_key {
    std::span<column_view const> columns;
    row_id row = 0;
};

struct key_bound {
    index_key key;
    bool is_inclusive = true;
};

/// The rows that an index's labels stand for. A staged label is a row of `staged`.
struct labelled_rows {
    row_store const& stored;
    row_store const* staged = nullptr;

    [[nodiscard]] row_store const& holding(entry_id label) const { return is_staged(label) ? *staged : stored; }
};

inline column_views views_at(row_store const& rows, position_list const& positions) {
    column_views columns;
    columns.reserve(positions.size());
    for (std::size_t const position : positions) {
        columns.push_back(rows[position].view());
    }
    return columns;
}

/// A sorted index on some columns of a table, with NULL first. Only the first column is abbreviated.
class table_index {
    using tree = btree<1>;

public:
    table_index(row_store const& rows, position_list positions) : positions_(std::move(positions)) {
        column_views const columns = views_at(rows, positions_);
        for (row_id row = 0; row < rows.size(); ++row) {
            insert({rows}, row, {columns, row});
        }
    }

    [[nodiscard]] position_list const& positions() const { return positions_; }

    void insert(labelled_rows const& rows, entry_id label, index_key key) {
        probe const added(*this, rows, key);
        tree_.insert({added.word()}, label,
                     [&](tree::words const& words, entry_id other) { return added.position_of(words, other) <= 0; });
    }

    void make_room_for(entry_id label) { tree_.make_room_for(label); }
    void erase(entry_id label) noexcept { tree_.erase(label); }
    void relabel(entry_id from, entry_id to) noexcept { tree_.relabel(from, to); }

    /// Calls `visit(label)` until that returns false, and returns false if it did.
    bool for_each_between(labelled_rows const& rows, key_bound low, key_bound high,
                          function_ref<bool(entry_id)> visit) const {
        probe const from(*this, rows, low.key);
        probe const to(*this, rows, high.key);
        tree::position at = tree_.first_not([&](tree::words const& words, entry_id label) {
            return from.position_of(words, label) < (low.is_inclusive ? 0 : 1);
        });
        for (; at && to.position_of(at.key(), at.label()) < (high.is_inclusive ? 1 : 0); at = at.next()) {
            if (!visit(at.label())) {
                return false;
            }
        }
        return true;
    }

    bool for_each_with(labelled_rows const& rows, index_key key, function_ref<bool(entry_id)> visit) const {
        return for_each_between(rows, {key}, {key}, visit);
    }

private:
    class probe {
    public:
        probe(table_index const& index, labelled_rows const& rows, index_key key)
            : positions_(index.positions_), rows_(rows), key_(key) {
            if (!key.columns.empty()
                && physical_type_of(key.columns[0].type) == physical_type_of(rows.stored[positions_[0]].type())) {
                first_ = with_physical(key.columns[0].type, [&]<class T>(T) {
                    return detail::abbreviate<std::optional<T>>(cell_of<T>(key.columns[0], key.row), {});
                });
            }
        }

        [[nodiscard]] std::uint64_t word() const { return first_.value_or(abbreviation()).word; }

        /// Negative where an entry sorts before the key, zero for a tie, else positive.
        [[nodiscard]] int position_of(tree::words const& words, entry_id label) const {
            if (first_ && words[0] != first_->word) {
                return words[0] < first_->word ? -1 : 1;
            }
            std::size_t const tied = first_ && first_->is_exact ? 1 : 0;
            return tied == key_.columns.size() ? 0 : position_by_rows(label, tied);
        }

    private:
        [[nodiscard, gnu::noinline]] int position_by_rows(entry_id label, std::size_t first) const {
            int found = 0;
            for (std::size_t i = first; found == 0 && i < key_.columns.size(); ++i) {
                column_view const own = rows_.holding(label)[positions_[i]].view();
                found = with_physical_pair(own.type, key_.columns[i].type, [&]<class A, class B>(A, B) {
                    return detail::sort_position(cell_of<A>(own, label & ~staged_bit),
                                                 cell_of<B>(key_.columns[i], key_.row), {});
                });
            }
            return found;
        }

        position_list const& positions_;
        labelled_rows const& rows_;
        index_key key_;
        std::optional<abbreviation> first_;
    };

    position_list positions_;
    tree tree_;
};

}  // namespace relalg::detail
