#pragma once

#include <relalg/engine/arena.hpp>
#include <relalg/engine/batch.hpp>
#include <relalg/value/null.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace relalg::detail {

/// A column that owns its values, text included.
class stored_column {
public:
    explicit stored_column(data_type type) : type_(type) {}

    [[nodiscard]] data_type type() const { return type_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * (type_ == data_type::text ? 16 : 8) + text_bytes_; }

    /// The rows from `first` on. Appending invalidates it.
    [[nodiscard]] column_view view(std::size_t first = 0) const {
        auto const* const values = with_physical(
            type_, [&]<class T>(T) -> void const* { return std::get<std::vector<T>>(values_).data() + first; });
        return {type_, values, nulls_.empty() ? nullptr : nulls_.data() + first};
    }

    /// `rows` may be in any order.
    void append(column_view const& from, std::span<row_id const> rows) {
        with_physical(type_, [&]<class T>(T) {
            for (row_id const row : rows) {
                from.is_null(row) ? push_null<T>() : push<T>(from.at<T>(row));
            }
        });
    }

    /// A value of the column's type, or NULL.
    template <class T>
    void append_value(T const& value) {
        if constexpr (typed_as<T, data_type::null>) {
            with_physical(type_, [&]<class Physical>(Physical) { push_null<Physical>(); });
        } else if (detail::is_null(value)) {
            push_null<physical_t<T>>();
        } else {
            push(detail::to_physical(detail::present(value)));
        }
    }

private:
    template <class T>
    void push(T value) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            text_bytes_ += value.size();
            value = text_.keep(value);
        }
        std::get<std::vector<T>>(values_).push_back(value);
        if (!nulls_.empty()) {
            nulls_.push_back(0);
        }
        ++size_;
    }

    template <class T>
    void push_null() {
        std::get<std::vector<T>>(values_).emplace_back();
        nulls_.resize(size_++);
        nulls_.push_back(1);
    }

    data_type type_;
    std::size_t size_ = 0;
    std::tuple<std::vector<std::int64_t>, std::vector<double>, std::vector<std::string_view>> values_;
    std::vector<std::uint8_t> nulls_;  ///< Empty until the first NULL.
    arena text_;
    std::size_t text_bytes_ = 0;
};

using column_views = std::vector<column_view>;

/// Rows in columns: a table's contents, or what an operator holds.
class row_store {
public:
    row_store() = default;

    explicit row_store(std::span<data_type const> types) {
        columns_.reserve(types.size());
        for (data_type const type : types) {
            columns_.emplace_back(type);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t width() const { return columns_.size(); }
    [[nodiscard]] stored_column const& operator[](std::size_t position) const { return columns_[position]; }

    [[nodiscard]] std::vector<data_type> types() const {
        std::vector<data_type> all;
        all.reserve(width());
        for (stored_column const& column : columns_) {
            all.push_back(column.type());
        }
        return all;
    }

    [[nodiscard]] column_views views(std::size_t first = 0) const {
        column_views all;
        all.reserve(width());
        for (stored_column const& column : columns_) {
            all.push_back(column.view(first));
        }
        return all;
    }

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (stored_column const& column : columns_) {
            total += column.bytes();
        }
        return total;
    }

    /// `rows` may be in any order.
    void append(std::span<column_view const> from, std::span<row_id const> rows) {
        entry_at(size_ + rows.size());
        for (std::size_t i = 0; i < width(); ++i) {
            columns_[i].append(from[i], rows);
        }
        size_ += rows.size();
    }

    void append(row_store const& from) {
        arena scratch;
        append(from.views(), first_rows(from.size(), scratch));
    }

    /// To add a row by values: one `append_value` for each column, then `end_row`.
    template <class T>
    void append_value(std::size_t position, T const& value) {
        columns_[position].append_value(value);
    }

    void end_row() { size_ = entry_at(size_ + 1); }

    /// A store of just these rows, in this order.
    [[nodiscard]] row_store picked(std::span<row_id const> rows) const {
        row_store result(types());
        result.append(views(), rows);
        return result;
    }

private:
    std::vector<stored_column> columns_;
    std::size_t size_ = 0;
};

}  // namespace relalg::detail
