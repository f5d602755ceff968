#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/lang/sql/vocabulary.hpp>
#include <relalg/table/table.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>

#include <string>
#include <string_view>
#include <vector>

// Writing names and declarations back as SQL.
namespace relalg::detail {

/// `name` as it must be written to be read back as that name.
inline std::string quoted_name(std::string_view name) {
    token const word = lexer(name).next();
    if (word.kind == token_kind::word && word.text == name && !sql::is_reserved(word)) {
        return std::string(name);
    }
    std::string text;
    append_quoted(text, name, '"');
    return text;
}

inline std::string declaration_of(std::string_view name, std::vector<table_column> const& columns) {
    std::string text = "CREATE TABLE " + quoted_name(name) + " (";
    for (table_column const& column : columns) {
        text.append(&column == columns.data() ? "" : ", ").append(quoted_name(column.name)).append(" ");
        text +=
            text_in(letter_case::upper, full_type_name(column.type == data_type::null ? data_type::text : column.type));
    }
    return text + ")";
}

/// The message of a statement that the user did not write, without its place in that statement.
inline std::string cause_in(error const& failure) {
    std::string_view cause = failure.what();
    if (failure.line() != 0) {
        cause = cause.substr(0, cause.find('\n'));
        cause.remove_prefix(cause.find(": ") + 2);
    }
    return std::string(cause);
}

}  // namespace relalg::detail
