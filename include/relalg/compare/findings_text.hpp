#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/referee.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/value/format.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

// What a comparison found, in words and as SQL.
namespace relalg {
namespace detail::compare {

/// `(1, 'a', NULL)`.
inline std::string sql_of(tuple const& row) {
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

inline tuples tuples_of(table const& rows) {
    return tuples_of(*data_of(rows).rows);
}

inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

inline std::string times(std::ptrdiff_t count) {
    return count == 1 ? "once" : count == 2 ? "twice" : std::to_string(count) + " times";
}

/// Names a row that one side has more often than the other.
inline std::string surplus_in_words(tuples const& first, tuples const& second, std::string const& first_name,
                                    std::string const& second_name) {
    bool const is_first_larger = first.size() >= second.size();
    tuples const& larger = is_first_larger ? first : second;
    tuples const& smaller = is_first_larger ? second : first;
    std::string const& giver = is_first_larger ? first_name : second_name;
    std::string const& other = is_first_larger ? second_name : first_name;
    constexpr std::size_t most_rows_to_try = 200;
    for (tuple const& row : std::span(larger).first(std::min(larger.size(), most_rows_to_try))) {
        auto const is_alike = [&](tuple const& candidate) { return alike_rows(row, candidate); };
        std::ptrdiff_t const more = std::ranges::count_if(larger, is_alike);
        std::ptrdiff_t const fewer = std::ranges::count_if(smaller, is_alike);
        if (more > fewer) {
            return giver + " gives the row " + sql_of(row)
                   + (fewer == 0 ? ", and " + other + " does not"
                                 : " " + times(more) + ", and " + other + " " + times(fewer));
        }
    }
    return first_name + " and " + second_name + " give different rows";
}

}  // namespace detail::compare

/// One sentence, without a full stop, that says how the queries differ or how far the search went.
inline std::string summary(compare_result const& result, std::string const& first_name = "the first query",
                           std::string const& second_name = "the second query") {
    using detail::compare::counted;
    using detail::compare::tuples_of;
    if (!result.counterexample) {
        return "no difference found in " + counted(result.databases_tried, "database");
    }
    counterexample const& found = *result.counterexample;
    if (found.kind == difference_kind::error) {
        bool const is_first = std::holds_alternative<error>(found.first);
        return (is_first ? first_name : second_name)
               + " fails: " + std::get<error>(is_first ? found.first : found.second).what();
    }
    auto const& first = std::get<table>(found.first);
    auto const& second = std::get<table>(found.second);
    switch (found.kind) {
    case difference_kind::order: return first_name + " and " + second_name + " sort the same rows differently";
    case difference_kind::columns:
        return first_name + " has " + counted(first.columns().size(), "column") + ", and " + second_name + " has "
               + std::to_string(second.columns().size());
    case difference_kind::rows:
    case difference_kind::error: break;
    }
    return detail::compare::surplus_in_words(tuples_of(first), tuples_of(second), first_name, second_name);
}

/// Statements that put the rows into empty tables, one to a line.
inline std::string insert_statements(counterexample const& found) {
    std::string text;
    for (auto const& [name, rows] : found.tables) {
        std::string start = "INSERT INTO " + detail::quoted_name(name) + " VALUES ";
        for (detail::compare::tuple const& row : detail::compare::tuples_of(rows)) {
            text += std::exchange(start, ", ") + detail::compare::sql_of(row);
        }
        text += rows.empty() ? "" : ";\n";
    }
    return text;
}

}  // namespace relalg
