#pragma once

#include <relalg/lang/sql/syntax.hpp>
#include <relalg/value/utf8.hpp>

#include <cstdint>
#include <string_view>

namespace relalg::detail::sql {

enum class statement_kind : std::uint8_t {
    query,
    explain,
    create_table,
    create_view,
    create_index,
    drop_table,
    drop_view,
    drop_index,
    insert,
    update,   ///< `body` gives the number of each row to change, then the new value of each of `columns`.
    delete_,  ///< `body` gives the number of each row to remove.
};

struct column_definition {
    name title;
    data_type type = data_type::null;
    bool not_null = false;
    sql_expr const* default_value = nullptr;
};

enum class constraint_kind : std::uint8_t { primary_key, unique, check, foreign_key };

struct constraint {
    constraint_kind kind = constraint_kind::unique;
    std::string_view place;
    list<name> columns{};
    query const* violations = nullptr;  ///< The rows that fail a CHECK.
    name parent{};
    list<name> parent_columns{};
};

struct statement {
    statement_kind kind = statement_kind::query;
    bool analyzes = false;  ///< An EXPLAIN that runs its query.
    std::string_view text;
    name target;
    name indexed_table;
    bool conditional = false;  ///< IF EXISTS, or IF NOT EXISTS.
    bool replaces = false;
    bool cascades = false;
    bool unique = false;
    list<name> columns;
    list<column_definition> definitions;
    list<constraint> constraints;
    query const* body = nullptr;
};

/// Whether a value of INSERT or UPDATE is the word DEFAULT.
constexpr bool is_default(sql_expr const& value) {
    return value.kind == sql_expr_kind::column && equal_ignoring_case(value.place, "default");
}

}  // namespace relalg::detail::sql
