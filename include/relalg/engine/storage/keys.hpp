#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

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

/// Mixes one more column into the hash of each selected row.
inline void add_to_hashes(column_view const key, selection rows, std::uint64_t* hashes) {
    auto const add = [=](auto word_at) {
        for (row_id const row : rows) {
            hashes[row] = mix(hashes[row], key.is_null(row) ? null_word : word_at(row));
        }
    };
    if (key.coded_by != nullptr) {
        add([=](row_id row) { return key.coded_by->word_of(key.data<text_code>()[row]); });
    } else {
        with_physical(key.type,
                      [&]<class T>(T) { add([=](row_id row) { return detail::hash_word(key.at<T>(row)); }); });
    }
}

/// The hash of each selected row, at its position.
inline std::uint64_t const* hash_rows(std::span<column_view const> keys, selection rows, arena& scratch) {
    auto* const hashes = filled_at(rows, hash_seed, scratch);
    for (column_view const& key : keys) {
        add_to_hashes(key, rows, hashes);
    }
    return hashes;
}

/// The rows that their hashes put in one of `count` parts. A table uses the low half of a hash, and this the high one.
inline selection rows_in_partition(std::size_t part, std::size_t count, std::uint64_t const* hashes, selection rows,
                                   arena& scratch) {
    return rows_where(rows, scratch, [=](row_id row) { return (hashes[row] >> 32U) * count >> 32U == part; });
}

template <class A, class B>
[[gnu::always_inline]] inline bool same_cells(column_view const& a, row_id in_a, column_view const& b, row_id in_b) {
    if (a.nulls == nullptr && b.nulls == nullptr) {
        return detail::same(a.at<A>(in_a), b.at<B>(in_b));
    }
    return detail::same(cell_of<A>(a, in_a), cell_of<B>(b, in_b));
}

/// The rows of `a` that are the same as the row `partners[row]` of `b`.
inline selection rows_same_as(column_view const& a, column_view const& b, row_id const* partners, selection rows,
                              arena& scratch) {
    auto const where_equal = [&]<class Stored>(Stored) {
        return rows_where(rows, scratch, [=, left = a.data<Stored>(), right = b.data<Stored>()](row_id row) {
            return left[row] == right[partners[row]];
        });
    };
    if (are_held_alike(a.type, b.type) && a.nulls == nullptr && b.nulls == nullptr && !a.is_constant()) {
        if (a.coded_by != nullptr && a.coded_by == b.coded_by) {
            return where_equal(text_code{});
        }
        if (is_held_as_integer(a.type)) {
            return where_equal(std::int64_t{});
        }
    }
    if (b.packed != nullptr) {
        // A comparison waits for its bytes, so they are all asked for first.
        for (row_id const row : rows) {
            __builtin_prefetch(b.at<std::string_view>(partners[row]).data());
        }
    }
    return with_physical_pair(a.type, b.type, [&]<class A, class B>(A, B) {
        return rows_where(rows, scratch, [=](row_id row) { return same_cells<A, B>(a, row, b, partners[row]); });
    });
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

}  // namespace relalg::detail
