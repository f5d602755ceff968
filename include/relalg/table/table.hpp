#pragma once

#include <relalg/engine/storage/row_store.hpp>
#include <relalg/expression/attribute.hpp>
#include <relalg/ops/machinery/source.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/table/value.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/table_column.hpp>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

namespace detail {

/// The position that an operator or a row's reader means by `wanted`. Throws where there is not just one.
RELALG_API std::size_t position_of_name(name_list names, std::string_view wanted);

/// What is known of a table that was read from a file.
struct file_notes {
    std::vector<std::string> lines{};          ///< They say how it was read.
    std::vector<std::string> why_unordered{};  ///< For each column, as `column_info` has it; or none at all.
};

/// A stored column as a plan knows it.
inline column_info info_of(table_column const& column, std::size_t position, row_store const& rows,
                           file_notes const& notes) {
    std::string_view const why_unordered =
        notes.why_unordered.empty() ? std::string_view() : notes.why_unordered[position];
    return {{}, column.name, column.type, why_unordered, 0, rows[position].most_digits_held()};
}

/// What a table and its rows share. It never changes.
struct table_data {
    std::vector<table_column> columns;
    std::vector<std::string_view> names;
    std::shared_ptr<row_store> rows;
    file_notes origin;

    table_data(std::vector<table_column> heading, std::shared_ptr<row_store> contents, file_notes notes)
        : columns(std::move(heading)), rows(std::move(contents)), origin(std::move(notes)) {
        for (table_column const& column : columns) {
            names.emplace_back(column.name);
        }
    }

    table_data(table_data const&) = delete;
    table_data& operator=(table_data const&) = delete;

    template <class T>
    void check_readable_as(std::size_t position) const {
        if (!can_read_as<T>(columns[position].type)) {
            fail(error_kind::type, "the column \"", names[position], "\" is ", type_name(columns[position].type),
                 " and cannot be read as ", type_name(type_of<T>));
        }
    }
};

template <class... Attrs>
std::vector<table_column> table_columns(heading<Attrs...> /*declared*/) {
    static_assert((sql_typed<typename Attrs::type> && ...), "a table's columns must have SQL's types");
    return {table_column{std::string(Attrs::name.view()), type_of<typename Attrs::type>}...};
}

inline row_store empty_store_for(std::vector<table_column> const& columns) {
    list<data_type> types;
    for (table_column const& column : columns) {
        types.push_back(column.type);
    }
    return row_store(types);
}

}  // namespace detail

/// A row of a `table`. It keeps the table's contents alive. A column is given by position, by name, or as `"pay"_c`.
class table_row {
public:
    table_row(std::shared_ptr<detail::table_data const> data, std::size_t row)
        : data_(std::move(data)), row_(static_cast<detail::row_id>(row)) {}

    [[nodiscard]] std::size_t size() const { return data_->columns.size(); }

    template <class Column>
    [[nodiscard]] value operator[](Column const& column) const {
        return detail::value_at((*data_->rows)[position_of(column)].view(), row_);
    }

    /// Throws where the value does not fit in a T, as NULL does not unless T is a `std::optional`.
    template <class T, class Column>
    [[nodiscard]] T get(Column const& column) const {
        std::size_t const position = position_of(column);
        data_->check_readable_as<T>(position);
        return detail::read_as<T>((*data_->rows)[position].view(), row_);
    }

private:
    [[nodiscard]] std::size_t position_of(std::string_view name) const {
        return detail::position_of_name(data_->names, name);
    }

    template <fixed_string Name>
    [[nodiscard]] std::size_t position_of(attribute<Name> /*name*/) const {
        return position_of(Name.view());
    }

    template <std::integral Position>
    [[nodiscard]] std::size_t position_of(Position position) const {
        if (std::cmp_less(position, 0) || std::cmp_greater_equal(position, size())) {
            detail::fail(error_kind::name, "the table has no column ", std::to_string(position));
        }
        return static_cast<std::size_t>(position);
    }

    std::shared_ptr<detail::table_data const> data_;
    detail::row_id row_;
};

namespace detail {

class table_iterator {
public:
    using value_type = table_row;
    using reference = table_row;
    using pointer = void;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;

    table_iterator() = default;
    table_iterator(std::shared_ptr<table_data const> data, std::size_t row) : data_(std::move(data)), row_(row) {}

    table_row operator*() const { return {data_, row_}; }
    table_iterator operator++(int) { return {data_, row_++}; }
    bool operator==(table_iterator const& other) const { return row_ == other.row_; }

    bool operator==(std::default_sentinel_t /*end*/) const { return row_ == data_->rows->size(); }

    table_iterator& operator++() {
        ++row_;
        return *this;
    }

private:
    std::shared_ptr<table_data const> data_;
    std::size_t row_ = 0;
};

struct table_access;

}  // namespace detail

/// A bag of rows whose heading is known only at run time. It never changes, and copies share its contents.
class table {
public:
    RELALG_API table();

    // Moving copies, so that a table that is moved from stays whole.
    table(table const&) = default;
    table& operator=(table const&) = default;
    ~table() = default;

    /// Each value must be NULL, of its column's type, or of one that widens to it.
    RELALG_API table(std::vector<table_column> const& columns, std::vector<std::vector<value>> const& rows);

    /// A copy of a relation, a view or a range of structs.
    template <detail::typed_operand Rows>
    explicit table(Rows&& rows) : table(copy_of(detail::as_view(std::forward<Rows>(rows)))) {}

    [[nodiscard]] std::vector<table_column> const& columns() const { return data_->columns; }
    [[nodiscard]] std::size_t size() const { return data_->rows->size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] detail::table_iterator begin() const { return {data_, 0}; }
    [[nodiscard]] detail::table_iterator end() const { return {data_, size()}; }

    [[nodiscard]] table_row operator[](std::size_t row) const {
        if (row >= size()) {
            detail::fail(error_kind::cardinality, "the table has no row ", std::to_string(row));
        }
        return {data_, row};
    }

private:
    friend struct detail::table_access;

    template <std::same_as<detail::row_store> Store>
    table(std::vector<table_column> columns, std::shared_ptr<Store> rows, detail::file_notes origin = {})
        : data_(std::make_shared<detail::table_data const>(std::move(columns), std::move(rows), std::move(origin))) {}

    template <class Node>
    static table copy_of(view<Node> const& from) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            table copy(detail::table_columns(detail::heading_t<Node>{}), {});
            detail::row_store& rows = *copy.data_->rows;
            detail::for_each_record(from, [&]([[maybe_unused]] detail::record_t<Node> const& record) {
                (rows.append_value(Index, record.template get<Index>()), ...);
                rows.end_row();
            });
            return copy;
        }(detail::positions_of<detail::heading_t<Node>>{});
    }

    std::shared_ptr<detail::table_data const> data_;
};

namespace detail {

struct table_access {
    static table_data const& data_of(table const& from) { return *from.data_; }

    RELALG_API static table make(std::vector<table_column> columns, std::shared_ptr<row_store> rows,
                                 file_notes origin = {});
};

inline table_data const& data_of(table const& from) {
    return table_access::data_of(from);
}

RELALG_API table make_table(name_list names, row_store rows);

}  // namespace detail
}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/table/table_inl.hpp>
#endif
