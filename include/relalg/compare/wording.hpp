#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/findings_text.hpp>
#include <relalg/compare/referee.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/value/format.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

// The parts of what `summary` says.
namespace relalg::detail::compare {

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

}  // namespace relalg::detail::compare
