#pragma once

#include <relalg/lang/sql/table_parser.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace relalg::detail::sql {

/// Parses the statements that dumps have around their tables: those about a server, sequences, transactions and COPY.
class dump_parser : public table_parser {
public:
    using table_parser::table_parser;

protected:
    ~dump_parser() = default;

    /// False, with nothing taken, for any other statement.
    bool parse_dump_statement(statement& parsed) {
        if (at("copy")) {
            parse_copy(parsed);
            return true;
        }
        return parse_transaction(parsed) || parse_sequence(parsed) || pass_over(parsed);
    }

    void skip_rest() {
        while (peek().kind != token_kind::end && peek().kind != token_kind::unclosed) {
            take();
        }
    }

    [[nodiscard]] bool has_ahead(spelling first, spelling second) const {
        for (std::ptrdiff_t ahead = 0; peek(ahead).kind != token_kind::end; ++ahead) {
            if (is(peek(ahead), first) && is(peek(ahead + 1), second)) {
                return true;
            }
        }
        return false;
    }

private:
    static bool is_any(token const& word, std::initializer_list<spelling> wanted) {
        return std::ranges::any_of(wanted, [&](spelling const& each) { return is(word, each); });
    }

    bool parse_transaction(statement& parsed) {
        if (accept("begin") || accept("start", "transaction")) {
            parsed.kind = statement_kind::begin;
            static_cast<void>(accept("deferred") || accept("immediate") || accept("exclusive"));
        } else if (accept("commit") || accept("end")) {
            parsed.kind = statement_kind::commit;
        } else if (accept("rollback")) {
            parsed.kind = statement_kind::rollback;
        } else {
            return false;
        }
        static_cast<void>(accept("transaction") || accept("work"));
        return true;
    }

    /// Whether `pg_catalog.name(` is what a SELECT starts with.
    [[nodiscard]] bool at_server_call(spelling function) const {
        return at("select", "pg_catalog") && is(peek(3), function);
    }

    bool parse_sequence(statement& parsed) {
        if (accept("create", "sequence")) {
            static_cast<void>(accept("if", "not") && accept("exists"));
            column_definition numbered;
            parsed.target = take_table_name(numbered.title);
            parse_sequence_options(numbered);
            parsed.last_number = numbered.first_number - 1;
        } else if (at_server_call("setval") || at("select", "setval")) {
            while (!is(take(), "setval")) {
            }
            expect("(");
            parsed.target = take_sequence_in_quotes();
            expect(",");
            parsed.last_number = take_number();
            parsed.last_number -= accept(",", "false") ? 1 : 0;
            accept(",", "true");
            expect(")");
        } else if (at("insert", "into") && is(peek(2), "sqlite_sequence") && peek(5).kind == token_kind::text) {
            while (peek().kind != token_kind::text) {
                take();
            }
            parsed.target = {unquoted(peek()), peek().text};
            take();
            expect(",");
            parsed.last_number = take_number();
            expect(")");
        } else {
            return false;
        }
        parsed.kind = statement_kind::set_sequence;
        return true;
    }

    [[nodiscard]] bool is_about_a_server() const {
        if (is_any(peek(), {"create", "drop", "alter"})) {
            return is_any(peek(1), {"database", "schema", "user", "role", "extension", "default"})
                   || at("drop", "sequence") || (at("alter") && (has_ahead("owner", "to") || has_ahead("owned", "by")));
        }
        if (at("insert", "into") || at("delete", "from")) {
            return is_any(peek(2), {"sqlite_sequence", "sqlite_stat1", "sqlite_stat4"});
        }
        return is_any(peek(), {"pragma", "set", "reset", "grant", "revoke", "use", "vacuum"}) || at("comment", "on")
               || (at("analyze") && !at_query(1)) || at_server_call("set_config") || peek().kind == token_kind::braced;
    }

    bool pass_over(statement& parsed) {
        if (!is_about_a_server()) {
            return false;
        }
        parsed.kind = statement_kind::passed_over;
        parsed.suspends_foreign_keys = at("pragma", "foreign_keys") && (is(peek(3), "off") || peek(3).text == "0");
        // Its name is too long for a `spelling`.
        if (equal_ignoring_case(peek(1).text, "standard_conforming_strings")
            && (is(peek(3), "off") || peek(3).text == "'off'")) {
            refuse("a backslash as an escape in text");
        }
        if (accept("create", "schema") || accept("use")) {
            static_cast<void>(accept("if", "not") && accept("exists"));
            parsed.target = take_any_word();
        }
        skip_rest();
        return true;
    }

    void parse_copy(statement& parsed) {
        take();
        parsed.kind = statement_kind::copy;
        parsed.target = take_table_name(parsed.schema);
        parsed.columns = take_name_list();
        if (!accept("from", "stdin") || peek().kind != token_kind::end) {
            refuse("a COPY other than FROM stdin, in the plain format,");
        }
        std::string_view const end = peek().text;
        if (!end.ends_with("\n\\.")) {
            fail(error_kind::syntax,
                 {"syntax error: the rows of COPY ", parsed.target.text, " never end with a line \\."});
        }
        parsed.data = end.substr(0, end.size() - 2).substr(end.find('\n') + 1);
        query* const rows = select_from({.table = parsed.target});
        rows->items.push_back({});
        parsed.body = rows;
    }
};

}  // namespace relalg::detail::sql
