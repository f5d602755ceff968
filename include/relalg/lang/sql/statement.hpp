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
    alter_table,   ///< `addition` joins the declaration of the table, or of the one column in `columns`.
    set_sequence,  ///< `last_number` is given to the sequence, or the table, that `target` names.
    begin,
    commit,
    rollback,
    passed_over,  ///< One about a server. `target` is a schema that it makes, if any.
    copy,         ///< An insert of the rows in `data`.
    insert,
    update,   ///< `body` gives the number of each row to change, then the new value of each of `columns`.
    delete_,  ///< `body` gives the number of each row to remove.
};

struct column_definition {
    name title;
    data_type type = data_type::null;
    bool not_null = false;
    sql_expr const* default_value = nullptr;
    bool is_numbered = false;  ///< NULL stands for the next number.
    name sequence{};
    std::int64_t first_number = 1;
    bool is_padded = false;  ///< A CHARACTER(n), whose values PostgreSQL writes with spaces after them.
    std::string_view place{};
};

/// What becomes of the rows that refer to a key when it goes or changes.
enum class key_action : std::uint8_t { refuse, cascade, set_null, set_default };

enum class constraint_kind : std::uint8_t { primary_key, unique, check, foreign_key };

struct constraint {
    constraint_kind kind = constraint_kind::unique;
    std::string_view place;
    list<name> columns{};
    query const* violations = nullptr;  ///< The rows that fail a CHECK.
    name parent{};
    list<name> parent_columns{};
    key_action on_delete = key_action::refuse;
    key_action on_update = key_action::refuse;
    bool is_deferred = false;  ///< A foreign key that a transaction checks only at its end.
};

struct statement {
    statement_kind kind = statement_kind::query;
    bool analyzes = false;  ///< An EXPLAIN that runs its query.
    std::string_view text;
    name target;
    name schema;  ///< That of the table.
    name indexed_table;
    bool conditional = false;  ///< IF EXISTS, or IF NOT EXISTS.
    bool replaces = false;
    bool cascades = false;
    bool unique = false;
    list<name> columns;
    list<column_definition> definitions;
    list<constraint> constraints;
    query const* body = nullptr;

    std::string_view elements;  ///< Of CREATE TABLE, the text between its brackets.
    std::string_view addition;
    std::string_view data;
    std::int64_t last_number = 0;
    bool suspends_foreign_keys = false;  ///< `PRAGMA foreign_keys = OFF`.
    bool is_first_passed_over = false;   ///< Of its script, so it gives the notice.
};

/// Whether a value of INSERT or UPDATE is the word DEFAULT.
constexpr bool is_default(sql_expr const& value) {
    return value.kind == sql_expr_kind::column && equal_ignoring_case(value.place, "default");
}

}  // namespace relalg::detail::sql
