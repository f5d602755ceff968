#pragma once

#include <relalg/table/table.hpp>
#include <relalg/value/error.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// What `compare(schema, first, second, options)` takes and gives.
namespace relalg {

/// The search ends at whichever limit it reaches first.
struct compare_options {
    /// The same seed tries the same databases in the same order.
    std::uint64_t seed = 1;

    std::size_t most_databases = 100'000;
    std::chrono::milliseconds time_limit{2000};
};

struct named_table {
    std::string name;
    table rows;
};

/// A query's rows, or why it has none.
using query_outcome = std::variant<table, error>;

enum class difference_kind : std::uint8_t {
    rows,     ///< Some row comes more often from one query than from the other.
    order,    ///< Both sort the same rows, in different orders.
    columns,  ///< They have different numbers of columns.
    error,    ///< One fails, and the other does not.
};

/// A database that obeys the schema, on which two queries differ, and from which no row can go.
struct counterexample {
    /// The tables that the queries read, each after the tables that it refers to. Any other table is empty.
    std::vector<named_table> tables;

    difference_kind kind = difference_kind::rows;
    query_outcome first;
    query_outcome second;
};

struct compare_result {
    std::size_t databases_tried = 0;

    /// Where there is none, the queries may still differ on a database that was not tried.
    std::optional<relalg::counterexample> counterexample;
};

}  // namespace relalg
