#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/lang/sql/syntax.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/lang/token_cursor.hpp>
#include <relalg/plan/diagnostics.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail::sql {

/// What SQL's parsers share: names, and telling a query from an expression.
class token_reader : public token_cursor {
public:
    constexpr token_reader(list<token> const& tokens, syntax_store& store, diagnostics& faults)
        : token_cursor(tokens, faults), store_(store) {}

protected:
    [[nodiscard]] constexpr bool at_name() const {
        token const& next = peek();
        return next.kind == token_kind::quoted_name || (next.kind == token_kind::word && !is_reserved(next));
    }

    /// Words that are not reserved, but start a clause where an alias could stand.
    [[nodiscard]] constexpr bool at_clause() const {
        bool const starts_join = at("asof")
                                 && (is(peek(1), "join") || is(peek(1), "inner") || is(peek(1), "left")
                                     || is(peek(1), "right") || is(peek(1), "full"));
        return starts_join || (at("window") && is(peek(2), "as") && is(peek(3), "("));
    }

    constexpr name take_name(std::string_view what) {
        if (!at_name()) {
            fail_expecting(what);
        }
        return take_any_word();
    }

    /// `table`, or `schema.table`.
    constexpr name take_table_name(name& schema) {
        name const first = take_name("a table");
        if (!accept(".")) {
            return first;
        }
        schema = first;
        return take_any_word();
    }

    /// Where nothing but a name can stand, a reserved word is one too.
    constexpr name take_any_word() {
        if (peek().kind != token_kind::word && peek().kind != token_kind::quoted_name) {
            fail_expecting("a name");
        }
        token const& word = take();
        return {word.kind == token_kind::quoted_name ? unquoted(word) : word.text, word.text};
    }

    /// `(a, b)`, or nothing.
    constexpr list<name> take_name_list() {
        list<name> names;
        if (accept("(")) {
            do {
                names.push_back(take_name("a column name"));
            } while (accept(","));
            expect(")");
        }
        return names;
    }

    constexpr std::string_view unquoted(token const& quoted) {
        return write_unquoted(quoted, store_.chars.make(quoted.text.size()));
    }

    /// Whether a query starts `ahead` tokens on. It may start with brackets, as an expression may.
    [[nodiscard]] constexpr bool at_query(std::ptrdiff_t ahead = 0) const {
        std::ptrdiff_t open = 0;
        while (is(peek(ahead + open), "(")) {
            ++open;
        }
        token const& first = peek(ahead + open);
        if (!is(first, "select") && !is(first, "with") && !is(first, "values")) {
            return false;
        }
        std::ptrdiff_t depth = open;
        for (token const* next = &first; open > 0 && next->kind != token_kind::end; ++next) {
            depth += is(*next, "(") ? 1 : is(*next, ")") ? -1 : 0;
            if (depth < open && !continues_query(next[1])) {
                return false;
            }
            open = depth < open ? depth : open;
        }
        return true;
    }

    [[nodiscard]] constexpr syntax_store& store() const { return store_; }

    static constexpr bool is(token const& next, spelling word) { return next.code == word.code; }

private:
    static constexpr bool continues_query(token const& next) {
        return is(next, ")") || is(next, "union") || is(next, "intersect") || is(next, "except") || is(next, "order")
               || is(next, "limit") || next.kind == token_kind::end;
    }

    syntax_store& store_;
};

}  // namespace relalg::detail::sql
