#pragma once

#include <relalg/engine/storage/batch.hpp>
#include <relalg/engine/storage/stored_text.hpp>
#include <relalg/kernel/buffer.hpp>
#include <relalg/value/null.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

namespace relalg::detail {

/// What is known of a column that is held as integers. NULLs do not count.
struct integer_summary {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::size_t runs = 0;  ///< Of equal values in a row: a bound on the number that are distinct.
    bool ascends = true;

    void add(std::int64_t value) {
        first = runs == 0 ? value : first;
        runs += runs == 0 || value != last ? 1 : 0;
        last = value;
        ascends &= value >= highest;
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }

    void merge(integer_summary const& later) {
        if (later.runs > 0) {
            add(later.first);
            runs += later.runs - 1;
            last = later.last;
            ascends &= later.ascends;
            lowest = std::min(lowest, later.lowest);
            highest = std::max(highest, later.highest);
        }
    }

    [[nodiscard]] value_range range() const {
        return {lowest, runs == 0 ? 0 : value_range{lowest}.offset_of(highest) + 1};
    }
};

/// The least and the greatest value among `batch_size` rows of a column that is held as integers.
struct zone {
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();

    void add(std::int64_t value) {
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
};

/// A column that owns its values, text included.
class stored_column {
public:
    explicit stored_column(data_type type = data_type::null) : type_(type) {}

    [[nodiscard]] data_type type() const { return type_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] integer_summary const& summary() const { return summary_; }

    /// The zone map, which covers the rows that `prepare_for_scans` has seen.
    [[nodiscard]] std::span<zone const> zones() const { return zones_; }

    /// A bound on the number of its distinct values.
    [[nodiscard]] std::size_t most_distinct() const {
        column_view const all = view();
        if (all.coded_by != nullptr) {
            return std::min(size_, all.coded_by->size());
        }
        return all.range.count > 0 ? static_cast<std::size_t>(std::min<std::uint64_t>(summary_.runs, all.range.count))
                                   : size_;
    }

    /// For `column_info::digits`.
    [[nodiscard]] std::uint8_t most_digits_held() const {
        if (!is_exact_number(type_) || summary_.runs == 0) {
            return 0;
        }
        return static_cast<std::uint8_t>(std::max({1, count_digits(summary_.lowest), count_digits(summary_.highest)}));
    }

    /// Whether it is known to ascend, with no NULL.
    [[nodiscard]] bool is_sorted() const { return summary_.runs > 0 && summary_.ascends && nulls_.empty(); }

    [[nodiscard]] std::size_t bytes() const {
        return integers_.bytes() + reals_.bytes() + text_.bytes() + nulls_.size();
    }

    /// The rows from `first` on. Appending invalidates it, and any text that was read through it.
    [[nodiscard]] column_view view(std::size_t first = 0) const {
        column_view rows{type_};
        switch (physical_type_of(type_)) {
        case physical_type::text:
            rows = text_.view(first);
            rows.type = type_;
            break;
        case physical_type::real: rows.values = reals_.data() + first; break;
        case physical_type::integer:
            rows = {.type = type_, .values = integers_.data() + first, .range = summary_.range()};
        }
        rows.nulls = nulls_.empty() ? nullptr : nulls_.data() + first;
        return rows;
    }

    /// `rows` may be in any order.
    void append(column_view const& from, std::span<row_id const> rows) {
        switch (physical_type_of(type_)) {
        case physical_type::text: text_.append(from, rows); break;
        case physical_type::real: append_numbers(reals_, from, rows); break;
        case physical_type::integer: append_numbers(integers_, from, rows);
        }
        auto const is_null = [&](row_id row) { return from.is_null(row); };
        if (!nulls_.empty() || (from.nulls != nullptr && std::any_of(rows.begin(), rows.end(), is_null))) {
            nulls_.resize(size_);
            std::transform(rows.begin(), rows.end(), nulls_.extend(rows.size()), is_null);
        }
        size_ += rows.size();
    }

    void append(stored_column const& later) {
        if (is_held_as_text(type_)) {
            text_.append(later.text_, later.view());
        }
        integers_.append(later.integers_);
        reals_.append(later.reals_);
        summary_.merge(later.summary_);
        if (!nulls_.empty() || !later.nulls_.empty()) {
            nulls_.resize(size_);
            nulls_.append(later.nulls_);
            nulls_.resize(size_ + later.size_);
        }
        size_ += later.size_;
    }

    /// The values of `from`, which has this column's type, as `overwrite` takes them. It makes room, and changes no
    /// row.
    [[nodiscard]] buffer<raw_cell> encode(stored_column const& from) {
        column_view const values = from.view();
        buffer<raw_cell> cells(from.size(), {});
        if (values.nulls != nullptr) {
            nulls_.resize(size_);
        }
        if (is_held_as_text(type_)) {
            text_.encode(values, cells);
        }
        for (row_id row = 0; row < cells.size(); ++row) {
            cells[row].is_null = values.is_null(row);
            if (!is_held_as_text(type_)) {
                cells[row].first = is_held_as_integer(type_) ? std::bit_cast<std::uint64_t>(from.integers_[row])
                                                             : std::bit_cast<std::uint64_t>(from.reals_[row]);
            }
        }
        return cells;
    }

    void overwrite(std::size_t row, raw_cell const& cell) noexcept {
        if (!nulls_.empty()) {
            nulls_[row] = cell.is_null ? 1 : 0;
        }
        switch (physical_type_of(type_)) {
        case physical_type::text: return text_.overwrite(row, cell);
        case physical_type::real: reals_[row] = std::bit_cast<double>(cell.first); return;
        case physical_type::integer: integers_[row] = std::bit_cast<std::int64_t>(cell.first);
        }
        if (!cell.is_null) {
            summary_.add(integers_[row]);
            summary_.ascends = false;
            if (row / batch_size < zones_.size()) {
                zones_[row / batch_size].add(integers_[row]);
            }
        }
    }

    /// For a column of a table, which is read many times: codes text that repeats, and extends the zone map.
    void prepare_for_scans() {
        if (type_ == data_type::text && size_ >= batch_size) {
            text_.try_coding(view(), false);
        }
        for (std::size_t first = zones_.size() * batch_size; first + batch_size <= integers_.size();
             first += batch_size) {
            zone bounds;
            for (std::size_t row = first; row < first + batch_size; ++row) {
                if (nulls_.empty() || nulls_[row] == 0) {
                    bounds.add(integers_[row]);
                }
            }
            zones_.push_back(bounds);
        }
    }

    /// For a column whose rows will each be given many times: codes are quicker to copy, hash and compare.
    void code_text() {
        if (type_ == data_type::text) {
            text_.try_coding(view(), true);
        }
    }

    struct checkpoint {
        std::size_t size;
        bool has_nulls;
        integer_summary summary;
    };

    [[nodiscard]] checkpoint now() const { return {size_, !nulls_.empty(), summary_}; }

    /// Takes back all that has been appended since, also by an append that threw. It does not throw.
    void go_back_to(checkpoint const& earlier) {
        size_ = earlier.size;
        switch (physical_type_of(type_)) {
        case physical_type::text: text_.truncate(size_); break;
        case physical_type::real: reals_.resize(size_); break;
        case physical_type::integer: integers_.resize(size_);
        }
        nulls_.resize(earlier.has_nulls ? size_ : 0);
        summary_ = earlier.summary;
        zones_.resize(std::min(zones_.size(), size_ / batch_size));
    }

    /// A value of the column's type, or NULL.
    template <class T>
    void append_value(T const& value) {
        if constexpr (!typed_as<T, data_type::null>) {
            if (!detail::is_null(value)) {
                return push_value(detail::present(value));
            }
        }
        push_null();
    }

private:
    template <class T>
    void append_numbers(buffer<T>& to, column_view const from, std::span<row_id const> rows) {
        T* next = to.extend(rows.size());
        integer_summary summary = summary_;
        for (row_id const row : rows) {
            if (from.is_null(row)) {
                *next++ = 0;
                continue;
            }
            T const value = from.at<T>(row);
            *next++ = value;
            if constexpr (std::is_integral_v<T>) {
                summary.add(value);
            }
        }
        summary_ = summary;
    }

    template <class T>
    void push_value(T const& value) {
        push(detail::to_physical(value));
    }

    [[gnu::noinline]] void push_value(decimal const& value) {
        held_decimal const held(value, type_);
        is_narrow_decimal(type_) ? push(held.units()) : push(held.bytes());
    }

    template <class T>
    void push(T value) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            text_.push(value);
        } else if constexpr (std::is_same_v<T, double>) {
            reals_.push_back(value);
        } else {
            integers_.push_back(value);
            summary_.add(value);
        }
        if (!nulls_.empty()) {
            nulls_.push_back(0);
        }
        ++size_;
    }

    void push_null() {
        switch (physical_type_of(type_)) {
        case physical_type::text: text_.push_null(); break;
        case physical_type::real: reals_.push_back(0); break;
        case physical_type::integer: integers_.push_back(0);
        }
        nulls_.resize(size_++);
        nulls_.push_back(1);
    }

    data_type type_;
    std::size_t size_ = 0;
    buffer<std::int64_t> integers_;
    buffer<double> reals_;
    stored_text text_;
    buffer<std::uint8_t> nulls_;  ///< Empty until the first NULL.
    integer_summary summary_;
    buffer<zone> zones_;
};

}  // namespace relalg::detail
