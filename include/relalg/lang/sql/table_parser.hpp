#pragma once

#include <relalg/lang/sql/query_parser.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/statement.hpp>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>

namespace relalg::detail::sql {

/// Spellings that only the declaration of a column takes. Bytes and JSON are held as their text.
inline constexpr type_spelling column_type_spellings[] = {
    {"int2", data_type::integer},        {"mediumint", data_type::integer},
    {"serial", data_type::integer},      {"bigserial", data_type::integer},
    {"smallserial", data_type::integer}, {"float4", data_type::real},
    {"number", data_type::decimal},      {"num", data_type::decimal},

    {"year", data_type::integer},        {"dec", data_type::decimal},
    {"nchar", data_type::text},          {"varchar2", data_type::text},
    {"ntext", data_type::text},          {"mediumtext", data_type::text},
    {"longtext", data_type::text},       {"clob", data_type::text},
    {"blob", data_type::text},           {"bytea", data_type::text},
    {"uuid", data_type::text},           {"json", data_type::text},
    {"jsonb", data_type::text},          {"timestamptz", data_type::timestamp},
    {"datetime2", data_type::timestamp}};

/// Parses the columns and the constraints of a table.
class table_parser : public query_parser {
public:
    using query_parser::query_parser;

protected:
    ~table_parser() = default;

    void refuse_any_of(std::initializer_list<spelling> words) {
        for (spelling const word : words) {
            if (at(word)) {
                refuse(peek().text);
            }
        }
    }

    query* select_from(from_item source) {
        from_item* const kept = store().from_items.make();
        *kept = std::move(source);
        query* const select = store().queries.make();
        select->from = kept;
        return select;
    }

    /// SQLite lets a table declare a column by some words that are reserved here.
    name take_column_name() {
        return at("end") || at("offset") || at("left") || at("right") ? take_any_word() : take_name("a column name");
    }

    /// The direction of a key's column is read and has no effect.
    list<name> parse_key_columns() {
        list<name> columns;
        expect("(");
        do {
            columns.push_back(take_column_name());
            static_cast<void>(accept("asc") || accept("desc"));
            accept("autoincrement");
        } while (accept(","));
        expect(")");
        return columns;
    }

    void parse_table_elements(statement& parsed) {
        expect("(");
        token const& first = peek();
        do {
            parse_table_element(parsed);
        } while (accept(",") || at_table_rule());
        parsed.elements = text_since(first);
        expect(")");
        while (accept("without", "rowid") || accept("strict") || accept(",", "strict")) {
        }
    }

    [[nodiscard]] bool at_table_rule() const {
        return at("constraint") || at("primary", "key") || at("unique", "(") || at("check", "(")
               || at("foreign", "key");
    }

    void parse_table_element(statement& parsed) {
        if (!at_table_rule()) {
            parse_column_definition(parsed);
        } else if (!parse_constraint(parsed, nullptr)) {
            fail_expecting("a constraint");
        }
    }

    void parse_column_definition(statement& parsed) {
        token const& first = peek();
        parsed.definitions.push_back({});
        column_definition& column = parsed.definitions.back();
        column.title = take_column_name();
        column.is_numbered = at("serial") || at("bigserial") || at("smallserial");
        column.is_padded = at("character", "(");
        column.type = parse_column_type();
        while (parse_column_rule(parsed, column)) {
        }
        if (column.is_numbered && column.type != data_type::integer) {
            fail(error_kind::type, {"only a column of integers can be numbered"});
        }
        column.place = text_since(first);
    }

    /// SQLite lets a column have none. It then takes the type of its first values.
    data_type parse_column_type() {
        if (at(",") || at(")") || at("not") || at("primary") || at("unique") || at("default") || at("references")) {
            return data_type::null;
        }
        accept("unsigned", "big");
        auto const* const known =
            std::ranges::find_if(column_type_spellings, [&](type_spelling const& each) { return at(each.word); });
        bool const is_own = known != std::end(column_type_spellings) && accept(known->word);
        data_type const type = (is_own ? parse_rest_of_type(known->type) : parse_type()).type;
        accept("unsigned");
        if (at("[")) {
            refuse("an array");
        }
        return type;
    }

    /// False where none starts here.
    bool parse_column_rule(statement& parsed, column_definition& column) {
        refuse_any_of({"collate"});
        if (accept("not", "null")) {
            column.not_null = true;
        } else if (accept("autoincrement") || accept("auto_increment")) {
            column.is_numbered = true;
        } else if (accept("generated")) {
            parse_identity(column);
        } else if (!accept("default")) {
            return accept("null") || parse_constraint(parsed, &column.title);
        } else if (accept("nextval", "(")) {
            column.is_numbered = true;
            column.sequence = take_sequence_in_quotes();
            expect(")");
        } else {
            column.default_value = parse_default(column.type);
        }
        return true;
    }

    /// SQLite's schemas keep the clock in columns of text too, and also spell it `datetime('now')` or `date('now')`.
    sql_expr const* parse_default(data_type type) {
        token const& first = peek();
        sql_expr const* value = parse_expr();
        auto const calls = [&](std::string_view function) {
            return value->kind == sql_expr_kind::call && equal_ignoring_case(value->text, function);
        };
        if (value->parts.size() == 1 && value->parts[0]->place == "'now'" && (calls("datetime") || calls("date"))) {
            value = make_call(first, calls("date") ? "current_date" : "current_timestamp", {});
        }
        bool const is_clock = calls("current_timestamp") || calls("current_date") || calls("now");
        return is_clock && (type == data_type::text || type == data_type::date) ? make_cast(first, value, {type})
                                                                                : value;
    }

    void parse_identity(column_definition& column) {
        static_cast<void>(accept("always") || accept("by", "default"));
        if (!accept("as", "identity")) {
            refuse("a generated column");
        }
        column.is_numbered = true;
        if (accept("(")) {
            parse_sequence_options(column);
            expect(")");
        }
    }

    /// Those that bound the numbers, or say how a server keeps them, have no effect.
    void parse_sequence_options(column_definition& numbered) {
        while (!at(")") && peek().kind != token_kind::end) {
            if (name schema; accept("sequence", "name")) {
                numbered.sequence = take_table_name(schema);
            } else if (accept("start", "with") || accept("start")) {
                numbered.first_number = take_number();
            } else if (accept("increment", "by") || accept("increment")) {
                peek().text == "1" ? void(take()) : refuse("an INCREMENT other than 1");
            } else {
                take();
            }
        }
    }

    /// `'public.name'`, perhaps with `::regclass`.
    name take_sequence_in_quotes() {
        if (peek().kind != token_kind::text) {
            fail_expecting("the name of a sequence, in quotes");
        }
        token const& written = take();
        lexer words(unquoted(written));
        token last = words.next();
        if (words.next().text == ".") {
            last = words.next();
        }
        accept("::", "regclass");
        return {last.kind == token_kind::quoted_name ? unquoted(last) : last.text, written.text};
    }

    std::int64_t take_number() {
        std::optional<std::int64_t> const number = parse_integer(peek().text);
        if (!number) {
            fail_expecting("a whole number");
        }
        take();
        return number.value_or(0);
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
            accept("asc");
        } else if (accept("check")) {
            rule.kind = constraint_kind::check;
            rule.violations = parse_check(parsed);
        } else if (column != nullptr ? at("references") : accept("foreign", "key")) {
            rule.kind = constraint_kind::foreign_key;
            rule.columns = own_columns();
            parse_references(rule);
        } else {
            return is_named && column != nullptr && at("not", "null");
        }
        rule.place = text_since(first);
        static_cast<void>(accept("deferrable") || accept("not", "deferrable"));
        rule.is_deferred = !accept("initially", "immediate") && accept("initially", "deferred");
        parsed.constraints.push_back(std::move(rule));
        return true;
    }

    /// SQLite's booleans are numbers, so its schemas check one by `flag IN (0, 1)`.
    sql_expr const* with_boolean_as_number(sql_expr const* condition, statement const& table, token const& first) {
        auto const is_tested = [&](column_definition const& column) {
            return column.type == data_type::boolean
                   && equal_ignoring_case(column.title.text, condition->parts[0]->text);
        };
        if (condition->kind != sql_expr_kind::in_list || condition->parts.back()->type != data_type::integer
            || std::ranges::none_of(table.definitions, is_tested)) {
            return condition;
        }
        sql_expr_list parts = condition->parts;
        parts[0] = make_cast(first, parts[0], {data_type::integer});
        return make(sql_expr_kind::in_list, first, std::move(parts));
    }

    query const* parse_check(statement const& table) {
        token const& first = peek();
        expect("(");
        sql_expr const* const condition = with_boolean_as_number(parse_expr(), table, first);
        if (has_subquery(*condition)) {
            refuse("a subquery in CHECK");
        }
        expect(")");
        sql_expr* const fails = make(sql_expr_kind::call, first, {condition});
        fails->text = "not";
        query* const violations = select_from({.table = table.target});
        violations->items.push_back({});
        violations->where = fails;
        return violations;
    }

    void parse_references(constraint& rule) {
        expect("references");
        name schema;
        rule.parent = take_table_name(schema);
        rule.parent_columns = take_name_list();
        accept("match", "simple");
        while (at("on", "delete") || at("on", "update")) {
            take();
            key_action& action = is(take(), "delete") ? rule.on_delete : rule.on_update;
            action = accept("cascade")          ? key_action::cascade
                     : accept("set", "null")    ? key_action::set_null
                     : accept("set", "default") ? key_action::set_default
                                                : key_action::refuse;
            if (action == key_action::refuse && !accept("restrict") && !accept("no", "action")) {
                fail_expecting("CASCADE, SET NULL, SET DEFAULT, RESTRICT or NO ACTION");
            }
        }
    }
};

}  // namespace relalg::detail::sql
