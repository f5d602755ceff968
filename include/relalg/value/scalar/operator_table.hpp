#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// The functions that are written as signs or keywords. Printers and rewrites recognise them here, not by their names.
namespace relalg::detail {

enum class scalar_op : std::uint8_t {
    none,
    add,
    subtract,
    negate,
    multiply,
    divide,
    remainder,
    concatenate,
    logical_not,
    like,
    ilike
};

/// From the loosest to the tightest.
enum class precedence : std::uint8_t { disjunction, conjunction, negation, comparison, sum, product, sign, atom };

struct operator_row {
    std::string_view name;  ///< In the function table.
    std::size_t arity = 0;
    scalar_op op = scalar_op::none;
    precedence level = precedence::atom;
    std::string_view in_sql = name;
};

inline constexpr operator_row operator_table[] = {{"+", 2, scalar_op::add, precedence::sum},
                                                  {"-", 2, scalar_op::subtract, precedence::sum},
                                                  {"-", 1, scalar_op::negate, precedence::sign},
                                                  {"*", 2, scalar_op::multiply, precedence::product},
                                                  {"/", 2, scalar_op::divide, precedence::product},
                                                  {"%", 2, scalar_op::remainder, precedence::product},
                                                  {"||", 2, scalar_op::concatenate, precedence::sum},
                                                  {"not", 1, scalar_op::logical_not, precedence::negation, "NOT "},
                                                  {"like", 2, scalar_op::like, precedence::comparison, "LIKE"},
                                                  {"like", 3, scalar_op::like},
                                                  {"ilike", 2, scalar_op::ilike, precedence::comparison, "ILIKE"},
                                                  {"ilike", 3, scalar_op::ilike}};

/// A row whose `op` is `none` for a function that is written as a call.
constexpr operator_row find_operator(std::string_view name, std::size_t arity) {
    for (operator_row const& row : operator_table) {
        if (row.arity == arity && row.name == name) {
            return row;
        }
    }
    return {name};
}

/// The operators that can only overflow.
constexpr bool is_ring_operator(scalar_op op) {
    return op == scalar_op::add || op == scalar_op::subtract || op == scalar_op::negate || op == scalar_op::multiply;
}

constexpr bool is_pattern_match(scalar_op op) {
    return op == scalar_op::like || op == scalar_op::ilike;
}

}  // namespace relalg::detail
