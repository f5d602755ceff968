#pragma once

#include <relalg/plan/tree.hpp>
#include <relalg/teach/phrase.hpp>
#include <relalg/teach/shown_heading.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// A plan as a student would draw it. Every printer, and the steps, read this and not the plan.
namespace relalg::detail::teach {

using figure_id = std::size_t;

enum class figure_kind : std::uint8_t {
    table,
    inline_table,  ///< Its arguments are its header.
    assigned,      ///< A use of an assignment's name. Its input is the assignment's expression.
    operation,
};

/// One operator, which may stand for several of the plan's nodes or for none.
struct figure {
    figure_kind kind = figure_kind::operation;
    phrase symbol{};
    phrase arguments{};
    std::vector<figure_id> inputs{};
    shown_heading heading{};
    node* source = nullptr;  ///< Gives its rows, and perhaps more columns than the heading has.
    std::vector<phrase> inline_rows{};
    bool keeps_duplicates = false;  ///< It is printed as an operator on sets, but its source removes none.

    [[nodiscard]] bool is(sign const& wanted) const {
        return kind == figure_kind::operation && symbol.unicode == wanted.unicode;
    }

    [[nodiscard]] std::string label() const {
        if (kind == figure_kind::inline_table) {
            return "{" + arguments.unicode + "}";
        }
        return arguments.empty() ? symbol.unicode : symbol.unicode + " " + arguments.unicode;
    }
};

struct assignment {
    std::string name;
    figure_id value = 0;
};

struct drawing {
    std::vector<figure> figures;          ///< Inputs come before their readers, and the root last.
    std::vector<assignment> assignments;  ///< Each comes after those that it uses.

    [[nodiscard]] figure_id root() const { return figures.size() - 1; }

    /// Whether two figures would be printed alike, with all their inputs.
    [[nodiscard]] bool are_alike(figure_id a, figure_id b) const {
        figure const& first = figures[a];
        figure const& second = figures[b];
        return a == b
               || (first.label() == second.label() && first.inline_rows == second.inline_rows
                   && std::ranges::equal(first.inputs, second.inputs,
                                         [&](figure_id x, figure_id y) { return are_alike(x, y); }));
    }
};

}  // namespace relalg::detail::teach
