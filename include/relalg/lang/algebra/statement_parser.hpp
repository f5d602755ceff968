#pragma once

#include <relalg/lang/algebra/operation_parser.hpp>
#include <relalg/lang/algebra/syntax.hpp>

#include <memory>
#include <utility>

namespace relalg::detail::algebra {

class statement_parser final : public operation_parser {
public:
    statement_parser(list<token> const& tokens, std::shared_ptr<source_text> source, diagnostics& faults)
        : operation_parser(tokens, *source, faults), owner_(std::move(source)) {}

    statement run() {
        token const& first = peek();
        statement parsed;
        if (!parse_command(parsed)) {
            while (starts_assignment(0) && !is_operator_with_arguments()) {
                parsed.defined.push_back(parse_definition());
            }
            if (peek().kind != token_kind::end) {
                parsed.query = {owner_, parse_expression(false)};
            }
        }
        if (peek().kind != token_kind::end) {
            fail_expecting("an operator, or the end of the statement",
                           is(first, "select") ? "; this looks like SQL, but the language is algebra" : "");
        }
        parsed.text = text_since(first);
        return parsed;
    }

private:
    /// As `sigma (a) = 1 R` is.
    [[nodiscard]] bool is_operator_with_arguments() const { return prefix_at(0) && is(peek(1), "("); }

    definition parse_definition() {
        token const& first = peek();
        name const title = take_name({});
        operation* renamed = nullptr;
        if (at("(")) {
            renamed = source_.add_operation(operator_kind::rename, title.place);
            renamed->title = title;
            renamed->column_titles = parse_name_list();
        }
        follows_equals_sign_ = at("=");
        skip(assignment_sign_size(0));
        operation const* const body = parse_expression(true);
        if (renamed != nullptr) {
            renamed->left = body;
        }
        return {title, {owner_, renamed != nullptr ? renamed : body}, text_since(first)};
    }

    /// False where the statement is not a command.
    bool parse_command(statement& parsed) {
        if (is_relax() && at("\\")) {
            fail(error_kind::syntax, {"syntax error: a statement that starts with a backslash is radb, not RelaX"});
        }
        if (accept("\\list")) {
            parsed.order = command::list;
        } else if (accept("\\help")) {
            parsed.order = command::help;
        } else if (accept("\\quit")) {
            parsed.order = command::quit;
        } else if (accept("\\source")) {
            parsed.order = command::source;
            parsed.argument = take_file_name();
        } else if (accept("\\clear")) {
            parsed.order = accept("!") ? command::clear_with_readers : command::clear;
            parsed.subject = take_view_or_all();
        } else if (accept("\\save")) {
            parsed.order = accept("!") ? command::overwrite : command::save;
            parsed.subject = take_view_or_all();
            parsed.argument = peek().kind == token_kind::end ? std::string_view() : take_file_name();
        } else if (accept("\\sqlexec")) {
            parsed.order = command::sql;
            parsed.argument = take_subscript();
        }
        return parsed.order != command::none;
    }

    name take_view_or_all() { return at("*") ? name{"*", take().text} : take_name("a view, or *"); }

    std::string_view take_file_name() {
        if (peek().kind != token_kind::text && peek().kind != token_kind::quoted_name) {
            fail_expecting("the name of a file, in quotes");
        }
        return unquoted(take());
    }

    std::string_view take_subscript() {
        expect("_{");
        token const& first = peek();
        while (!at("}") && peek().kind != token_kind::end) {
            take();
        }
        std::string_view const inner = text_since(first);
        expect("}");
        return inner;
    }

    std::shared_ptr<source_text const> owner_;
};

}  // namespace relalg::detail::algebra
