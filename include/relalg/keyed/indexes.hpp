#pragma once

#include <relalg/kernel/btree.hpp>
#include <relalg/kernel/hash_chains.hpp>
#include <relalg/kernel/hash_index.hpp>
#include <relalg/keyed/declarations.hpp>
#include <relalg/keyed/sort_probe.hpp>
#include <relalg/keyed/staged_rows.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/value/accumulators.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

// The indexes of a keyed relation. Each has `insert(rows, label)`, which may throw, and `erase(label)` and
// `relabel(from, to)`, which do not, and which pass over a label that is not there.
namespace relalg::detail {

/// One more round of mixing keeps keys in any arithmetic progression from crowding a table that probes linearly.
template <class Record>
std::uint64_t spread_hash(Record const& key) {
    return mix(detail::hash_record(key), hash_seed);
}

template <class Record, std::size_t... Index>
bool has_null([[maybe_unused]] Record const& record, std::index_sequence<Index...> /*positions*/) {
    return (detail::is_null(record.template get<Index>()) || ...);
}

template <class Row, class Positions>
struct index_base;

template <class Row, std::size_t... Position>
struct index_base<Row, std::index_sequence<Position...>> {
    using key_heading = heading<attr_at<heading_of<Row>, Position>...>;
    using key_record = cells<cell_t<element_ref<Row>, Position>...>;

    static key_record key_of(Row const& row) {
        return detail::keep_at(detail::record_of(row), std::index_sequence<Position...>{});
    }

    static bool has_null_key(Row const& row) {
        return detail::has_null(detail::record_of(row), std::index_sequence<Position...>{});
    }

    static bool has_key(Row const& row, auto const& wanted) { return detail::same_records(key_of(row), wanted); }
    static bool keys_differ(Row const& a, Row const& b) { return !has_key(a, key_of(b)); }
};

/// For `key` and `unique_on`. Rows with a NULL are left out.
template <class Row, class Positions>
class unique_index : public index_base<Row, Positions> {
    static_assert(hashable_heading<typename unique_index::key_heading>, "a key's attributes need == and std::hash");

public:
    /// The id of the row, or `no_entry`.
    [[nodiscard]] entry_id find(staged_rows<Row> const& rows, auto const& wanted) const {
        return slots_.find(detail::spread_hash(wanted), [&](entry_id label) {
            return !is_staged(label) && this->has_key(rows.stored[label], wanted);
        });
    }

    bool for_each_with(staged_rows<Row> const& rows, auto const& wanted, auto const& visit) const {
        entry_id const id = find(rows, wanted);
        return id == no_entry || visit(id);
    }

    /// False where another row has the key, and does not give it up: `gives_up(label)`.
    bool insert(staged_rows<Row> const& rows, entry_id label, auto const& gives_up) {
        hashes_.make_room_for(label);
        if (this->has_null_key(rows[label])) {
            return true;
        }
        auto const wanted = this->key_of(rows[label]);
        std::uint64_t const hash = detail::spread_hash(wanted);
        if (slots_.find(hash, [&](entry_id other) { return this->has_key(rows[other], wanted) && !gives_up(other); })
            != no_entry) {
            return false;
        }
        slots_.add(hash, label);
        hashes_[label] = static_cast<std::uint32_t>(hash);
        return true;
    }

    void prefetch(entry_id label) const { hashes_.prefetch(label); }

    void erase(entry_id label) noexcept {
        if (hashes_.has_room_for(label)) {
            slots_.erase(hashes_[label], label);
        }
    }

    void relabel(entry_id from, entry_id to) noexcept { slots_.replace(hashes_[to] = hashes_[from], from, to); }
    void reserve(std::size_t rows) { slots_.reserve(rows); }

private:
    hash_index slots_;
    label_array<std::uint32_t> hashes_;
};

/// For `index_on`. Rows with a NULL are left out.
template <class Row, class Positions>
class hashed_index : public index_base<Row, Positions> {
    static_assert(hashable_heading<typename hashed_index::key_heading>, "index_on needs == and std::hash");

public:
    bool for_each_with(staged_rows<Row> const& rows, auto const& wanted, auto const& visit) const {
        entry_id label = chains_.first(detail::spread_hash(wanted),
                                       [&](entry_id head) { return this->has_key(rows[head], wanted); });
        for (; label != no_entry; label = chains_.next(label)) {
            if (!is_staged(label) && !visit(label)) {
                return false;
            }
        }
        return true;
    }

    void insert(staged_rows<Row> const& rows, entry_id label) {
        chains_.make_room_for(label);
        if (!this->has_null_key(rows[label])) {
            auto const wanted = this->key_of(rows[label]);
            chains_.insert(label, detail::spread_hash(wanted),
                           [&](entry_id head) { return this->has_key(rows[head], wanted); });
        }
    }

    void prefetch(entry_id label) const { chains_.prefetch(label); }
    void erase(entry_id label) noexcept { chains_.erase(label); }
    void relabel(entry_id from, entry_id to) noexcept { chains_.relabel(from, to); }

private:
    hash_chains chains_;
};

/// One end of a range of a sorted index.
template <class Values>
struct range_end {
    Values values;
    bool is_inclusive = true;
};

/// For `sorted_on`. NULL comes first, and rows with the same key are in the order of their ids, as in a stable sort.
template <class Row, class Positions>
class sorted_index : public index_base<Row, Positions> {
    using key_heading = typename index_base<Row, Positions>::key_heading;
    using key_record = typename index_base<Row, Positions>::key_record;
    using tree = btree<key_heading::width>;
    using words = typename tree::words;
    using position = typename tree::position;

    static_assert(
        []<class... Attrs>(heading<Attrs...>) { return (sortable<typename Attrs::type> && ...); }(key_heading{}),
        "sorted_on needs <");

public:
    /// In the index's order.
    template <class Low, class High>
    bool for_each_between(staged_rows<Row> const& rows, range_end<Low> const& low, range_end<High> const& high,
                          auto const& visit) const {
        auto const is_within = before(rows, high.values, high.is_inclusive);
        position at = tree_.first_not(before(rows, low.values, !low.is_inclusive));
        for (; at && is_within(at.key(), at.label()); at = at.next()) {
            if (!is_staged(at.label()) && !visit(at.label())) {
                return false;
            }
        }
        return true;
    }

    /// Gives a range as runs of rows that tie in the first `columns`, until `visit_run(for_each_id)` returns false.
    template <class Low, class High>
    void for_each_run(staged_rows<Row> const& rows, range_end<Low> const& low, range_end<High> const& high,
                      std::size_t columns, bool backwards, auto const& visit_run) const {
        auto const is_below = before(rows, low.values, !low.is_inclusive);
        auto const is_within = before(rows, high.values, high.is_inclusive);
        position at = backwards ? tree_.last_that(is_within) : tree_.first_not(is_below);
        while (at && (backwards ? !is_below(at.key(), at.label()) : is_within(at.key(), at.label()))) {
            auto const compare = comparer(rows, this->key_of(rows[at.label()]), columns);
            auto const ties = [&](position other) { return other && compare(other.key(), other.label()) == 0; };
            if (backwards && ties(at.previous())) {
                at = tree_.first_not([&](words const& key, entry_id label) { return compare(key, label) < 0; });
            }
            position end = at;
            auto const for_each_id = [&](auto const& visit) {
                while ((is_staged(end.label()) || visit(end.label())) && ties(end = end.next())) {
                }
            };
            if (!visit_run(for_each_id)) {
                return;
            }
            at = backwards ? at.previous() : end;
        }
    }

    void insert(staged_rows<Row> const& rows, entry_id label) {
        sort_probe<key_heading, key_record> const added(this->key_of(rows[label]));
        tree_.insert(added.abbreviated(), label, [&, id = rows.id_of(label)](words const& key, entry_id other) {
            int const found = added.position_of(key, [&] { return this->key_of(rows[other]); });
            return found != 0 ? found < 0 : rows.id_of(other) < id;
        });
    }

    void prefetch(entry_id label) const { tree_.prefetch(label); }
    void erase(entry_id label) noexcept { tree_.erase(label); }
    void relabel(entry_id from, entry_id to) noexcept { tree_.relabel(from, to); }

private:
    template <class Values>
    static auto comparer(staged_rows<Row> const& rows, Values values, std::size_t columns = key_heading::width) {
        return [&rows, columns, probe = sort_probe<key_heading, Values>(std::move(values))](words const& key,
                                                                                            entry_id label) {
            return probe.position_of(
                key, [&] { return sorted_index::key_of(rows[label]); }, columns);
        };
    }

    static auto before(staged_rows<Row> const& rows, auto const& values, bool or_tied) {
        return [compare = comparer(rows, values), bound = or_tied ? 1 : 0](words const& key, entry_id label) {
            return compare(key, label) < bound;
        };
    }

    tree tree_;
};

template <class Row, index_declaration Declared,
          class Positions = typename Declared::template positions_in<heading_of<Row>>>
using index_for = std::conditional_t<Declared::kind == index_kind::sorted, sorted_index<Row, Positions>,
                                     std::conditional_t<Declared::kind == index_kind::hashed,
                                                        hashed_index<Row, Positions>, unique_index<Row, Positions>>>;

}  // namespace relalg::detail
