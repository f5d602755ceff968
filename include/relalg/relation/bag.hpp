#pragma once

#include <relalg/relation/alignment.hpp>
#include <relalg/relation/change_guard.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/relation/row_range.hpp>
#include <relalg/relation/row_traits.hpp>

#include <compare>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <ranges>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// A pointer to a bag's rows that throws where it is read after the bag has changed.
template <class Row>
class checked_pointer {
public:
    using value_type = Row;
    using difference_type = std::ptrdiff_t;
    using reference = Row const&;
    using pointer = Row const*;
    using iterator_category = std::random_access_iterator_tag;
    using iterator_concept = std::contiguous_iterator_tag;

    checked_pointer() = default;
    checked_pointer(Row const* at, change_guard const& guard) : at_(at), made_(guard) {}

    pointer operator->() const {
        made_.check();
        return at_;
    }

    reference operator*() const { return *operator->(); }
    reference operator[](difference_type offset) const { return operator->()[offset]; }

    checked_pointer& operator+=(difference_type offset) {
        at_ += offset;
        return *this;
    }

    checked_pointer& operator-=(difference_type offset) { return *this += -offset; }
    checked_pointer& operator++() {
        made_.check();
        return *this += 1;
    }

    checked_pointer& operator--() { return *this -= 1; }
    checked_pointer operator++(int) { return std::exchange(*this, *this + 1); }
    checked_pointer operator--(int) { return std::exchange(*this, *this - 1); }

    friend checked_pointer operator+(checked_pointer from, difference_type offset) { return from += offset; }
    friend checked_pointer operator+(difference_type offset, checked_pointer from) { return from += offset; }
    friend checked_pointer operator-(checked_pointer from, difference_type offset) { return from -= offset; }

    difference_type operator-(checked_pointer const& other) const { return at_ - other.at_; }
    auto operator<=>(checked_pointer const& other) const { return at_ <=> other.at_; }
    bool operator==(checked_pointer const& other) const { return at_ == other.at_; }

private:
    Row const* at_ = nullptr;
    change_guard::stamp made_;
};

/// Marks the constructor that takes rows as they are, where the caller knows them to be fit.
struct adopt_rows {};

}  // namespace detail

/// A multiset of rows, which iterates in insertion order.
/// Other rows and structs are matched with its attributes by name. A change that throws leaves it as it was.
/// After a change, its earlier iterators throw when they are used.
template <detail::attribute_declaration... Attrs>
class bag {
    using heading = detail::heading<Attrs...>;

public:
    using value_type = row<Attrs...>;
    using iterator = detail::checked_pointer<value_type>;
    using const_iterator = iterator;
    using size_type = std::size_t;

    bag() = default;
    bag(std::initializer_list<value_type> rows) : rows_(rows) {}
    bag(detail::adopt_rows /*tag*/, std::vector<value_type>&& rows) : rows_(std::move(rows)) {}

    template <class Range>
        requires(!std::same_as<std::remove_cvref_t<Range>, bag> && detail::rows_for<Range, heading>)
    explicit bag(Range&& rows) : rows_(detail::copy_rows<heading>(std::forward<Range>(rows))) {}

    bag(bag const&) = default;
    bag(bag&&) noexcept = default;
    bag& operator=(bag&&) noexcept(false) = default;
    ~bag() = default;

    bag& operator=(bag const& other) {
        *this = bag(other);
        return *this;
    }

    [[nodiscard]] iterator begin() const { return {rows_.data(), guard_}; }
    [[nodiscard]] iterator end() const { return {rows_.data() + rows_.size(), guard_}; }
    [[nodiscard]] size_type size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }

    /// Always true, for code that serves relations too.
    bool insert(value_type added) {
        guard_.before_change();
        rows_.push_back(std::move(added));
        return true;
    }

    template <detail::row_for<heading> Row>
    bool insert(Row const& added) {
        return insert(detail::can_store<heading, Row>::copy(added));
    }

    /// Returns the number of rows added.
    template <detail::rows_for<heading> Range>
    size_type insert(Range&& rows) {
        auto added = detail::copy_rows<heading>(std::forward<Range>(rows));
        guard_.before_change();
        rows_.insert(rows_.end(), std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
        return added.size();
    }

    size_type insert(std::initializer_list<value_type> rows) { return insert<>(rows); }

    /// Removes every copy of the row, and returns their number. Takes time in proportion to the bag's size.
    template <detail::row_comparable_in<heading> Row = value_type>
    size_type erase(Row const& unwanted) {
        auto const record = detail::aligned_record<detail::for_comparing, heading>(unwanted);
        return erase_where(
            [&](value_type const& stored) { return detail::same_records(detail::record_of(stored), record); });
    }

    /// Removes the rows for which an expression or a function is true, and returns their number.
    template <detail::condition_for<value_type> Condition>
    size_type erase_if(Condition const& condition) {
        return erase_where(detail::row_condition<value_type, Condition>(condition));
    }

    template <detail::row_comparable_in<heading> Row = value_type>
    [[nodiscard]] size_type count(Row const& wanted) const {
        auto const record = detail::aligned_record<detail::for_comparing, heading>(wanted);
        size_type copies = 0;
        for (value_type const& stored : rows_) {
            copies += detail::same_records(detail::record_of(stored), record) ? 1U : 0U;
        }
        return copies;
    }

    template <detail::row_comparable_in<heading> Row = value_type>
    [[nodiscard]] bool contains(Row const& wanted) const {
        return count(wanted) > 0;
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

    void clear() {
        guard_.before_change();
        rows_.clear();
    }

    void reserve(size_type rows) {
        guard_.before_change();
        rows_.reserve(rows);
    }

private:
    friend struct detail::guard_access;

    [[nodiscard]] detail::change_guard const* guard() const { return &guard_; }

    /// No row moves until all are tested: a test may throw, or refer to one of them.
    size_type erase_where(auto const& is_unwanted) {
        std::vector<value_type*> staying;
        for (detail::running_pass const testing(guard_); value_type & stored : rows_) {
            if (!is_unwanted(stored)) {
                staying.push_back(&stored);
            }
        }
        size_type const erased = size() - staying.size();
        if (erased > 0) {
            guard_.before_change();
            std::vector<value_type> kept;
            kept.reserve(staying.size());
            for (value_type* const stored : staying) {
                kept.push_back(std::move_if_noexcept(*stored));
            }
            rows_ = std::move(kept);
        }
        return erased;
    }

    detail::change_guard guard_;
    std::vector<value_type> rows_;
};

namespace detail {

template <class... Attrs>
inline constexpr bool is_container<bag<Attrs...>> = true;

}  // namespace detail
}  // namespace relalg
