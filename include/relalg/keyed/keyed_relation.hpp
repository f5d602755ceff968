#pragma once

#include <relalg/expression/row_condition.hpp>
#include <relalg/keyed/index_scan.hpp>
#include <relalg/keyed/key_argument.hpp>
#include <relalg/keyed/publisher.hpp>
#include <relalg/keyed/store.hpp>
#include <relalg/ops/to.hpp>
#include <relalg/relation/change_guard.hpp>
#include <relalg/relation/record_set.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Row>
class keyed_iterator {
public:
    using value_type = Row;
    using difference_type = std::ptrdiff_t;
    using reference = Row const&;
    using pointer = Row const*;
    using iterator_category = std::forward_iterator_tag;

    keyed_iterator() = default;
    keyed_iterator(slab<Row> const& rows, change_guard const& guard) : at_(rows), made_(guard) {}

    reference operator*() const {
        made_.check();
        return *at_;
    }

    pointer operator->() const { return __builtin_addressof(**this); }
    bool operator==(keyed_iterator const& other) const { return at_ == other.at_; }

    keyed_iterator& operator++() {
        made_.check();
        ++at_;
        return *this;
    }

    keyed_iterator operator++(int) {
        keyed_iterator const before = *this;
        ++*this;
        return before;
    }

private:
    typename slab<Row>::position at_;
    change_guard::stamp made_;
};

/// Whether a function takes a Row by value, or as const, and so could change nothing.
template <class Function, class Row>
concept takes_a_copy = requires { static_cast<void (Function::*)(Row) const>(&Function::operator()); }
                       || ((std::is_function_v<std::remove_pointer_t<Function>> || requires { &Function::operator(); })
                           && std::invocable<Function&, Row const&>);

template <class Given, class Row>
concept row_fit_for =
    row_like<Given> && !std::same_as<Given, Row> && !mistaken<sources_of_parts_t<Row, heading_of<Given>>>;

template <class Operand, class Row>
concept rows_fit_for = typed_operand<Operand> && !mistaken<decltype(sources_in<Row, Operand>())>;

}  // namespace detail

/// A set of rows with a key, and any number of indexes that queries find by themselves:
/// `keyed_relation<order, key<"id">, index_on<"customer">, sorted_on<"price">>`.
///
/// A row stays at its address until it is erased, and only `update` changes it. A change is whole or not at all,
/// whatever throws; a range or an `_if` is one change. After a change, earlier iterators throw when they are used. A
/// key of several attributes is given as that many arguments, or as a tuple.
template <detail::row_like Row, detail::index_declaration... Declared>
class keyed_relation {
    using store_type = detail::keyed_store<Row, Declared...>;
    using key_index =
        std::remove_cvref_t<decltype(std::declval<store_type>().template index<store_type::key_number>())>;
    using key_heading = typename key_index::key_heading;

    template <class... Parts>
    static constexpr bool is_whole_key =
        sizeof...(Parts) > 1 && detail::key_for<std::tuple<Parts const&...>, key_heading>;

public:
    using value_type = Row;
    using key_type = typename detail::key_type_of<key_heading>::type;
    using iterator = detail::keyed_iterator<Row>;
    using const_iterator = iterator;
    using size_type = std::size_t;

    keyed_relation() = default;

    /// Throws where two rows have the same key, as does the next.
    keyed_relation(std::initializer_list<Row> rows) { insert_all({rows.begin(), rows.end()}, detail::if_taken::fail); }

    template <class Rows>
        requires(!std::same_as<std::remove_cvref_t<Rows>, keyed_relation> && detail::rows_fit_for<Rows, Row>)
    explicit keyed_relation(Rows&& rows) {
        insert_all(gathered(std::forward<Rows>(rows)), detail::if_taken::fail);
    }

    keyed_relation(keyed_relation const& other) : store_(other.settled_store()) {}

    keyed_relation(keyed_relation&& other) noexcept
        : guard_(std::move(other.guard_)), store_(std::exchange(other.store_, {})) {
        publisher_.take_dependents_of(other.publisher_);
    }

    ~keyed_relation() = default;

    keyed_relation& operator=(keyed_relation const& other) {
        if (this != &other) {
            *this = keyed_relation(other);
        }
        return *this;
    }

    /// To this relation's maintained results it is a change of every row. The other's follow their rows here.
    keyed_relation& operator=(keyed_relation&& other) noexcept(false) {
        if (this != &other) {
            other.check_can_change();
            auto const stage = [&] { return publisher_.replacement = &other.store_; };
            change(stage, [&] {
                other.guard_.end_passes();
                store_ = std::exchange(other.store_, {});
                publisher_.take_dependents_of(other.publisher_);
            });
        }
        return *this;
    }

    [[nodiscard]] iterator begin() const { return {store_.rows().stored, guard_}; }
    [[nodiscard]] iterator end() const { return {}; }
    [[nodiscard]] size_type size() const { return store_.rows().stored.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// The row with this key, or null.
    template <detail::key_for<key_heading> Key = key_type>
    [[nodiscard]] Row const* find(Key const& wanted) const {
        detail::entry_id const id = id_of(wanted);
        return id == detail::no_entry ? nullptr : __builtin_addressof(store_.rows().stored[id]);
    }

    template <detail::key_for<key_heading> Key = key_type>
    [[nodiscard]] bool contains(Key const& wanted) const {
        return id_of(wanted) != detail::no_entry;
    }

    /// False where the key, or that of a `unique_on`, is taken.
    bool insert(Row added) {
        return change([&] { return store_.stage_insertion(std::move(added), detail::if_taken::skip); });
    }

    /// Another kind of row is matched by name.
    template <detail::row_fit_for<Row> Other>
    bool insert(Other const& added) {
        return insert(converted(added));
    }

    /// Returns the number of rows whose keys were free.
    template <detail::rows_fit_for<Row> Rows>
    size_type insert(Rows&& rows) {
        return insert_all(gathered(std::forward<Rows>(rows)), detail::if_taken::skip);
    }

    size_type insert(std::initializer_list<Row> rows) { return insert<>(rows); }

    /// Throws where `insert` would return false.
    void insert_or_throw(Row added) {
        change([&] { return store_.stage_insertion(std::move(added), detail::if_taken::fail); });
    }

    /// Inserts a row, or replaces the one with its key. True where it was inserted.
    bool upsert(Row added) {
        return change([&] {
            detail::entry_id const id = id_of_row(added);
            if (id == detail::no_entry) {
                return store_.stage_insertion(std::move(added), detail::if_taken::fail);
            }
            store_.stage_update(id, std::move(added));
            store_.index_updates();
            return false;
        });
    }

    template <detail::row_fit_for<Row> Other>
    bool upsert(Other const& added) {
        return upsert(converted(added));
    }

    /// Of rows with the same key, the last counts. Returns the number that were inserted.
    template <detail::rows_fit_for<Row> Rows>
    size_type upsert(Rows&& rows) {
        return upsert_all(gathered(std::forward<Rows>(rows)));
    }

    size_type upsert(std::initializer_list<Row> rows) { return upsert<>(rows); }

    /// Calls `modify` with a copy of the row, which then takes its place. False where there is no such row.
    template <detail::key_for<key_heading> Key = key_type, class Modify>
    bool update(Key const& wanted, Modify&& modify) {
        return change([&] {
            detail::entry_id const id = id_of(wanted);
            if (id != detail::no_entry) {
                stage_update(id, modify);
                store_.index_updates();
            }
            return id != detail::no_entry;
        });
    }

    /// Updates the rows for which an expression or a function is true, and returns their number.
    template <detail::condition_for<Row> Condition, class Modify>
    size_type update_if(Condition const& condition, Modify&& modify) {
        return change([&] {
            size_type const updated = for_each_where(condition, [&](detail::entry_id id) { stage_update(id, modify); });
            store_.index_updates();
            return updated;
        });
    }

    /// Returns 1 where the row was there, else 0.
    template <detail::key_for<key_heading> Key = key_type>
    size_type erase(Key const& unwanted) {
        return change([&]() -> size_type {
            detail::entry_id const id = id_of(unwanted);
            if (id != detail::no_entry) {
                store_.stage_removal(id);
            }
            return id != detail::no_entry ? 1 : 0;
        });
    }

    template <detail::condition_for<Row> Condition>
    size_type erase_if(Condition const& condition) {
        return change(
            [&] { return for_each_where(condition, [this](detail::entry_id id) { store_.stage_removal(id); }); });
    }

    void clear() { *this = keyed_relation(); }

    void reserve(size_type rows) {
        check_can_change();
        store_.reserve(rows);
    }

    // The same, for a key that is given as several arguments.

    template <class... Parts>
        requires is_whole_key<Parts...>
    [[nodiscard]] Row const* find(Parts const&... wanted) const {
        return find(std::tie(wanted...));
    }

    template <class... Parts>
        requires is_whole_key<Parts...>
    [[nodiscard]] bool contains(Parts const&... wanted) const {
        return contains(std::tie(wanted...));
    }

    template <class... Parts>
        requires is_whole_key<Parts...>
    size_type erase(Parts const&... unwanted) {
        return erase(std::tie(unwanted...));
    }

    template <class... Arguments>
        requires(key_heading::width > 1 && sizeof...(Arguments) == key_heading::width + 1)
    bool update(Arguments&&... key_and_modify) {
        auto const given = std::tie(key_and_modify...);
        return [&]<std::size_t... Part>(std::index_sequence<Part...>) {
            return update(std::tie(std::get<Part>(given)...), std::get<key_heading::width>(given));
        }(detail::positions_of<key_heading>{});
    }

    // Where a condition has a mistake, these make the compiler say which.

    template <class Condition>
    auto erase_if(Condition const& condition) -> detail::unfit_condition<Row, Condition>;

    template <class Condition, class Modify>
    auto update_if(Condition const& condition, Modify&& modify) -> detail::unfit_condition<Row, Condition>;

private:
    friend struct detail::guard_access;
    friend struct detail::store_access;

    [[nodiscard]] detail::change_guard const* guard() const { return &guard_; }
    [[nodiscard]] detail::publisher_of<store_type> const* publisher() const { return &publisher_; }

    /// The rows are taken before the change starts, so that a view may read this very relation.
    template <class Rows>
    static std::vector<Row> gathered(Rows&& rows) {
        if constexpr (std::same_as<Rows, std::vector<Row>>) {
            return std::forward<Rows>(rows);
        } else {
            return to<std::vector<Row>>(std::forward<Rows>(rows));
        }
    }

    template <class Other>
    static Row converted(Other const& from) {
        return detail::element_from<Row>(detail::record_of(from),
                                         detail::sources_of_parts_t<Row, detail::heading_of<Other>>{});
    }

    [[nodiscard]] detail::entry_id id_of_key(auto const& record) const {
        return store_.template index<store_type::key_number>().find(store_.rows(), record);
    }

    [[nodiscard]] detail::entry_id id_of(auto const& given) const {
        return id_of_key(detail::key_record(key_heading{}, given));
    }
    [[nodiscard]] detail::entry_id id_of_row(Row const& given) const { return id_of_key(key_index::key_of(given)); }

    void check_is_settled() const {
        if (is_changing_) {
            detail::fail(error_kind::constraint,
                         "a keyed_relation was changed or copied from within one of its own changes");
        }
    }

    [[nodiscard]] store_type const& settled_store() const {
        check_is_settled();
        return store_;
    }

    void check_can_change() const {
        check_is_settled();
        guard_.check_no_pass_is_running();
    }

    /// Stages a change here and in every maintained result, commits it everywhere, and then tells the listeners.
    /// Returns what `stage` does.
    auto change(auto const& stage, auto const& commit) {
        check_can_change();
        detail::propagation results;
        auto const outcome = [&] {
            change_scope const changing(*this);
            auto const staged = stage();
            if (store_.rows().has_change() || publisher_.replacement != nullptr) {
                results.stage(publisher_);
                results.commit();
                guard_.end_passes();
                commit();
            }
            return staged;
        }();
        results.notify();
        return outcome;
    }

    auto change(auto const& stage) {
        return change(stage, [this] { store_.commit(); });
    }

    /// Aborts whatever is not committed when it ends.
    struct change_scope {
        keyed_relation& of;

        explicit change_scope(keyed_relation& changing) : of(changing) { of.is_changing_ = true; }
        change_scope(change_scope const&) = delete;
        change_scope& operator=(change_scope const&) = delete;

        ~change_scope() {
            if (of.store_.rows().has_change()) {
                of.store_.abort();
            }
            of.publisher_.replacement = nullptr;
            of.is_changing_ = false;
        }
    };

    template <class Modify>
    void stage_update(detail::entry_id id, Modify& modify) {
        static_assert(!detail::takes_a_copy<std::decay_t<Modify>, Row>,
                      "this function would change a copy: take the row by reference, as in [](auto& row)");
        Row changed = store_.rows().stored[id];
        modify(changed);
        store_.stage_update(id, std::move(changed));
    }

    /// Calls `visit(id)` for the rows that a condition keeps, by ascending id, and returns their number.
    template <class Condition>
    size_type for_each_where(Condition const& condition, auto const& visit) const {
        auto const chosen = detail::restrict_op::make(detail::as_view(*this), condition);
        size_type kept = 0;
        detail::for_each_candidate<detail::candidate_order::by_id>(detail::node_of(chosen), [&](detail::entry_id id) {
            if (detail::record_at(detail::node_of(chosen), id)) {
                visit(id);
                ++kept;
            }
            return true;
        });
        return kept;
    }

    size_type insert_all(std::vector<Row> rows, detail::if_taken then) {
        return change([&] {
            auto const is_inserted = [&](Row& added) { return store_.stage_insertion(std::move(added), then); };
            return static_cast<size_type>(std::ranges::count_if(rows, is_inserted));
        });
    }

    size_type upsert_all(std::vector<Row> rows) {
        detail::record_set<typename key_index::key_record> keys;
        std::vector<std::pair<detail::entry_id, Row*>> targets;
        for (Row& given : rows) {
            detail::entry_id const number = keys.insert(key_index::key_of(given)).id;
            targets.resize(keys.size());
            targets[number] = {id_of_row(given), __builtin_addressof(given)};
        }
        std::ranges::sort(targets);  // By id, and then the new rows, which have none.
        auto const first_new = std::ranges::find(targets, detail::no_entry, &std::pair<detail::entry_id, Row*>::first);
        return change([&] {
            for (auto at = targets.begin(); at != first_new; ++at) {
                store_.stage_update(at->first, std::move(*at->second));
            }
            store_.index_updates();
            for (auto at = first_new; at != targets.end(); ++at) {
                store_.stage_insertion(std::move(*at->second), detail::if_taken::fail);
            }
            return static_cast<size_type>(targets.end() - first_new);
        });
    }

    detail::change_guard guard_;
    store_type store_;
    detail::publisher_of<store_type> publisher_{store_};
    bool is_changing_ = false;
};

namespace detail {

template <class Row, class... Declared>
inline constexpr bool is_container<keyed_relation<Row, Declared...>> = true;

template <class Row, class... Declared>
inline constexpr bool holds_set<keyed_relation<Row, Declared...>> = true;

}  // namespace detail
}  // namespace relalg
