#pragma once

#include <relalg/plan/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// A plan cannot outlive the constant evaluation that made it, since it is on the heap. A program is what is kept of it:
// flat arrays, in which columns have become positions, from which templates can make types.
namespace relalg::detail {

struct text_ref {
    std::size_t start = 0;
    std::size_t size = 0;
};

/// A node or an expression of the plan.
struct instruction {
    node_kind operation = node_kind::values;
    expr_kind kind = expr_kind::null;
    data_type type = data_type::null;
    join_kind join = join_kind::inner;
    set_kind set = set_kind::union_;
    sort_order order;
    window_frame frame{};
    bool flag = false;      ///< An aggregate is distinct, or a set operation keeps duplicates.
    std::size_t index = 0;  ///< As an expression's, or a scan's argument, a group's keys, a window's calls, a count of
                            ///< rows, or a recursion.
    std::int64_t integer = 0;  ///< Also how many sort keys an aggregate or a window has, as its last children.
    text_ref text;
    text_ref label;  ///< The name of the column that an expression defines, or a scan's qualifier.
    std::size_t left = 0;
    std::size_t right = 0;
    std::size_t first = 0;  ///< Its expressions, or its arguments, are the `count` instructions from here.
    std::size_t count = 0;
};

template <std::size_t Instructions, std::size_t Chars>
struct program {
    instruction code[Instructions]{};
    char chars[Chars]{};
    std::size_t root = 0;

    /// The capacity that the program needs. Where the arrays are smaller, nothing else is filled in.
    std::size_t instructions_needed = 0;
    std::size_t chars_needed = 0;

    bool failed = false;
    text_ref subject;
    text_ref message;

    [[nodiscard]] constexpr bool fits() const { return instructions_needed <= Instructions && chars_needed <= Chars; }
    [[nodiscard]] constexpr std::string_view view(text_ref text) const { return {chars + text.start, text.size}; }
};

}  // namespace relalg::detail
