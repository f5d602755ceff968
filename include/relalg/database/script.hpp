#pragma once

#include <relalg/value/api.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace relalg {

class statement;

namespace detail {

class indexed_text;
struct parsed_statement;

using parsed_ptr = std::shared_ptr<parsed_statement const>;

inline parsed_ptr const& shared_form(statement const& of);

}  // namespace detail

/// A parsed statement. It belongs to no database, and copies share it.
class statement {
public:
    explicit statement(detail::parsed_ptr parsed) : parsed_(std::move(parsed)) {}

    [[nodiscard]] RELALG_API std::string_view text() const;

    /// Whether it is a query or an EXPLAIN, and so changes nothing.
    [[nodiscard]] RELALG_API bool gives_rows() const;

private:
    friend class database;
    friend detail::parsed_ptr const& detail::shared_form(statement const& of);

    detail::parsed_ptr parsed_;
};

/// Reads SQL text one statement at a time. Errors give lines and columns within the whole text.
class script {
public:
    RELALG_API explicit script(std::string text);
    explicit script(std::shared_ptr<detail::indexed_text const> text) : source_(std::move(text)) {}

    /// The next statement, or nothing at the end. After a syntax error it can go on, from the next `;`.
    RELALG_API std::optional<statement> next();

private:
    std::shared_ptr<detail::indexed_text const> source_;
    std::size_t bytes_read_ = 0;
    bool has_passed_over_ = false;
};

namespace detail {

inline parsed_ptr const& shared_form(statement const& of) {
    return of.parsed_;
}

inline parsed_statement const& parsed_form(statement const& of) {
    return *shared_form(of);
}

RELALG_API statement parse_one(std::string text);

}  // namespace detail
}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/database/script_inl.hpp>
#endif
