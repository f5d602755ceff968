#pragma once

#include <relalg/keyed/declarations.hpp>
#include <relalg/keyed/indexes.hpp>
#include <relalg/keyed/staged_rows.hpp>
#include <relalg/relation/key_text.hpp>
#include <relalg/relation/pack.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace relalg::detail {

/// `a, b`.
template <class Heading>
std::string names_in(index_shape const& shape) {
    std::string names;
    for (std::size_t const position : shape.positions) {
        names.append(names.empty() ? "" : ", ").append(Heading::names[position]);
    }
    return names;
}

enum class if_taken : std::uint8_t { skip, fail };

/// The rows of a keyed relation with their indexes. A change is *staged*, which does all that can throw, and then
/// committed or aborted. Stage removals and updates first, by ascending id, then `index_updates`, and then insertions.
template <class Row, index_declaration... Declared>
class keyed_store {
    static_assert(((Declared::kind == index_kind::key ? 1 : 0) + ... + 0) == 1, R"(declare one key<"name">)");
    static_assert(sizeof...(Declared) <= 64, "a keyed_relation has at most 64 indexes");

public:
    using row_type = Row;
    static constexpr std::array<index_shape, sizeof...(Declared)> shapes{
        Declared::template shape_in<heading_of<Row>>...};
    static constexpr std::size_t key_number = [] {
        std::array const kinds{Declared::kind...};
        return static_cast<std::size_t>(std::ranges::find(kinds, index_kind::key) - kinds.begin());
    }();

    keyed_store() = default;
    keyed_store(keyed_store&&) noexcept = default;
    keyed_store& operator=(keyed_store const&) = delete;
    keyed_store& operator=(keyed_store&&) noexcept = default;
    ~keyed_store() = default;

    /// Rows keep their ids, and so their order.
    keyed_store(keyed_store const& other) : rows_{other.rows_.stored} {
        for (typename slab<Row>::position at(rows_.stored); at; ++at) {
            enter(at.id(), all_indexes, if_taken::fail);
        }
    }

    [[nodiscard]] staged_rows<Row> const& rows() const { return rows_; }

    template <std::size_t Number>
    [[nodiscard]] auto const& index() const {
        return detail::at<Number>(indexes_);
    }

    void reserve(std::size_t rows) { detail::at<key_number>(indexes_).reserve(rows); }

    void stage_removal(entry_id id) {
        prefetch(id);
        rows_.removed.push_back(id);
    }

    void stage_update(entry_id id, Row&& row) {
        prefetch(id);
        rows_.updated.push_back({id, std::move(row)});
    }

    /// Keys need be unique only once all the updates are made, so two rows may swap theirs.
    void index_updates() {
        if constexpr (can_update_in_place) {
            for (auto& update : rows_.updated) {
                for_each_index(all_indexes, [&](auto const& index, std::size_t number) {
                    update.changed_indexes |=
                        index.keys_differ(rows_.stored[update.id], update.row) ? bit_of(number) : 0;
                });
            }
            for (std::size_t i = 0; i < rows_.updated.size(); ++i) {
                enter(staged_label(i), rows_.updated[i].changed_indexes, if_taken::fail);
            }
        } else {
            auto updates = std::exchange(rows_.updated, {});
            for (auto const& update : updates) {
                stage_removal(update.id);
            }
            for (auto& update : updates) {
                stage_insertion(std::move(update.row), if_taken::fail);
            }
        }
    }

    /// False where the row is skipped.
    bool stage_insertion(Row&& row, if_taken then) {
        rows_.added.push_back(no_entry);
        entry_id const id = rows_.added.back() = rows_.stored.insert(std::move(row));
        if (enter(id, all_indexes, then)) {
            return true;
        }
        erase(id);
        rows_.added.pop_back();
        return false;
    }

    void commit() noexcept {
        for (entry_id const id : rows_.removed) {
            erase(id);
        }
        if constexpr (can_update_in_place) {
            for (std::size_t i = 0; i < rows_.updated.size(); ++i) {
                commit_update(rows_.updated[i], staged_label(i));
            }
        }
        rows_.end_change();
    }

    void abort() noexcept {
        for (entry_id const id : rows_.added) {
            if (id != no_entry) {
                erase(id);
            }
        }
        for (std::size_t i = 0; i < rows_.updated.size(); ++i) {
            for_each_index(all_indexes, [i](auto& index, std::size_t /*number*/) { index.erase(staged_label(i)); });
        }
        rows_.end_change();
    }

private:
    /// A move that can throw could leave a row half changed. Such a row is updated by erasing it and inserting another.
    static constexpr bool can_update_in_place =
        std::is_nothrow_move_assignable_v<Row> || std::is_nothrow_move_constructible_v<Row>;

    static constexpr std::uint64_t all_indexes = ~std::uint64_t{0};

    static constexpr std::uint64_t bit_of(std::size_t number) { return std::uint64_t{1} << number; }
    static entry_id staged_label(std::size_t update) { return static_cast<entry_id>(update) | staged_bit; }

    void for_each_index(std::uint64_t chosen, auto const& visit) {
        [&]<std::size_t... Number>(std::index_sequence<Number...>) {
            (((chosen & bit_of(Number)) != 0 ? visit(detail::at<Number>(indexes_), Number) : void()), ...);
        }(std::index_sequence_for<Declared...>{});
    }

    /// The indexes start to load what they know of a row, so that their cache misses overlap.
    void prefetch(entry_id id) const {
        detail::unpack(indexes_, [id](auto const&... each) { (each.prefetch(id), ...); });
    }

    /// Whether a stored row is losing its entry in an index.
    [[nodiscard]] bool is_leaving(entry_id label, std::size_t number) const {
        auto const* const update = rows_.update_of(label);
        return update != nullptr ? (update->changed_indexes & bit_of(number)) != 0 : rows_.is_removed(label);
    }

    bool enter(entry_id label, std::uint64_t chosen, if_taken then) {
        if (index<key_number>().has_null_key(rows_[label])) {
            fail(error_kind::constraint, "the key (", names_in<heading_of<Row>>(shapes[key_number]), ") takes no NULL");
        }
        bool is_free = true;
        for_each_index(chosen, [&](auto& index, std::size_t number) {
            if constexpr (requires { index.insert(rows_, label); }) {
                if (is_free) {
                    index.insert(rows_, label);
                }
            } else if (is_free) {
                is_free = index.insert(rows_, label, [&](entry_id other) { return is_leaving(other, number); });
                if (!is_free && then == if_taken::fail) {
                    fail_as_taken(shapes[number], index.key_of(rows_[label]));
                }
            }
        });
        return is_free;
    }

    template <class Key>
    [[noreturn]] static void fail_as_taken(index_shape const& shape, Key const& taken) {
        fail(error_kind::constraint, "duplicate key: another row has (", names_in<heading_of<Row>>(shape), ") = (",
             detail::key_text(taken, all_positions<Key>{}), ")");
    }

    void erase(entry_id id) noexcept {
        for_each_index(all_indexes, [id](auto& index, std::size_t /*number*/) { index.erase(id); });
        rows_.stored.erase(id);
    }

    void commit_update(typename staged_rows<Row>::update& update, entry_id label) noexcept {
        for_each_index(update.changed_indexes, [&](auto& index, std::size_t /*number*/) {
            index.erase(update.id);
            index.relabel(label, update.id);
        });
        Row& home = rows_.stored[update.id];
        if constexpr (std::is_nothrow_move_assignable_v<Row>) {
            home = std::move(update.row);
        } else {
            std::destroy_at(__builtin_addressof(home));
            std::construct_at(__builtin_addressof(home), std::move(update.row));
        }
    }

    staged_rows<Row> rows_;
    pack<index_for<Row, Declared>...> indexes_{};
};

/// Lets the operators find a keyed relation's indexes.
struct store_access {
    template <class Keyed>
    static auto const& store_of(Keyed const& rows) {
        return rows.store_;
    }

    template <class Source>
    static auto const* publisher_of(Source const& rows) {
        return rows.publisher();
    }
};

}  // namespace relalg::detail
