#pragma once

#include <relalg/kernel/hash_chains.hpp>
#include <relalg/keyed/key_lookup.hpp>
#include <relalg/maintain/circuit.hpp>
#include <relalg/maintain/source.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

// One side of a maintained join: the rows that a change touches, and a way to find the others by their key.
namespace relalg::detail {

/// The rows of any input, which are copied.
template <class Node>
class side_rows {
public:
    side_rows(Node const& at, dependent& owner) : input_(at, owner) {}

    void load() {
        detail::absorb(input_, rows_);
        rows_.settle(true);
    }

    /// Calls `visit(id, record, copies)`.
    void for_each_change(auto const& visit) {
        detail::absorb(input_, rows_);
        for (entry_id const id : rows_.touched()) {
            if (rows_[id].before != rows_[id].after) {
                visit(id, rows_[id].row.get(), rows_[id]);
            }
        }
    }

    void for_each_gone(auto const& visit) const noexcept {
        for (entry_id const id : rows_.touched()) {
            if (rows_[id].after == 0) {
                visit(id);
            }
        }
    }

    /// Returns what `visit(record, weight)` does, or true where the row is not to be visited.
    bool visit_if_unchanged(entry_id id, auto const& visit) const {
        auto const& held = rows_[id];
        return held.before != held.after || held.after == 0 || visit(held.row.get(), held.after);
    }

    [[nodiscard]] auto const& all() const { return rows_.entries(); }

    void settle(bool keeps) noexcept {
        input_.settle(keeps);
        rows_.settle(keeps);
    }

private:
    circuit_of<Node> input_;
    weighted_rows<record_t<Node>> rows_;
};

/// The rows of a keyed relation are read where they are.
template <chain_node Node>
class side_rows<Node> {
public:
    side_rows(Node const& at, dependent& owner) : chain_(at), source_(stored_chain<Node>::source(at), owner) {}

    static void load() {}
    static void settle(bool /*keeps*/) noexcept {}

    /// Calls `visit(id)` for each row that goes, without asking the chain, whose functions may have changed their
    /// minds.
    void for_each_gone(auto const& visit) const noexcept {
        source_.for_each_change([&](entry_id id, auto const& /*row*/, weight change) {
            if (change < 0) {
                visit(id);
            }
        });
    }

    void for_each_change(auto const& visit) const {
        source_.for_each_change([&](entry_id id, auto const& row, weight change) {
            if (auto const record = stored_chain<Node>::record_of(chain_, row)) {
                visit(id, *record, change > 0 ? copies{0, 1} : copies{1, 0});
            }
        });
    }

    bool visit_if_unchanged(entry_id id, auto const& visit) const {
        auto const record = source_.is_unchanged(id) ? stored_chain<Node>::record_of(chain_, all()[id]) : std::nullopt;
        return !record || visit(*record, weight{1});
    }

    [[nodiscard]] chain_store<Node> const& store() const { return source_.store(); }
    [[nodiscard]] auto const& all() const { return store().rows().stored; }

private:
    Node const& chain_;
    keyed_follower<typename stored_chain<Node>::keyed> source_;
};

/// This is the right side of the Predicate, and its rows are handed out as Records.
template <class Node, class Record, class Predicate, class OtherKey>
class indexed_side {
    /// Otherwise the side has an index of its own, which holds only ids.
    static constexpr bool uses_source_index =
        has_exact_index_for_key<Node, Predicate, 1, OtherKey> && !Predicate::has_wildcards;

public:
    using key_type = decltype(std::declval<Predicate const&>().right_key(std::declval<Record const&>()));

    struct change : copies {
        Record record;
        key_type key;
        std::uint64_t hash;
        entry_id id;
    };

    indexed_side(Node const& at, Predicate const& predicate, dependent& owner)
        : predicate_(predicate), rows_(at, owner), lookup_(at) {}

    [[nodiscard]] Predicate const& predicate() const { return predicate_; }
    [[nodiscard]] std::span<change const> changes() const { return changes_; }
    [[nodiscard]] std::size_t id_limit() const { return rows_.all().id_limit(); }

    /// Takes in the first rows, as ones that no change touches. Each is computed now, since one that fails could never
    /// be erased.
    void load() {
        rows_.load();
        for_each_unchanged([&](entry_id id, Record const& record, weight /*copies*/) {
            key_type const key = predicate_.right_key(record);
            if (!uses_source_index && can_match(key)) {
                chains_.insert(id, detail::spread_hash(key), any_key);
            }
            return true;
        });
    }

    /// Takes in a change, and makes room to keep it.
    void step() {
        rows_.for_each_change([&](entry_id id, record_t<Node> const& given, copies counted) {
            auto record = detail::stored_as<Record>(given);
            key_type key = predicate_.right_key(record);
            std::uint64_t const hash = detail::spread_hash(key);
            changes_.push_back({counted, std::move(record), std::move(key), hash, id});
            if constexpr (!uses_source_index) {
                chains_.make_room_for(id);
                chains_.prefetch(id);
            }
        });
        if (changes_.size() > 1) {
            std::ranges::sort(changes_, {}, &change::hash);
        }
        if (!uses_source_index && !changes_.empty()) {
            chains_.make_room_for_keys(changes_.size());
        }
    }

    void settle(bool keeps) noexcept {
        if (keeps && !uses_source_index) {
            update_chains();
        }
        detail::clear_for_reuse(changes_);
        rows_.settle(keeps);
    }

    /// The next three call `visit(id, record, weight)` until that returns false, and return false if it did.
    bool visit_if_unchanged(entry_id id, auto const& visit) const {
        return rows_.visit_if_unchanged(id, [&](record_t<Node> const& record, weight held) {
            return visit(id, detail::stored_as<Record>(record), held);
        });
    }

    bool for_each_unchanged(auto const& visit) const {
        return detail::for_each_id(rows_.all(), [&](entry_id id) { return visit_if_unchanged(id, visit); });
    }

    /// Those with a key of the other side. A NULL matches nothing unless `with_wildcards`.
    bool for_each_unchanged(OtherKey const& wanted, bool with_wildcards, auto const& visit) {
        auto const try_row = [&](entry_id candidate) {
            return visit_if_unchanged(candidate, [&](entry_id id, Record const& record, weight held) {
                return !matches(predicate_.right_key(record), wanted, with_wildcards) || visit(id, record, held);
            });
        };
        if constexpr (uses_source_index) {
            return !Predicate::is_hashed(wanted)
                   || lookup_.template for_each<candidate_order::any>(rows_.store(), wanted, try_row);
        } else if (Predicate::has_wildcards && with_wildcards && !Predicate::is_hashed(wanted)) {
            return for_each_unchanged(visit);
        } else {
            return for_each_hash(wanted, with_wildcards, [&](std::uint64_t hash) {
                entry_id id = chains_.first(hash, any_key);
                while (id != no_entry && try_row(id)) {
                    id = chains_.next(id);
                }
                return id == no_entry;
            });
        }
    }

    /// The same for the changes, with `visit(change)`.
    bool for_each_change(OtherKey const& wanted, bool with_wildcards, auto const& visit) const {
        auto const try_change = [&](change const& each) {
            return !matches(each.key, wanted, with_wildcards) || visit(each);
        };
        if (changes_.empty() || (Predicate::has_wildcards && with_wildcards && !Predicate::is_hashed(wanted))) {
            return std::ranges::all_of(changes_, try_change);
        }
        return for_each_hash(wanted, with_wildcards, [&](std::uint64_t hash) {
            return std::ranges::all_of(std::ranges::equal_range(changes_, hash, {}, &change::hash), try_change);
        });
    }

    /// Whether `accepts(record, weight)` holds for a row with this key, as the side is `when`.
    bool any_with(OtherKey const& wanted, bool with_wildcards, weight copies::*when, auto const& accepts) {
        bool const none = for_each_unchanged(wanted, with_wildcards,
                                             [&](entry_id /*id*/, Record const& record, weight held) {
                                                 return !accepts(record, held);
                                             })
                          && for_each_change(wanted, with_wildcards,
                                             [&](change const& each) { return !accepts(each.record, each.*when); });
        return !none;
    }

private:
    struct no_lookup {
        explicit no_lookup(Node const& /*unused*/) {}
    };

    static auto lookup_type() {
        if constexpr (uses_source_index) {
            return std::type_identity<key_lookup<Node, Predicate, 1, OtherKey>>{};
        } else {
            return std::type_identity<no_lookup>{};
        }
    }

    /// Keys are chained by their hash alone, so that keeping a change compares nothing, and cannot throw.
    static constexpr auto any_key = [](entry_id /*head*/) { return true; };

    static bool can_match(key_type const& key) { return Predicate::has_wildcards || Predicate::is_hashed(key); }

    static bool matches(key_type const& own, OtherKey const& wanted, bool with_wildcards) {
        if (!Predicate::is_hashed(own) || !Predicate::is_hashed(wanted)) {
            return Predicate::has_wildcards && with_wildcards;
        }
        return detail::same_records(own, wanted);
    }

    /// Visits the hash of a key, and that of the NULL which matches any.
    static bool for_each_hash(OtherKey const& wanted, bool with_wildcards, auto const& visit) {
        std::uint64_t const of_null = detail::spread_hash(detail::make_cells(std::optional<untyped>()));
        return !Predicate::is_hashed(wanted)
               || (visit(detail::spread_hash(wanted))
                   && (!Predicate::has_wildcards || !with_wildcards || visit(of_null)));
    }

    /// An updated row goes and comes under one id.
    void update_chains() noexcept {
        rows_.for_each_gone([this](entry_id id) { chains_.erase(id); });
        for (change const& each : changes_) {
            if (each.before == 0 && can_match(each.key)) {
                chains_.insert(each.id, each.hash, any_key);
            }
        }
    }

    Predicate const& predicate_;
    side_rows<Node> rows_;
    typename decltype(lookup_type())::type lookup_;
    hash_chains chains_;
    std::vector<change> changes_;
};

}  // namespace relalg::detail
