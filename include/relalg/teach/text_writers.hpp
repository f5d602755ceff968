#pragma once

#include <relalg/io/escape.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/teach/drafter.hpp>
#include <relalg/teach/figure.hpp>
#include <relalg/teach/to_text.hpp>
#include <relalg/teach/tree_text.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::teach {

/// Writes a drawing along a line, after a line for each of its assignments.
class formula_writer {
public:
    explicit formula_writer(drawing const& drawn) : drawn_(drawn) {}

    phrase write() && {
        bool const has_lines = !drawn_.assignments.empty();
        out_.latex += has_lines ? "\\begin{array}{l}\n" : "";
        for (assignment const& each : drawn_.assignments) {
            out_ += relation_phrase(each.name) + sign{" = ", " = ", R"( \leftarrow )"};
            write(drawn_.figures[each.value]);
            out_ += sign{"\n", "\n", " \\\\\n"};
        }
        write(drawn_.figures[drawn_.root()]);
        out_.latex += has_lines ? "\n\\end{array}" : "";
        return std::move(out_);
    }

private:
    void write(figure const& at) {
        if (at.kind == figure_kind::inline_table) {
            write_inline(at);
        } else if (at.kind != figure_kind::operation) {
            out_ += at.symbol;
        } else if (at.inputs.size() == 1) {
            out_ += at.symbol + argument_list(at, " ", "") + sign{" (", " (", "("};
            write(drawn_.figures[at.inputs[0]]);
            out_ += ")";
        } else {
            figure const& left = drawn_.figures[at.inputs[0]];
            figure const& right = drawn_.figures[at.inputs[1]];
            write_operand(left, left.inputs.size() == 2 && left.symbol.unicode != at.symbol.unicode);
            out_ += " " + at.symbol + argument_list(at, " (", ")") + " ";
            write_operand(right, right.inputs.size() == 2);
        }
    }

    void write_operand(figure const& at, bool is_enclosed) {
        out_ += is_enclosed ? "(" : "";
        write(at);
        out_ += is_enclosed ? ")" : "";
    }

    void write_inline(figure const& at) {
        out_ += sign{"{\n", "{\n", R"(\left\{\begin{array}{l})"};
        out_ += sign{"  ", "  ", ""} + at.arguments;
        for (phrase const& row : at.inline_rows) {
            out_ += sign{"\n  ", "\n  ", R"( \\ )"} + row;
        }
        out_ += sign{"\n}", "\n}", R"(\end{array}\right\})"};
    }

    /// In LaTeX it is a subscript.
    static phrase argument_list(figure const& at, std::string_view opening, std::string_view closing) {
        return at.arguments.empty() ? "" : sign{opening, opening, "_{"} + at.arguments + sign{closing, closing, "}"};
    }

    drawing const& drawn_;
    phrase out_;
};

/// A tree for each assignment, and one for the result. `label` gives the text of a figure's line.
template <class Label>
std::string tree_text(drawing const& drawn, Label const& label) {
    auto const inputs_of = [&](figure_id id) {
        return drawn.figures[id].kind == figure_kind::operation ? drawn.figures[id].inputs : std::vector<figure_id>();
    };
    std::string out;
    for (assignment const& each : drawn.assignments) {
        out.append(escaped_for_terminal(relation_phrase(each.name).unicode)).append(" =\n└─ ");
        append_tree(out, each.value, label, inputs_of, "   ");
    }
    append_tree(out, drawn.root(), label, inputs_of);
    out.pop_back();
    return out;
}

/// Graphviz reads escapes and HTML's entities even in a plain label.
inline std::string dot_string(std::string_view text) {
    std::string quoted = "\"";
    for (char const c : escaped_for_terminal(text)) {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(1, c).append(c == '&' ? "amp;" : "");
    }
    return quoted + '"';
}

inline std::string dot_text(drawing const& drawn) {
    std::string out = "digraph query {\n  ordering=out\n  node [shape=plaintext]\n  edge [dir=back]\n";
    for (figure_id id = drawn.figures.size(); id-- > 0;) {
        figure const& at = drawn.figures[id];
        std::string const name = "  n" + std::to_string(id);
        out +=
            name + " [label=" + dot_string(at.label()) + (at.kind == figure_kind::operation ? "]\n" : ", shape=box]\n");
        for (figure_id const input : at.inputs) {
            out += name + " -> n" + std::to_string(input) + "\n";
        }
    }
    return out + "}";
}

}  // namespace relalg::detail::teach
