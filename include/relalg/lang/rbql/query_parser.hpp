#pragma once

#include <relalg/lang/rbql/expr_parser.hpp>
#include <relalg/lang/rbql/syntax.hpp>
#include <relalg/value/parse.hpp>
#include <relalg/value/table_column.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::rbql {

/// Parses one query: SELECT or UPDATE, and then the other clauses in any order.
class query_parser : public expr_parser {
public:
    using expr_parser::expr_parser;

    query parse_query() {
        if (accept("update")) {
            parse_assignments();
        } else if (accept("select")) {
            parse_selection();
        } else {
            fail_expecting("SELECT or UPDATE");
        }
        while (parse_clause()) {
        }
        refuse_foreign_words();
        expect_end();
        if (query_.join) {
            add_joined_fields_to_stars();
        }
        return std::move(query_);
    }

private:
    void parse_selection() {
        if (accept("top")) {
            query_.limit = take_count();
        }
        if (accept("distinct")) {
            bool const is_call = peek(1).text == "(" && touches_previous(1);
            query_.duplicates = !is_call && accept("count") ? duplicates::counted : duplicates::dropped;
        }
        do {
            if (query_.items.size() == most_columns) {
                fail(error_kind::limit, {"the select list has more than 32767 columns"});
            }
            parse_item();
        } while (accept(","));
    }

    void parse_item() {
        token const& first = peek();
        if (at("*") || ((at("a", ".") || at("b", ".")) && peek(2).text == "*")) {
            side const file = at("b") ? side::b : side::a;
            while (take().text != "*") {
            }
            query_.items.push_back(all_fields(file, text_since(first)));
            return;
        }
        python_expr value = parse_expr();
        std::string_view name = text_since(first);
        if (accept("as")) {
            if (peek().kind != token_kind::word) {
                fail_expecting("a name");
            }
            name = take().text;
        }
        query_.items.push_back({std::move(value), name});
    }

    static select_item all_fields(side file, std::string_view place) {
        return {{.kind = python_expr_kind::variable, .place = place, .variable = {file, record_part::plan}}, place};
    }

    /// With a join, `*` is `a.*, b.*`.
    void add_joined_fields_to_stars() {
        for (auto item = query_.items.begin(); item != query_.items.end(); ++item) {
            if (item->name == "*") {
                item = query_.items.insert(item + 1, all_fields(side::b, item->name));
            }
        }
    }

    void parse_assignments() {
        accept("set");
        do {
            python_expr const target = parse_postfix();
            variable const field = target.variable;
            if (target.kind != python_expr_kind::variable || field.of != side::a || field.part != record_part::field) {
                fail_at(target.place, error_kind::syntax, {"only a field of the input, such as a1, can be updated"});
            }
            expect("=");
            query_.assignments.push_back({field.field, parse_expr()});
            check_chain(query_.assignments.size());
        } while (accept(","));
    }

    bool parse_clause() {
        if (at("where")) {
            start_clause("WHERE", query_.condition.has_value());
            query_.condition = parse_expr();
        } else if (at_any({"join", "inner", "left", "strict"})) {
            check_is_first("JOIN", query_.join.has_value());
            parse_join();
        } else if (at("group")) {
            start_clause("GROUP BY", !query_.group_keys.empty());
            do {
                append_keys(query_.group_keys, parse_expr());
            } while (accept(","));
        } else if (at("order")) {
            start_clause("ORDER BY", !query_.order.empty());
            parse_order();
        } else if (at("limit")) {
            start_clause("LIMIT", query_.limit.has_value());
            query_.limit = take_count();
        } else {
            return false;
        }
        return true;
    }

    void check_is_first(std::string_view clause, bool has_one) {
        if (has_one) {
            fail(error_kind::syntax, {"a query can have only one ", clause == "LIMIT" ? "TOP or " : "", clause});
        }
    }

    void start_clause(std::string_view clause, bool has_one) {
        check_is_first(clause, has_one);
        if (clause != "WHERE" && !query_.assignments.empty()) {
            fail(error_kind::syntax, {"UPDATE prints every record in its place, so it cannot have ", clause});
        }
        take();
        if (clause.ends_with("BY")) {
            expect("by");
        }
    }

    std::int64_t take_count() {
        std::optional<std::int64_t> const count = parse_integer(peek().text);
        if (!count) {
            fail_expecting("a number of records");
        }
        take();
        return *count;
    }

    /// A tuple of keys is the same as its parts.
    static void append_keys(std::vector<python_expr>& keys, python_expr key) {
        if (key.kind != python_expr_kind::list || key.parts.empty()) {
            keys.push_back(std::move(key));
            return;
        }
        for (python_expr& part : key.parts) {
            append_keys(keys, std::move(part));
        }
    }

    /// A direction holds for all the keys since the last one.
    void parse_order() {
        std::vector<python_expr> keys;
        do {
            append_keys(keys, parse_expr());
            if (!at(",")) {
                bool const descending = !accept("asc") && accept("desc");
                for (python_expr& key : std::exchange(keys, {})) {
                    query_.order.push_back({std::move(key), descending});
                }
            }
        } while (accept(","));
    }

    void parse_join() {
        join_clause join;
        if (accept("strict")) {
            expect("left");
            join.kind = join_kind::strict;
        } else if (!accept("inner") && accept("left")) {
            accept("outer");
            join.kind = join_kind::left;
        }
        expect("join");
        token const& first = peek();
        join.file = take_file();
        join.place = text_since(first);
        expect("on");
        do {
            join.keys.push_back(parse_key_pair());
        } while (accept("and"));
        query_.join = std::move(join);
    }

    /// Text in quotes, or all up to the next space.
    std::string take_file() {
        token const& first = peek();
        if (first.kind == token_kind::end || first.kind == token_kind::unclosed) {
            fail_expecting("a file");
        }
        if (first.kind == token_kind::text) {
            return take_text();
        }
        do {
            take();
        } while (peek().kind != token_kind::end && touches_previous(0));
        return std::string(text_since(first));
    }

    key_pair parse_key_pair() {
        token const& first = peek();
        key_pair pair{parse_sum(), {}};
        if (!accept("=")) {
            expect("==");
        }
        pair.from_b = parse_sum();
        if (pair.from_a.reads(side::b)) {
            std::swap(pair.from_a, pair.from_b);
        }
        if (!pair.from_a.reads(side::a) || pair.from_a.reads(side::b) || !pair.from_b.reads(side::b)
            || pair.from_b.reads(side::a)) {
            fail_at(first.text, error_kind::syntax, {"ON must equate a field of each file, as in a2 == b1"});
        }
        return pair;
    }

    query query_;
};

/// The next query of `source`, whose `words` move past it even if it is wrong. Nothing at the end.
inline std::optional<query> parse_next(lexer& words, source_view source) {
    while (!words.at_end()) {
        if (list<token> const tokens = words.next_statement(); tokens.size() > 1) {
            diagnostics faults(source);
            return query_parser(tokens, faults).parse_query();
        }
    }
    return std::nullopt;
}

}  // namespace relalg::detail::rbql
