#pragma once

#include <relalg/lang/sql/dump_parser.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/statement.hpp>
#include <relalg/plan/search_index.hpp>

#include <algorithm>
#include <utility>

namespace relalg::detail::sql {

/// Parses any statement. Whatever reads rows, as UPDATE, DELETE and CHECK do, is written as a query.
class statement_parser final : public dump_parser {
public:
    using dump_parser::dump_parser;

    statement parse_statement() {
        token const& first = peek();
        statement parsed;
        if (!parse_dump_statement(parsed)) {
            parse_by_first_word(parsed);
        }
        refuse_any_of({"returning"});
        expect_end();
        parsed.text = text_since(first);
        return parsed;
    }

private:
    void parse_by_first_word(statement& parsed) {
        if (accept("create")) {
            parse_create(parsed);
        } else if (accept("alter", "table")) {
            parse_alter(parsed);
        } else if (accept("drop")) {
            parse_drop(parsed);
        } else if (accept("insert")) {
            parse_insert(parsed);
        } else if (at("update") || at("delete")) {
            parse_change(parsed);
        } else {
            parse_reading(parsed);
        }
    }

    [[nodiscard]] bool is_at_algebra() const {
        constexpr std::string_view signs[] = {"π", "σ", "ρ", "γ", "τ", "\\"};
        return std::ranges::any_of(signs, [&](std::string_view sign) { return peek().text.starts_with(sign); });
    }

    void parse_reading(statement& parsed) {
        parsed.kind = accept("explain") ? statement_kind::explain : statement_kind::query;
        parsed.analyzes = parsed.kind == statement_kind::explain && accept("analyze");
        refuse_any_of({"alter", "savepoint", "truncate", "merge", "replace", "do"});
        if (!at("select") && !at("with") && !at("values") && !at("(")) {
            fail_expecting(parsed.kind == statement_kind::explain ? "a query" : "a statement, such as SELECT",
                           is_at_algebra() ? "; this looks like algebra, but the language is SQL" : "");
        }
        parsed.body = parse_query();
    }

    void parse_create(statement& parsed) {
        parsed.replaces = accept("or", "replace");
        static_cast<void>(accept("temp") || accept("temporary") || accept("unlogged"));
        parsed.unique = !parsed.replaces && accept("unique");
        refuse_any_of(
            {"trigger", "function", "procedure", "rule", "policy", "type", "domain", "virtual", "materialized"});
        if (!parsed.unique && accept("view")) {
            parsed.kind = statement_kind::create_view;
        } else if (!parsed.replaces && accept("index")) {
            parsed.kind = statement_kind::create_index;
        } else if (!parsed.replaces && !parsed.unique && accept("table")) {
            parsed.kind = statement_kind::create_table;
        } else {
            fail_expecting(parsed.replaces ? "VIEW" : parsed.unique ? "INDEX" : "TABLE, VIEW or INDEX");
        }
        parsed.conditional = accept("if", "not");
        if (parsed.conditional) {
            expect("exists");
        }
        parsed.target = take_table_name(parsed.schema);
        if (parsed.kind == statement_kind::create_index) {
            parse_index(parsed);
        } else if (parsed.kind == statement_kind::create_view || at("as") || at_plain_name_list()) {
            parsed.columns = take_name_list();
            expect("as");
            parsed.body = parse_query();
        } else {
            parse_table_elements(parsed);
        }
    }

    /// An index on an expression or on some rows changes no result unless it is unique.
    void parse_index(statement& parsed) {
        expect("on");
        parsed.indexed_table = take_table_name(parsed.schema);
        if (accept("using")) {
            take();
        }
        std::ptrdiff_t end = 1;
        while (peek(end).kind != token_kind::end && (peek(end).kind != token_kind::sign || is(peek(end), ","))) {
            ++end;
        }
        if (peek(end).kind == token_kind::end || (is(peek(end), ")") && !is(peek(end + 1), "where"))) {
            parsed.columns = parse_key_columns();
        } else if (parsed.unique) {
            refuse("a unique index on an expression, or on only some rows,");
        } else {
            parsed.kind = statement_kind::passed_over;
            parsed.target = {};
            skip_rest();
        }
    }

    /// What is added is parsed here only for its faults. It counts once it is in the table's declaration.
    void parse_alter(statement& parsed) {
        parsed.kind = statement_kind::alter_table;
        parsed.conditional = accept("if", "exists");
        accept("only");
        parsed.target = take_table_name(parsed.schema);
        bool const is_of_column = accept("alter");
        if (is_of_column) {
            accept("column");
            parsed.columns = {take_name("a column name")};
        }
        if (is_of_column ? !accept("set") && !accept("add") : !accept("add")) {
            return skip_rest();  // It is refused if there is such a table. A dump that cleans up first has none.
        }
        accept("column");
        token const& first = peek();
        if (column_definition column; !is_of_column) {
            parse_table_element(parsed);
        } else if (!parse_column_rule(parsed, column)) {
            fail_expecting("DEFAULT, NOT NULL or GENERATED");
        }
        parsed.addition = text_since(first);
    }

    /// `(a, b) AS`, where the columns have no types.
    [[nodiscard]] bool at_plain_name_list() const {
        std::ptrdiff_t ahead = 2;
        while (peek(ahead).text == ",") {
            ahead += 2;
        }
        return at("(") && peek(ahead).text == ")" && equal_ignoring_case(peek(ahead + 1).text, "as");
    }

    void parse_drop(statement& parsed) {
        if (accept("view")) {
            parsed.kind = statement_kind::drop_view;
        } else if (accept("index")) {
            parsed.kind = statement_kind::drop_index;
        } else {
            expect("table");
            parsed.kind = statement_kind::drop_table;
        }
        parsed.conditional = accept("if", "exists");
        parsed.target = take_table_name(parsed.schema);
        parsed.cascades = !accept("restrict") && accept("cascade");
    }

    void parse_insert(statement& parsed) {
        parsed.kind = statement_kind::insert;
        if (at("or")) {
            refuse("INSERT OR");
        }
        expect("into");
        parsed.target = take_table_name(parsed.schema);
        if (!at_query()) {
            parsed.columns = take_name_list();
        }
        if (accept("overriding", "system")) {
            expect("value");
        }
        parsed.body = parsed.columns.empty() && accept("default", "values") ? nullptr : parse_query();
        if (at("on", "conflict")) {
            refuse("ON CONFLICT");
        }
    }

    void parse_change(statement& parsed) {
        parsed.kind = accept("update") ? statement_kind::update : statement_kind::delete_;
        if (parsed.kind == statement_kind::delete_) {
            expect("delete");
            expect("from");
        }
        sql_expr* const row_number = make(sql_expr_kind::column, peek());
        parsed.target = take_table_name(parsed.schema);
        name const alias = parse_alias();
        row_number->qualifier = alias.text.empty() ? parsed.target.text : alias.text;
        row_number->text = row_number_name;

        query* const rows = select_from({.table = parsed.target, .alias = alias, .with_row_numbers = true});
        rows->items.push_back({row_number, {}});
        if (parsed.kind == statement_kind::update) {
            expect("set");
            search_index assigned;
            do {
                parse_assignment(parsed.columns, assigned, *rows);
            } while (accept(","));
        }
        if (at("from") || at("using")) {
            refuse("a second table in UPDATE or DELETE");
        }
        rows->where = accept("where") ? parse_expr() : nullptr;
        parsed.body = rows;
    }

    /// Of several assignments to one column the last counts, as in SQLite.
    void parse_assignment(list<name>& columns, search_index& by_name, query& rows) {
        name const column = take_name("a column name");
        expect("=");
        by_name.cover(columns, [](name const& earlier) { return earlier.text; });
        for (std::size_t i = by_name.first(column.text); i < columns.size(); i = by_name.next(i)) {
            if (equal_ignoring_case(columns[i].text, column.text)) {
                rows.items[i + 1].value = parse_expr();
                return;
            }
        }
        columns.push_back(column);
        rows.items.push_back({parse_expr(), {}});
    }
};

}  // namespace relalg::detail::sql
