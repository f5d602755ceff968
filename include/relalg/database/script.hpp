#pragma once

#include <relalg/database/foreign_query.hpp>
#include <relalg/lang/sql/script_lexer.hpp>
#include <relalg/lang/sql/statement.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/value/api.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace relalg {

class statement;

namespace detail {

/// A statement's syntax, with the text that it refers to.
struct parsed_statement {
    std::shared_ptr<indexed_text const> source;
    sql::syntax_store store;
    sql::statement syntax;
    std::unique_ptr<foreign_query const> foreign;  ///< In place of the body of a query.
};

using parsed_ptr = std::shared_ptr<parsed_statement const>;

inline parsed_ptr const& shared_form(statement const& of);

}  // namespace detail

/// A parsed statement. It belongs to no database, and copies share it.
class statement {
public:
    explicit statement(detail::parsed_ptr parsed) : parsed_(std::move(parsed)) {}

    [[nodiscard]] std::string_view text() const { return parsed_->syntax.text; }

    /// Whether it is a query or an EXPLAIN, and so changes nothing.
    [[nodiscard]] bool gives_rows() const {
        using enum detail::sql::statement_kind;
        return parsed_->syntax.kind == query || parsed_->syntax.kind == explain;
    }

private:
    friend class database;
    friend detail::parsed_ptr const& detail::shared_form(statement const& of);

    detail::parsed_ptr parsed_;
};

/// Reads SQL text one statement at a time. Errors give lines and columns within the whole text.
class script {
public:
    explicit script(std::string text) : script(std::make_shared<detail::indexed_text const>(std::move(text))) {}

    explicit script(std::shared_ptr<detail::indexed_text const> text)
        : source_(std::move(text)), words_(source_->text) {}

    /// The next statement, or nothing at the end. After a syntax error it can go on, from the next `;`.
    RELALG_API std::optional<statement> next();

private:
    std::shared_ptr<detail::indexed_text const> source_;
    detail::sql::script_lexer words_;
    bool has_passed_over_ = false;
};

namespace detail {

inline parsed_ptr const& shared_form(statement const& of) {
    return of.parsed_;
}

inline parsed_statement const& parsed_form(statement const& of) {
    return *shared_form(of);
}

inline statement parse_one(std::string text) {
    script statements{std::move(text)};
    std::optional<statement> const first = statements.next();
    if (!first || statements.next()) {
        fail(error_kind::syntax, "expected exactly one statement");
    }
    return *first;
}

}  // namespace detail
}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/database/script_inl.hpp>
#endif
