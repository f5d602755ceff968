#pragma once

#include <relalg/engine/batch.hpp>
#include <relalg/engine/row_store.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// Hashing and comparing rows that are spread over columns. Types are looked at once for each column, not for each row.
namespace relalg::detail {

/// Calls `visit` with values of two physical types that can be compared.
template <class Visit>
decltype(auto) with_physical_pair(data_type a, data_type b, Visit&& visit) {
    if (a == data_type::integer && b == data_type::real) {
        return visit(std::int64_t{}, double{});
    }
    if (a == data_type::real && b == data_type::integer) {
        return visit(double{}, std::int64_t{});
    }
    return with_physical(a, [&]<class T>(T value) { return visit(value, value); });
}

/// The hash of each selected row, at its position.
inline std::uint64_t const* hash_rows(std::span<column_view const> keys, selection rows, arena& scratch) {
    auto* const hashes = scratch.take_filled(extent_of(rows), hash_seed);
    for (column_view const& key : keys) {
        with_physical(key.type, [&]<class T>(T) {
            for (row_id const row : rows) {
                hashes[row] = mix(hashes[row], detail::hash_word(cell_of<T>(key, row)));
            }
        });
    }
    return hashes;
}

template <class A, class B>
bool same_cells(column_view const& a, row_id in_a, column_view const& b, row_id in_b) {
    return detail::same(cell_of<A>(a, in_a), cell_of<B>(b, in_b));
}

/// Tells whether a row of some columns is the same as a row of others. It follows both spans as they change.
class row_matcher {
public:
    row_matcher(std::span<column_view const> a, std::span<column_view const> b, arena& scratch)
        : a_(a), b_(b), tests_(scratch.take<test>(a.size())) {
        for (std::size_t i = 0; i < a.size(); ++i) {
            tests_[i] = with_physical_pair(a[i].type, b[i].type,
                                           []<class A, class B>(A, B) -> test { return same_cells<A, B>; });
        }
    }

    bool operator()(row_id in_a, row_id in_b) const {
        for (std::size_t i = 0; i < a_.size(); ++i) {
            if (!tests_[i](a_[i], in_a, b_[i], in_b)) {
                return false;
            }
        }
        return true;
    }

private:
    using test = bool (*)(column_view const&, row_id, column_view const&, row_id);

    std::span<column_view const> a_;
    std::span<column_view const> b_;
    test* tests_;
};

/// Numbers distinct rows from 0, in the order in which they first come.
class row_set {
public:
    explicit row_set(std::span<data_type const> types) : rows_(types) {}

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] row_store const& rows() const { return rows_; }
    [[nodiscard]] std::size_t bytes() const { return rows_.bytes() + size() * 24; }

    /// The number of each selected row, at its position; `no_entry` for one that is not here.
    entry_id const* find(std::span<column_view const> keys, selection rows, arena& scratch) const {
        auto* const ids = scratch.take<entry_id>(extent_of(rows));
        std::uint64_t const* const hashes = hash_rows(keys, rows, scratch);
        column_views const stored = rows_.views();
        row_matcher const same(keys, stored, scratch);
        for (row_id const row : rows) {
            ids[row] = index_.find(hashes[row], [&](entry_id id) { return same(row, id); });
        }
        return ids;
    }

    struct outcome {
        entry_id const* ids;  ///< At the rows' positions.
        selection added;      ///< The rows that were the first of their kind.
    };

    /// New rows are stored together at the end. Until then they are compared where they stand, in the batch.
    outcome insert(std::span<column_view const> keys, selection rows, arena& scratch) {
        auto* const ids = scratch.take<entry_id>(extent_of(rows));
        auto* const added = scratch.take<row_id>(rows.size());
        std::uint64_t const* const hashes = hash_rows(keys, rows, scratch);
        column_views const stored = rows_.views();
        row_matcher const same_as_stored(keys, stored, scratch);
        row_matcher const same_in_batch(keys, keys, scratch);
        std::size_t const before = size();
        std::size_t count = 0;
        for (row_id const row : rows) {
            ids[row] = index_.find(hashes[row], [&](entry_id id) {
                return id < before ? same_as_stored(row, id) : same_in_batch(row, added[id - before]);
            });
            if (ids[row] == no_entry) {
                ids[row] = entry_at(before + count);
                added[count++] = row;
                index_.add(hashes[row], ids[row]);
            }
        }
        rows_.append(keys, {added, count});
        return {ids, {added, count}};
    }

private:
    row_store rows_;
    hash_index index_;
};

}  // namespace relalg::detail
