#pragma once

#include <relalg/lang/sql/query_parser.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/statement.hpp>
#include <relalg/plan/search_index.hpp>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace relalg::detail::sql {

/// Parses any statement. Whatever reads rows, as UPDATE, DELETE and CHECK do, is written as a query.
class statement_parser final : public query_parser {
public:
    using query_parser::query_parser;

    statement parse_statement() {
        token const& first = peek();
        statement parsed;
        if (accept("create")) {
            parse_create(parsed);
        } else if (accept("drop")) {
            parse_drop(parsed);
        } else if (accept("insert")) {
            parse_insert(parsed);
        } else if (at("update") || at("delete")) {
            parse_change(parsed);
        } else {
            parse_reading(parsed);
        }
        refuse_any_of({"returning"});
        expect_end();
        parsed.text = text_since(first);
        return parsed;
    }

private:
    void refuse_any_of(std::initializer_list<spelling> words) {
        for (spelling const word : words) {
            if (at(word)) {
                refuse(peek().text);
            }
        }
    }

    [[nodiscard]] bool is_at_algebra() const {
        constexpr std::string_view signs[] = {"π", "σ", "ρ", "γ", "τ", "\\"};
        return std::ranges::any_of(signs, [&](std::string_view sign) { return peek().text.starts_with(sign); });
    }

    void parse_reading(statement& parsed) {
        parsed.kind = accept("explain") ? statement_kind::explain : statement_kind::query;
        parsed.analyzes = parsed.kind == statement_kind::explain && accept("analyze");
        refuse_any_of(
            {"alter", "begin", "commit", "rollback", "pragma", "truncate", "merge", "replace", "analyze", "grant"});
        if (!at("select") && !at("with") && !at("values") && !at("(")) {
            fail_expecting(parsed.kind == statement_kind::explain ? "a query" : "a statement, such as SELECT",
                           is_at_algebra() ? "; this looks like algebra, but the language is SQL" : "");
        }
        parsed.body = parse_query();
    }

    void parse_create(statement& parsed) {
        parsed.replaces = accept("or", "replace");
        static_cast<void>(accept("temp") || accept("temporary"));
        parsed.unique = !parsed.replaces && accept("unique");
        refuse_any_of({"trigger", "function", "schema", "database", "sequence", "materialized"});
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
        parsed.target = take_name("a name");
        if (parsed.kind == statement_kind::create_index) {
            expect("on");
            parsed.indexed_table = take_name("a table");
            parsed.columns = parse_key_columns();
        } else if (parsed.kind == statement_kind::create_view || at("as") || at_plain_name_list()) {
            parsed.columns = take_name_list();
            expect("as");
            parsed.body = parse_query();
        } else {
            parse_table_elements(parsed);
        }
    }

    /// `(a, b) AS`, where the columns have no types.
    [[nodiscard]] bool at_plain_name_list() const {
        std::ptrdiff_t ahead = 2;
        while (peek(ahead).text == ",") {
            ahead += 2;
        }
        return at("(") && peek(ahead).text == ")" && equal_ignoring_case(peek(ahead + 1).text, "as");
    }

    /// The direction of a key's column is read and has no effect.
    list<name> parse_key_columns() {
        list<name> columns;
        expect("(");
        do {
            columns.push_back(take_name("a column name"));
            static_cast<void>(accept("asc") || accept("desc"));
        } while (accept(","));
        expect(")");
        return columns;
    }

    void parse_table_elements(statement& parsed) {
        expect("(");
        do {
            if (at("constraint") || at("primary", "key") || at("unique", "(") || at("check", "(")
                || at("foreign", "key")) {
                if (!parse_constraint(parsed, nullptr)) {
                    fail_expecting("a constraint");
                }
            } else {
                parse_column_definition(parsed);
            }
        } while (accept(","));
        expect(")");
    }

    void parse_column_definition(statement& parsed) {
        column_definition column;
        column.title = take_name("a column name");
        column.type = parse_type().type;
        while (true) {
            refuse_any_of({"autoincrement", "auto_increment", "generated", "collate"});
            if (accept("not", "null")) {
                column.not_null = true;
            } else if (accept("default")) {
                column.default_value = parse_expr();
            } else if (!accept("null") && !parse_constraint(parsed, &column.title)) {
                break;
            }
        }
        parsed.definitions.push_back(column);
    }

    /// A constraint of the table, or of one `column`. False where none starts here.
    bool parse_constraint(statement& parsed, name const* column) {
        bool const is_named = accept("constraint");
        if (is_named) {
            take_name("the constraint's name");
        }
        token const& first = peek();
        auto const own_columns = [&] { return column != nullptr ? list<name>{*column} : parse_key_columns(); };
        constraint rule;
        if (accept("primary", "key") || accept("unique")) {
            rule.kind =
                equal_ignoring_case(first.text, "unique") ? constraint_kind::unique : constraint_kind::primary_key;
            rule.columns = own_columns();
        } else if (accept("check")) {
            rule.kind = constraint_kind::check;
            rule.violations = parse_check(parsed.target);
        } else if (column != nullptr ? at("references") : accept("foreign", "key")) {
            rule.kind = constraint_kind::foreign_key;
            rule.columns = own_columns();
            parse_references(rule);
        } else {
            return is_named && column != nullptr && at("not", "null");
        }
        rule.place = text_since(first);
        parsed.constraints.push_back(std::move(rule));
        return true;
    }

    query const* parse_check(name const& table) {
        token const& first = peek();
        expect("(");
        sql_expr const* const condition = parse_expr();
        if (has_subquery(*condition)) {
            refuse("a subquery in CHECK");
        }
        expect(")");
        sql_expr* const fails = make(sql_expr_kind::call, first, {condition});
        fails->text = "not";
        query* const violations = select_from({.table = table});
        violations->items.push_back({});
        violations->where = fails;
        return violations;
    }

    void parse_references(constraint& rule) {
        expect("references");
        rule.parent = take_name("a table");
        rule.parent_columns = take_name_list();
        while (accept("on", "delete") || accept("on", "update")) {
            if (!accept("restrict") && !accept("no", "action")) {
                refuse("an action such as CASCADE or SET NULL");
            }
        }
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
        parsed.target = take_name("a name");
        parsed.cascades = !accept("restrict") && accept("cascade");
    }

    void parse_insert(statement& parsed) {
        parsed.kind = statement_kind::insert;
        if (at("or")) {
            refuse("INSERT OR");
        }
        expect("into");
        parsed.target = take_name("a table");
        if (!at_query()) {
            parsed.columns = take_name_list();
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
        parsed.target = take_name("a table");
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

    query* select_from(from_item source) {
        from_item* const kept = store().from_items.make();
        *kept = std::move(source);
        query* const select = store().queries.make();
        select->from = kept;
        return select;
    }
};

}  // namespace relalg::detail::sql
