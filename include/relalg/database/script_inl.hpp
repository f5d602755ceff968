#pragma once

#include <relalg/database/parsed_statement.hpp>
#include <relalg/database/script.hpp>
#include <relalg/lang/sql/script_lexer.hpp>
#include <relalg/lang/sql/statement_parser.hpp>

namespace relalg {

RELALG_API std::string_view statement::text() const {
    return parsed_->syntax.text;
}

RELALG_API bool statement::gives_rows() const {
    using enum detail::sql::statement_kind;
    return parsed_->syntax.kind == query || parsed_->syntax.kind == explain;
}

RELALG_API script::script(std::string text) : script(std::make_shared<detail::indexed_text const>(std::move(text))) {}

RELALG_API std::optional<statement> script::next() {
    detail::sql::script_lexer words(source_->text, bytes_read_);
    while (!words.at_end()) {
        detail::list<detail::token> const tokens = words.next_statement();
        bytes_read_ = source_->text.size() - words.bytes_left();
        if (tokens.size() > 1) {
            auto parsed = std::make_shared<detail::parsed_statement>();
            parsed->source = source_;
            detail::diagnostics faults(*source_);
            parsed->syntax = detail::sql::statement_parser(tokens, parsed->store, faults).parse_statement();
            if (parsed->syntax.kind == detail::sql::statement_kind::passed_over) {
                parsed->syntax.is_first_passed_over = !std::exchange(has_passed_over_, true);
            }
            return statement(std::move(parsed));
        }
    }
    return std::nullopt;
}

RELALG_API statement detail::parse_one(std::string text) {
    script statements{std::move(text)};
    std::optional<statement> const first = statements.next();
    if (!first || statements.next()) {
        fail(error_kind::syntax, "expected exactly one statement");
    }
    return *first;
}

}  // namespace relalg
