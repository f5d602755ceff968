#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/value/scalar/function_table.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace relalg {

/// The SQL of another database.
enum class dialect : std::uint8_t { sqlite, postgresql, spark };

namespace detail::dialects {

struct column_spelling {
    std::string name;  ///< Not quoted.

    /// What makes the stored value one of relalg's, such as `$1::float8` or `$1 COLLATE BINARY`. Empty for nothing.
    std::string conversion{};
};

struct table_spelling {
    std::string name;                      ///< Not quoted.
    std::vector<column_spelling> columns;  ///< By position in the table.
    std::string schema{};                  ///< Not quoted. Empty for none.
    bool is_fenced = false;                ///< Its converted columns are a subquery that the database cannot merge.
};

/// Where a statement will run.
struct target {
    dialect language = dialect::sqlite;

    /// Names the table of a scan.
    std::function<table_spelling(node const&)> spell{};

    /// Refuses a function that the dialect says only nearly, since the caller can run it instead.
    bool exact_only = false;

    /// For SQLite: the connection has each row of the function table under its `own_function_name`, and that is called
    /// wherever SQLite has nothing exact. Dates and times are passed as text, and booleans as 0 and 1.
    bool own_connection = false;
};

// The functions that relalg's own SQLite connections add. SQLite turns NaN into NULL, so `own_nan_check` fails unless
// an argument is NULL.
inline constexpr std::string_view own_nan_check = "relalg_not_a_number";
inline constexpr std::string_view own_double = "relalg_double";

inline std::string own_aggregate_name(std::string_view aggregate, data_type operand) {
    return "relalg_" + std::string(aggregate) + "_" + std::string(type_name(operand));
}

inline std::string own_function_name(std::size_t row) {
    std::string_view const name = function_signatures[row].name;
    bool const is_word = name[0] >= 'a' && name[0] <= 'z';
    return "relalg_" + std::string(is_word ? name : "operator") + "_" + std::to_string(row);
}

}  // namespace detail::dialects
}  // namespace relalg
