#pragma once

#include "oracle/dice.hpp"

#include <relalg/value/types.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace relalg::test::oracle {

using signature = std::vector<data_type>;

/// A name tells its type, as in `i0` or `s1`, so that any two tables can be joined naturally.
struct column {
    std::string name;
    data_type type = data_type::integer;

    bool operator==(column const&) const = default;
};

using heading = std::vector<column>;

/// Each value is a literal that both relalg and SQLite store as meant.
using literal_row = std::vector<std::string>;

struct random_table {
    std::string name;
    heading columns;
    std::vector<std::string> constraints;  ///< One for each column, which may be empty.
    std::vector<literal_row> rows{};

    [[nodiscard]] bool takes_null(std::size_t position) const {
        return constraints[position].empty() || constraints[position] == " UNIQUE";
    }
};

using schema = std::vector<random_table>;

/// Numbers the columns of each type from 0.
heading heading_of(signature const& types);

heading of_type(heading const& columns, data_type type);

/// With commas between them.
std::string names_of(heading const& columns);

data_type random_type(dice& rolled);

/// Four tables of fewer than ten rows.
schema small_tables(dice& rolled);

/// Gives each table new rows: few, but up to `most_rows` in the first and in some others.
void fill(schema& tables, dice& rolled, std::size_t most_rows);

/// One of the few values that are common in every table. Not NULL.
std::string common_literal(dice& rolled, data_type type);

/// CREATE TABLE and INSERT.
std::string script_of(schema const& tables);

}  // namespace relalg::test::oracle
