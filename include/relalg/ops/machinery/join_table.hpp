#pragma once

#include <relalg/kernel/buffer.hpp>
#include <relalg/kernel/join_index.hpp>
#include <relalg/ops/machinery/batches.hpp>
#include <relalg/ops/machinery/join_predicate.hpp>
#include <relalg/ops/machinery/stages.hpp>
#include <relalg/relation/key_text.hpp>
#include <relalg/value/operator_kinds.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg::detail {

template <class Key>
inline constexpr bool is_integer_key = false;

template <class Cell>
    requires typed_as<Cell, data_type::integer>
inline constexpr bool is_integer_key<cells<Cell>> = std::numeric_limits<present_t<Cell>>::digits < 64;

/// The match of a left row of a strict join, whose key this is. Throws unless it has just one.
template <class Match, class Key>
Match only_match(std::optional<Match> found, bool has_several, Key const& key) {
    if (has_several || !found) {
        fail_strict_join(detail::key_text(key, all_positions<Key>{}), has_several);
    }
    return *std::move(found);
}

/// A guess at the first candidate of each record in a batch.
struct batch_guesses {
    std::int64_t keys[batch_rows];  ///< Where the key is an integer.
    entry_id rows[batch_rows];
    std::uint32_t candidates[batch_rows];  ///< The positions of the records that may give a row.
    std::size_t candidate_count = 0;

    [[gnu::noinline]] void list_candidates(std::size_t records, bool all_are) {
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < records; ++i) {
            candidates[count] = i;
            count += static_cast<std::size_t>(all_are) | static_cast<std::size_t>(rows[i] != no_entry);
        }
        candidate_count = count;
    }
};

/// The right side of a join, stored for one pass. With no keys, every row is a candidate for every left row.
template <class LeftRecord, class RightRecord, class Predicate>
class join_table {
    using left_key = decltype(std::declval<Predicate const&>().left_key(std::declval<LeftRecord const&>()));
    using right_key = decltype(std::declval<Predicate const&>().right_key(std::declval<RightRecord const&>()));
    static constexpr bool has_integer_key =
        is_integer_key<left_key> && is_integer_key<right_key> && !Predicate::nulls_match;

public:
    template <class Right>
    join_table(view<Right> const& right, Predicate const& predicate) : predicate_(&predicate) {
        detail::for_each_record(right, [&](record_t<Right>&& given) {
            auto record = detail::stored_as<RightRecord>(std::move(given));
            add_key(predicate.right_key(record));
            rows_.push_back(std::move(record));
        });
        size_ = entry_at(rows_.size());
        if constexpr (Predicate::key_count > 0) {
            build_index();
        }
    }

    [[nodiscard]] entry_id size() const { return size_; }
    [[nodiscard]] RightRecord const& operator[](entry_id row) const { return rows_[row]; }

    /// The first row that has the key of `left`, or `no_entry`.
    [[nodiscard]] entry_id first_candidate(LeftRecord const& left) const {
        if constexpr (Predicate::key_count == 0) {
            return size_ > 0 ? 0 : no_entry;
        } else {
            left_key const key = predicate_->left_key(left);
            return Predicate::is_hashed(key) ? first_with(key) : no_entry;
        }
    }

    /// Takes at most `batch_rows` records.
    void guess_candidates(std::span<LeftRecord const> lefts, batch_guesses& guesses) const {
        if constexpr (has_integer_key) {
            bool is_null[batch_rows];
            for (std::size_t i = 0; i < lefts.size(); ++i) {
                left_key const key = predicate_->left_key(lefts[i]);
                is_null[i] = !Predicate::is_hashed(key);
                guesses.keys[i] = is_null[i] ? 0 : integer_in(key);
            }
            index_.heads().guess_each({guesses.keys, lefts.size()}, guesses.rows);
            for (std::size_t i = 0; nullable<cell_t<left_key, 0>> && i < lefts.size(); ++i) {
                guesses.rows[i] = is_null[i] ? no_entry : guesses.rows[i];
            }
        } else {
            for (std::size_t i = 0; i < lefts.size(); ++i) {
                guesses.rows[i] = first_candidate(lefts[i]);
            }
        }
    }

    /// The `first_candidate` of the record at a position in a batch.
    [[nodiscard]] entry_id checked_guess(batch_guesses const& guesses, std::size_t position) const {
        entry_id const row = guesses.rows[position];
        if constexpr (has_integer_key) {
            if (row != no_entry && index_.heads().may_err() && integer_at(row) != guesses.keys[position]) [[unlikely]] {
                return index_.heads().find(guesses.keys[position]);
            }
        }
        return row;
    }

    void prefetch(entry_id row) const { __builtin_prefetch(rows_.data() + (row == no_entry ? 0 : row)); }

    /// The first row that joins `left`, from the candidate `row` on; or `no_entry`.
    [[nodiscard]] entry_id match_from(entry_id row, LeftRecord const& left) const {
        while (row != no_entry && !predicate_->filters_hold(left, rows_[row])) {
            row = after(row);
        }
        return row;
    }

    [[nodiscard]] entry_id next_match(entry_id row, LeftRecord const& left) const {
        return match_from(after(row), left);
    }

    /// Throws unless `row`, the first that joins `left`, is the only one.
    void check_only_match(entry_id row, LeftRecord const& left) const {
        if (row == no_entry || next_match(row, left) != no_entry) {
            fail_strict_join(detail::key_text(predicate_->left_key(left), all_positions<left_key>{}), row != no_entry);
        }
    }

    /// Whether `accepts` holds for a row that joins `left`. A NULL key matches nothing unless `with_wildcards`.
    [[nodiscard]] bool any_match(LeftRecord const& left, [[maybe_unused]] bool with_wildcards,
                                 auto const& accepts) const {
        if constexpr (Predicate::has_wildcards) {
            bool const matches_all = !Predicate::is_hashed(predicate_->left_key(left));
            for (entry_id i = 0; with_wildcards && i < (matches_all ? rows_.size() : wildcards_.size()); ++i) {
                RightRecord const& other = rows_[matches_all ? i : wildcards_[i]];
                if (predicate_->filters_hold(left, other) && accepts(other)) {
                    return true;
                }
            }
        }
        entry_id row = match_from(first_candidate(left), left);
        while (row != no_entry && !accepts(rows_[row])) {
            row = next_match(row, left);
        }
        return row != no_entry;
    }

    [[nodiscard]] bool has_match(LeftRecord const& left) const {
        return any_match(left, true, [](RightRecord const& /*any*/) { return true; });
    }

private:
    static std::int64_t integer_in(auto const& key) { return detail::present(key.template get<0>()); }

    /// A key that is only an attribute is read from the row, which the join will need next.
    [[nodiscard]] std::int64_t integer_at(entry_id row) const {
        if constexpr (Predicate::right_key_is_stored) {
            return integer_in(predicate_->right_key(rows_[row]));
        } else {
            return index_.heads().key_of(row);
        }
    }

    void add_key(right_key&& key) {
        if constexpr (Predicate::has_wildcards) {
            if (!Predicate::is_hashed(key)) {
                wildcards_.push_back(entry_at(rows_.size()));
            }
        }
        if constexpr (has_integer_key) {
            if (Predicate::is_hashed(key)) {
                index_.add(integer_in(key));
            } else {
                index_.add_keyless();
            }
        } else if constexpr (Predicate::key_count > 0) {
            keys_.push_back(std::move(key));
        }
    }

    void build_index() {
        if constexpr (has_integer_key) {
            index_.build();
        } else {
            index_.build(
                size_, [&](entry_id row) { return Predicate::is_hashed(keys_[row]); },
                [&](entry_id row) { return detail::hash_record(keys_[row]); },
                [&](entry_id a, entry_id b) { return detail::same_records(keys_[a], keys_[b]); });
        }
    }

    [[nodiscard]] entry_id first_with(left_key const& key) const {
        if constexpr (has_integer_key) {
            return index_.heads().find(integer_in(key));
        } else {
            auto const matches = [&](entry_id row) { return detail::same_records(key, keys_[row]); };
            return index_.first(detail::hash_record(key), matches);
        }
    }

    [[nodiscard]] entry_id after(entry_id row) const {
        if constexpr (Predicate::key_count == 0) {
            return row + 1 < size_ ? row + 1 : no_entry;
        } else {
            return index_.next(row);
        }
    }

    Predicate const* predicate_;
    std::vector<RightRecord> rows_;
    std::conditional_t<has_integer_key, unread<0>, std::vector<right_key>> keys_;
    buffer<entry_id> wildcards_;  ///< The rows whose NULL key matches every left row.
    entry_id size_ = 0;
    std::conditional_t<has_integer_key, integer_join_index, join_index> index_;
};

}  // namespace relalg::detail
