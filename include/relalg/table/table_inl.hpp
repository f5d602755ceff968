#pragma once

#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/nearest_name.hpp>
#include <relalg/table/table.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace relalg {
namespace detail {

RELALG_API std::size_t position_of_name(name_list names, std::string_view wanted) {
    std::size_t found = find_name(names, wanted);
    if (found == not_found) {
        found = find_only(names, [=](std::string_view name) { return equal_ignoring_case(name, wanted); });
    }
    if (found == found_twice) {
        fail(error_kind::name, "the column name \"", wanted, "\" is ambiguous");
    }
    if (found == not_found) {
        nearest_name nearest(wanted);
        for (std::string_view const name : names) {
            nearest.consider(name);
            nearest.consider(bare_name(name));
        }
        diagnostics faults;
        nearest.report(faults, {}, "column");
    }
    return found;
}

inline void append_widened(row_store& rows, std::size_t column, std::monostate /*null*/) {
    rows.append_value(column, std::optional<untyped>());
}

template <class Given>
void append_widened(row_store& rows, std::size_t column, Given const& given) {
    with_native(rows[column].type(), [&]<class Stored>(Stored) {
        if constexpr (storable<Given, Stored>) {
            rows.append_value(column, detail::convert_exactly<Stored>(given));
        }
    });
}

inline void append_values(row_store& rows, std::vector<table_column> const& columns, std::vector<value> const& row) {
    if (row.size() != columns.size()) {
        fail(error_kind::type, "a row must have one value for each column");
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
        data_type const type = columns[i].type;
        data_type const given = type_of_value(row[i]);
        bool const is_rounded = given == data_type::real && is_decimal(type);
        if (!widens_to(given, type) && !is_rounded) {
            fail(error_kind::type, "the column \"", columns[i].name, "\" cannot hold ", type_name(given));
        }
        std::visit([&](auto const& held) { detail::append_widened(rows, i, held); }, row[i]);
    }
    rows.end_row();
}

RELALG_API table table_access::make(std::vector<table_column> columns, std::shared_ptr<row_store> rows,
                                    file_notes origin) {
    return {std::move(columns), std::move(rows), std::move(origin)};
}

RELALG_API table make_table(name_list names, row_store rows) {
    std::vector<table_column> columns;
    columns.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        columns.push_back({std::string(names[i]), rows[i].type()});
    }
    return table_access::make(std::move(columns), std::make_shared<row_store>(std::move(rows)));
}

}  // namespace detail

RELALG_API table::table() : table({}, std::make_shared<detail::row_store>()) {}

RELALG_API table::table(std::vector<table_column> const& columns, std::vector<std::vector<value>> const& rows)
    : table(columns, std::make_shared<detail::row_store>(detail::empty_store_for(columns))) {
    for (std::vector<value> const& row : rows) {
        detail::append_values(*data_->rows, columns, row);
    }
}

}  // namespace relalg
