#pragma once

#include <relalg/database/script.hpp>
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

    /// Only a database on which each of these queries gives a row counts.
    std::vector<statement> assumptions{};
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

/// Why they differ, where that is known.
enum class difference_cause : std::uint8_t {
    other,
    duplicates,    ///< No database was found on which they give different sets of rows.
    column_order,  ///< None was found on which they differ once the second's columns are put in another order.
    ties,          ///< One leaves open which rows it keeps or how it orders them, and may choose as shown.
    missing_sort,  ///< A reference sorts, and its answer does not.
};

/// A database that obeys the schema, on which two queries differ, and from which no row can go.
struct counterexample {
    /// The tables that the queries read, each after the tables that it refers to. Any other table is empty.
    std::vector<named_table> tables;

    difference_kind kind = difference_kind::rows;
    query_outcome first;
    query_outcome second;
    difference_cause cause = difference_cause::other;
};

struct compare_result {
    std::size_t databases_tried = 0;

    /// Where there is none, the queries may still differ on a database that was not tried.
    std::optional<relalg::counterexample> counterexample;
};

}  // namespace relalg
