#pragma once

#include <relalg/io/escape.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace relalg::detail::teach {

/// Appends a line for `root`, and its inputs' lines under it. `margin` starts each line but the first.
template <class Label, class Inputs>
void append_tree(std::string& out, std::size_t root, Label const& label, Inputs const& inputs_of,
                 std::string const& margin = {}) {
    out.append(escaped_for_terminal(label(root))).append("\n");
    std::vector<std::size_t> const inputs = inputs_of(root);
    for (std::size_t const& input : inputs) {
        bool const is_last = &input == &inputs.back();
        out.append(margin).append(is_last ? "└─ " : "├─ ");
        append_tree(out, input, label, inputs_of, margin + (is_last ? "   " : "│  "));
    }
}

}  // namespace relalg::detail::teach
