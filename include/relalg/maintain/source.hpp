#pragma once

#include <relalg/keyed/keyed_relation.hpp>
#include <relalg/maintain/circuit.hpp>

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

// The circuits of sources: keyed relations, and rows that never change.
namespace relalg::detail {

/// Follows a keyed relation, wherever it is moved.
template <class Keyed>
class keyed_follower {
public:
    using store_type = std::remove_cvref_t<decltype(store_access::store_of(std::declval<Keyed>()))>;
    using row_type = typename Keyed::value_type;

    keyed_follower(Keyed const& source, dependent& owner) : link_(store_access::publisher_of(source), owner) {}

    [[nodiscard]] store_type const& store() const { return *source().rows; }

    /// Calls `visit(id, row, weight)` for each row that goes or comes. An update is one of each.
    void for_each_change(auto const& visit) const {
        if (!link_.is_due()) {
            return;
        }
        if (source().replacement != nullptr) {
            for_each_row(store(), -1, visit);
            return for_each_row(*source().replacement, 1, visit);
        }
        staged_rows<row_type> const& rows = store().rows();
        for (entry_id const id : rows.removed) {
            visit(id, rows.stored[id], -1);
        }
        for (auto const& update : rows.updated) {
            visit(update.id, rows.stored[update.id], -1);
            visit(update.id, update.row, 1);
        }
        for (entry_id const id : rows.added) {
            visit(id, rows.stored[id], 1);
        }
    }

    [[nodiscard]] bool is_unchanged(entry_id id) const {
        staged_rows<row_type> const& rows = store().rows();
        return !link_.is_due()
               || (source().replacement == nullptr && !rows.is_removed(id) && rows.update_of(id) == nullptr
                   && !std::ranges::binary_search(rows.added, id));
    }

    static void for_each_row(store_type const& of, weight each, auto const& visit) {
        for (typename slab<row_type>::position at(of.rows().stored); at; ++at) {
            visit(at.id(), *at, each);
        }
    }

private:
    [[nodiscard]] publisher_of<store_type> const& source() const {
        return static_cast<publisher_of<store_type> const&>(*link_.source());
    }

    source_link link_;
};

template <class Held>
    requires is_keyed<held_range<Held>>
class circuit<source_node<Held>> : public unordered_circuit {
    using follower = keyed_follower<held_range<Held>>;

public:
    using key = typename declared_key<source_node<Held>>::type;

    circuit(source_node<Held> const& at, dependent& owner) : source_(at.range(), owner) {}

    void step(auto const& emit) {
        auto const visit = [&](entry_id /*id*/, auto const& row, weight change) {
            emit(detail::record_of(row), change, unranked{});
        };
        std::exchange(is_first_, false) ? follower::for_each_row(source_.store(), 1, visit)
                                        : source_.for_each_change(visit);
    }

    static void settle(bool /*keeps*/) noexcept {}

private:
    follower source_;
    bool is_first_ = true;
};

/// A container that the view owns, or VALUES.
template <class Node>
class circuit : public unordered_circuit {
public:
    circuit(Node const& at, dependent& /*owner*/) : unread_(&at) {}

    void step(auto const& emit) {
        if (Node const* const source = std::exchange(unread_, nullptr)) {
            source->push([&](record_t<Node> const& record) { return emit(record, 1, unranked{}), true; },
                         {all_rows, true});
        }
    }

    static void settle(bool /*keeps*/) noexcept {}

private:
    Node const* unread_;
};

}  // namespace relalg::detail
