#pragma once

#include <relalg/kernel/btree.hpp>
#include <relalg/keyed/sort_probe.hpp>
#include <relalg/maintain/weighted_rows.hpp>
#include <relalg/relation/alignment.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace relalg::detail {

template <class Record, std::size_t... Index>
auto heading_of_values(std::index_sequence<Index...> /*positions*/)
    -> heading<attr<"", value_in_record<Record, Index>>...>;

/// Weighted rows in the order of their first `Keys` values, and then of their ids.
template <class Record, std::size_t Keys>
class sorted_rows {
    using key_positions = std::make_index_sequence<Keys>;
    using key_heading = decltype(heading_of_values<Record>(key_positions{}));
    using tree = btree<Keys>;

public:
    using position = typename tree::position;
    using orders = std::array<sort_order, Keys>;

    explicit sorted_rows(orders const& by = {}) : orders_(by) {}

    [[nodiscard]] auto const& operator[](entry_id id) const { return rows_[id]; }
    [[nodiscard]] std::span<entry_id const> touched() const { return rows_.touched(); }
    [[nodiscard]] position first() const { return tree_.first(); }
    [[nodiscard]] position locate(entry_id id) const { return tree_.locate(id); }

    /// The first entry whose keys are not before these values.
    template <class Values>
    [[nodiscard]] position first_from(Values const& values) const {
        sort_probe<key_heading, Values> const probe(values, orders_);
        return tree_.first_not(
            [&](auto const& words, entry_id id) { return probe.position_of(words, reader_of(id)) < 0; });
    }

    [[nodiscard]] bool precedes(entry_id a, entry_id b) const {
        int found = 0;
        [&]<std::size_t... Index>(auto const& first, auto const& second, std::index_sequence<Index...>) {
            static_cast<void>((((found = detail::sort_position(first.template get<Index>(),
                                                               second.template get<Index>(), orders_[Index]))
                                != 0)
                               || ...));
        }(rows_[a].row.get(), rows_[b].row.get(), key_positions{});
        return found != 0 ? found < 0 : a < b;
    }

    entry_id add(Record const& record, weight change) {
        auto const added = count(record, change);
        if (added.is_new) {
            auto const keys = detail::keep_at(record, key_positions{});
            sort_probe<key_heading, std::remove_const_t<decltype(keys)>> const probe(keys, orders_);
            tree_.insert(probe.abbreviated(), added.id, [&](auto const& words, entry_id other) {
                int const found = probe.position_of(words, reader_of(other));
                return found != 0 ? found < 0 : other < added.id;
            });
        }
        return added.id;
    }

    void touch(entry_id id) { rows_.touch(id); }

    void settle(bool keeps) noexcept {
        rows_.settle(keeps, [this](entry_id id) { tree_.erase(id); });
    }

private:
    /// Where the keys are the whole row and have no hash, the tree finds it. A serial number then stands for the hash.
    auto count(Record const& record, weight change) {
        if constexpr (Keys == Record::width && !hashable_heading<key_heading>) {
            position const at = first_from(record);
            bool const is_there = at && detail::same_records(rows_[at.label()].row.get(), record);
            return rows_.add_to(is_there ? at.label() : no_entry, record, change, mix(hash_seed, ++serial_));
        } else {
            return rows_.add(record, change);
        }
    }

    [[nodiscard]] auto reader_of(entry_id id) const {
        return [this, id] { return rows_[id].row.get(); };
    }

    weighted_rows<Record> rows_;
    tree tree_;
    orders orders_;
    std::uint64_t serial_ = 0;
};

/// A place in some adjacent `sorted_rows`, with the number of their copies before it. Moving it to the nth copy costs
/// only the entries that it passes, which is how a minimum, a median or the end of a limit follows a change.
struct rank_cursor {
    entry_id at = no_entry;  ///< None while there are no rows.
    weight passed = 0;

    /// Notes that `change` was added to the entry `id`.
    void note(auto const& rows, entry_id id, weight change) {
        at = at == no_entry ? id : at;
        passed += id != at && rows.precedes(id, at) ? change : 0;
    }

    /// Moves to the entry that has the copy of this number, from 0, which must be there. Calls `visit(id)` on the way.
    void seek(auto const& rows, weight wanted, auto const& visit) {
        if (passed <= wanted && wanted < passed + rows[at].after) {
            return;
        }
        auto place = rows.locate(at);
        while (passed > wanted) {
            place = place.previous();
            visit(at = place.label());
            passed -= rows[at].after;
        }
        while (passed + rows[at].after <= wanted) {
            passed += rows[at].after;
            place = place.next();
            visit(at = place.label());
        }
    }
};

}  // namespace relalg::detail
