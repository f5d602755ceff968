#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/format.hpp>

#include <string>
#include <variant>
#include <vector>

// What a comparison found, in words and as SQL.
namespace relalg {
namespace detail::compare {

/// `(1, 'a', NULL)`.
inline std::string sql_of(std::vector<value> const& row) {
    std::string text = "(";
    auto const append = [&]<class T>(T const& held) {
        if constexpr (one_of<T, std::monostate>) {
            text += "NULL";
        } else if constexpr (one_of<T, bool, std::int64_t, double>) {
            append_text(text, held);
        } else {
            append_quoted(text, detail::to_text(held), '\'');
        }
    };
    for (value const& cell : row) {
        text += &cell == row.data() ? "" : ", ";
        std::visit(append, cell);
    }
    return text + ")";
}

}  // namespace detail::compare

/// One sentence, without a full stop, that says how the queries differ or how far the search went.
RELALG_API std::string summary(compare_result const& result, std::string const& first_name = "the first query",
                               std::string const& second_name = "the second query");

/// Statements that put the rows into empty tables, one to a line.
RELALG_API std::string insert_statements(counterexample const& found);

}  // namespace relalg
