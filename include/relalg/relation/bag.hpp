#pragma once

#include <relalg/relation/alignment.hpp>
#include <relalg/relation/heading.hpp>
#include <relalg/relation/row.hpp>
#include <relalg/relation/row_traits.hpp>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <ranges>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

template <class Range>
concept row_range = std::ranges::input_range<Range> && row_like<std::ranges::range_value_t<Range>>;

template <row_range Range>
using heading_of_range = heading_of<std::ranges::range_value_t<Range>>;

template <class Row, class Heading>
concept row_for = row_like<Row> && aligns<heading_of<Row>, for_storing, Heading>;

template <class Range, class Heading>
concept rows_for = row_range<Range> && row_for<std::ranges::range_value_t<Range>, Heading>;

template <class Row, class Heading>
concept row_comparable_in = row_like<Row> && aligns<heading_of<Row>, for_comparing, Heading>;

template <class Rows>
constexpr auto heading_given() {
    if constexpr (row_like<Rows>) {
        return heading_of<Rows>{};
    } else if constexpr (row_range<Rows&>) {
        return heading_of_range<Rows&>{};
    }
}

/// Why a row, or a range of rows, does not fit a heading. There is no such type where it does.
template <class Purpose, class Heading, class Rows>
    requires row_like<Rows> || row_range<Rows&>
using misfit = typename alignment<Purpose, Heading, decltype(heading_given<Rows>())>::report;

template <class Heading, row_for<Heading> Row>
auto copy_row(Row const& from) {
    return detail::to_row(Heading{}, detail::record_of(from), alignment<for_storing, Heading, heading_of<Row>>{});
}

/// Bulk inserts copy first, so a range that fails half way changes nothing and a view may read its own target.
template <class Heading, rows_for<Heading> Range>
auto copy_rows(Range&& range) {
    std::vector<typename Heading::template applied_to<row>> rows;
    if constexpr (std::ranges::sized_range<Range>) {
        rows.reserve(static_cast<std::size_t>(std::ranges::size(range)));
    }
    for (std::ranges::range_value_t<Range> const& from : range) {
        rows.push_back(detail::copy_row<Heading>(from));
    }
    return rows;
}

/// Marks the constructor that takes rows as they are, where the caller knows them to be fit.
struct adopt_rows {};

}  // namespace detail

/// A multiset of rows, which iterates in insertion order.
/// Other rows and structs are matched with its attributes by name. A change that throws leaves it as it was.
template <detail::attribute_declaration... Attrs>
class bag {
    using heading = detail::heading<Attrs...>;

public:
    using value_type = row<Attrs...>;
    using iterator = typename std::vector<value_type>::const_iterator;
    using const_iterator = iterator;
    using size_type = std::size_t;

    bag() = default;
    bag(std::initializer_list<value_type> rows) : rows_(rows) {}
    bag(detail::adopt_rows /*tag*/, std::vector<value_type>&& rows) : rows_(std::move(rows)) {}

    template <detail::rows_for<heading> Range>
        requires(!std::same_as<std::remove_cvref_t<Range>, bag>)
    explicit bag(Range&& rows) : rows_(detail::copy_rows<heading>(std::forward<Range>(rows))) {}

    bag(bag const&) = default;
    bag(bag&&) noexcept = default;
    bag& operator=(bag&&) noexcept = default;
    ~bag() = default;

    bag& operator=(bag const& other) {
        *this = bag(other);
        return *this;
    }

    [[nodiscard]] iterator begin() const { return rows_.begin(); }
    [[nodiscard]] iterator end() const { return rows_.end(); }
    [[nodiscard]] size_type size() const { return rows_.size(); }
    [[nodiscard]] bool empty() const { return rows_.empty(); }

    /// Always true, for code that serves relations too.
    bool insert(value_type added) {
        rows_.push_back(std::move(added));
        return true;
    }

    template <detail::row_for<heading> Row>
    bool insert(Row const& added) {
        return insert(detail::copy_row<heading>(added));
    }

    /// Returns the number of rows added.
    template <detail::rows_for<heading> Range>
    size_type insert(Range&& rows) {
        auto added = detail::copy_rows<heading>(std::forward<Range>(rows));
        rows_.insert(rows_.end(), std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
        return added.size();
    }

    size_type insert(std::initializer_list<value_type> rows) { return insert<>(rows); }

    /// Removes every copy of the row, and returns their number. Takes time in proportion to the bag's size.
    template <detail::row_comparable_in<heading> Row = value_type>
    size_type erase(Row const& unwanted) {
        // No row moves until all are compared: comparing may throw, and `unwanted` may be one of them.
        auto const record = detail::aligned_record<detail::for_comparing, heading>(unwanted);
        std::vector<value_type*> staying;
        for (value_type& stored : rows_) {
            if (!detail::same_records(detail::record_of(stored), record)) {
                staying.push_back(&stored);
            }
        }
        size_type const erased = size() - staying.size();
        if (erased > 0) {
            keep_only(staying);
        }
        return erased;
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
    auto insert(Rows&& rows) -> detail::misfit<detail::for_storing, heading, Rows>;

    template <detail::row_like Row>
    auto erase(Row const& unwanted) -> detail::misfit<detail::for_comparing, heading, Row>;

    template <detail::row_like Row>
    auto contains(Row const& wanted) const -> detail::misfit<detail::for_comparing, heading, Row>;

    void clear() { rows_.clear(); }
    void reserve(size_type rows) { rows_.reserve(rows); }

private:
    void keep_only(std::vector<value_type*> const& staying) {
        std::vector<value_type> kept;
        kept.reserve(staying.size());
        for (value_type* const stored : staying) {
            kept.push_back(std::move_if_noexcept(*stored));
        }
        rows_ = std::move(kept);
    }

    std::vector<value_type> rows_;
};

}  // namespace relalg
