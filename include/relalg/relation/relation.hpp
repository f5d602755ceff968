#pragma once

#include <relalg/kernel/hash_index.hpp>
#include <relalg/relation/alignment.hpp>
#include <relalg/relation/bag.hpp>
#include <relalg/relation/change_guard.hpp>
#include <relalg/relation/record.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/relation/row_range.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// Walks stored rows, passing over those that are marked as erased.
template <class Row>
class live_row_iterator {
public:
    using value_type = Row;
    using difference_type = std::ptrdiff_t;
    using reference = Row const&;
    using pointer = Row const*;
    using iterator_category = std::forward_iterator_tag;

    live_row_iterator() = default;

    /// `erased` is null, or has a mark for each row and a clear one for the end.
    live_row_iterator(Row const* at, char const* erased, change_guard const& guard)
        : at_(at), erased_(erased), made_(guard) {
        skip_erased();
    }

    pointer operator->() const {
        made_.check();
        return at_;
    }

    reference operator*() const { return *operator->(); }
    bool operator==(live_row_iterator const& other) const { return at_ == other.at_; }

    live_row_iterator& operator++() {
        made_.check();
        ++at_;
        if (erased_ != nullptr) {
            ++erased_;
            skip_erased();
        }
        return *this;
    }

    live_row_iterator operator++(int) {
        live_row_iterator const before = *this;
        ++*this;
        return before;
    }

private:
    void skip_erased() {
        for (; erased_ != nullptr && *erased_ != 0; ++erased_) {
            ++at_;
        }
    }

    Row const* at_ = nullptr;
    char const* erased_ = nullptr;
    change_guard::stamp made_;
};

}  // namespace detail

/// A set of rows, which iterates in insertion order. `insert`, `erase` and `contains` take constant time on average.
/// Other rows and structs are matched with its attributes by name. A change that throws leaves it as it was.
/// After a change, its earlier iterators throw when they are used.
template <detail::attribute_declaration... Attrs>
class relation {
    using heading = detail::heading<Attrs...>;
    static_assert(detail::hashable_heading<heading>, "each attribute of a relation needs == and std::hash");

public:
    using value_type = row<Attrs...>;
    using iterator = detail::live_row_iterator<value_type>;
    using const_iterator = iterator;
    using size_type = std::size_t;

    relation() = default;
    relation(std::initializer_list<value_type> rows) { insert(rows); }

    relation(detail::adopt_rows /*tag*/, std::vector<value_type>&& distinct_rows) : rows_(std::move(distinct_rows)) {
        index_.reserve(rows_.size());
        for (size_type i = 0; i < rows_.size(); ++i) {
            index_.add(detail::hash_record(detail::record_of(rows_[i])), detail::entry_at(i));
        }
    }

    template <class Range>
        requires(!std::same_as<std::remove_cvref_t<Range>, relation> && detail::rows_for<Range, heading>)
    explicit relation(Range&& rows) {
        insert(std::forward<Range>(rows));
    }

    relation(relation const&) = default;
    relation(relation&&) noexcept = default;
    relation& operator=(relation&&) noexcept(false) = default;
    ~relation() = default;

    relation& operator=(relation const& other) {
        *this = relation(other);
        return *this;
    }

    [[nodiscard]] iterator begin() const { return {rows_.data(), erased_.empty() ? nullptr : erased_.data(), guard_}; }
    [[nodiscard]] iterator end() const { return {rows_.data() + rows_.size(), nullptr, guard_}; }
    [[nodiscard]] size_type size() const { return rows_.size() - (erased_.empty() ? 0 : erased_count_); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// False where the row is there already.
    bool insert(value_type added) {
        std::uint64_t const hash = detail::hash_record(detail::record_of(added));
        detail::entry_id const twin = find_even_if_erased(detail::record_of(added), hash);
        if (is_live(twin)) {
            return false;
        }
        guard_.before_change();
        detail::entry_id const id = detail::entry_at(rows_.size());
        index_.reserve(rows_.size() + 1);
        erased_.resize(erased_.empty() ? 0 : rows_.size() + 2);
        rows_.push_back(std::move(added));
        // An equal row that was erased gives up its slot, so that a row that comes and goes does not lengthen the
        // search for it.
        index_.exchange(hash, id, [twin](detail::entry_id entry) { return entry == twin; });
        return true;
    }

    template <detail::row_for<heading> Row>
    bool insert(Row const& added) {
        return insert(detail::can_store<heading, Row>::copy(added));
    }

    /// Returns the number of rows that were new.
    template <detail::rows_for<heading> Range>
    size_type insert(Range&& rows) {
        size_type const before = rows_.size();
        std::vector<value_type> copies = detail::copy_rows<heading>(std::forward<Range>(rows));
        try {
            for (value_type& added : copies) {
                insert(std::move(added));
            }
        } catch (...) {
            truncate(before);
            throw;
        }
        return rows_.size() - before;
    }

    size_type insert(std::initializer_list<value_type> rows) { return insert<>(rows); }

    /// Returns 1 where the row was there, else 0.
    template <detail::row_comparable_in<heading> Row = value_type>
    size_type erase(Row const& unwanted) {
        detail::entry_id const id = find(unwanted);
        return erase_all({&id, id == detail::no_entry ? 0U : 1U});
    }

    /// Removes the rows for which an expression or a function is true, and returns their number.
    template <detail::condition_for<value_type> Condition>
    size_type erase_if(Condition const& condition) {
        detail::row_condition<value_type, Condition> const is_unwanted(condition);
        std::vector<detail::entry_id> unwanted;
        for (detail::running_pass const testing(guard_); value_type const& stored : *this) {
            if (is_unwanted(stored)) {
                unwanted.push_back(id_of(stored));
            }
        }
        return erase_all(unwanted);
    }

    template <detail::row_comparable_in<heading> Row = value_type>
    [[nodiscard]] bool contains(Row const& wanted) const {
        return find(wanted) != detail::no_entry;
    }

    template <detail::row_comparable_in<heading> Row = value_type>
    [[nodiscard]] size_type count(Row const& wanted) const {
        return contains(wanted) ? 1 : 0;
    }

    // Where headings do not match, these make the compiler say why.

    template <class Rows>
    auto insert(Rows&& rows) -> typename detail::unstorable<heading, Rows>::report;

    template <detail::row_like Row>
    auto erase(Row const& unwanted) -> detail::incomparable<heading, Row>;

    template <detail::row_like Row>
    auto contains(Row const& wanted) const -> detail::incomparable<heading, Row>;

    template <class Condition>
    auto erase_if(Condition const& condition) -> detail::unfit_condition<value_type, Condition>;

    void clear() { *this = relation(); }

    void reserve(size_type rows) {
        guard_.before_change();
        rows_.reserve(rows);
        index_.reserve(rows);
    }

private:
    friend struct detail::guard_access;

    [[nodiscard]] detail::change_guard const* guard() const { return &guard_; }

    [[nodiscard]] detail::entry_id id_of(value_type const& stored) const {
        return static_cast<detail::entry_id>(&stored - rows_.data());
    }

    template <class Row>
    [[nodiscard]] detail::entry_id find(Row const& wanted) const {
        auto const record = detail::aligned_record<detail::for_comparing, heading>(wanted);
        detail::entry_id const id = find_even_if_erased(record, detail::hash_record(record));
        return is_live(id) ? id : detail::no_entry;
    }

    /// Of equal rows, the index has only the last.
    template <class Record>
    [[nodiscard]] detail::entry_id find_even_if_erased(Record const& wanted, std::uint64_t hash) const {
        return index_.find(
            hash, [&](detail::entry_id id) { return detail::same_records(detail::record_of(rows_[id]), wanted); });
    }

    [[nodiscard]] bool is_live(detail::entry_id id) const {
        return id != detail::no_entry && (erased_.empty() || erased_[id] == 0);
    }

    /// `unwanted` ascends.
    size_type erase_all(std::span<detail::entry_id const> unwanted) {
        if (unwanted.empty()) {
            return 0;
        }
        guard_.before_change();
        erased_count_ = rows_.size() - size();
        if (erased_count_ + unwanted.size() > size() - unwanted.size()) {
            *this = copy_without(unwanted);
        } else {
            erased_.resize(rows_.size() + 1);
            for (detail::entry_id const id : unwanted) {
                erased_[id] = 1;
            }
            erased_count_ += unwanted.size();
        }
        return unwanted.size();
    }

    [[nodiscard]] relation copy_without(std::span<detail::entry_id const> unwanted) const {
        std::vector<value_type> kept;
        kept.reserve(size() - unwanted.size());
        for (value_type const& stored : *this) {
            if (!unwanted.empty() && unwanted.front() == id_of(stored)) {
                unwanted = unwanted.subspan(1);
            } else {
                kept.push_back(stored);
            }
        }
        return relation(detail::adopt_rows{}, std::move(kept));
    }

    /// Takes back the rows that were inserted since there were `kept`. It does not throw.
    void truncate(size_type kept) {
        index_.forget_from(static_cast<detail::entry_id>(kept));
        while (rows_.size() > kept) {
            rows_.pop_back();
        }
    }

    detail::change_guard guard_;
    // An erased row keeps its place until most are erased, so that erasing neither shifts nor reorders the rest.
    std::vector<value_type> rows_;
    std::vector<char> erased_;    ///< Empty while no row is erased.
    size_type erased_count_ = 0;  ///< Counts only while there are marks, so a moved-from relation is empty.
    detail::hash_index index_;
};

namespace detail {

template <class... Attrs>
inline constexpr bool is_container<relation<Attrs...>> = true;

template <class... Attrs>
inline constexpr bool holds_set<relation<Attrs...>> = true;

}  // namespace detail
}  // namespace relalg
