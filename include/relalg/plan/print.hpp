#pragma once

#include <relalg/plan/node_views.hpp>
#include <relalg/plan/print_expr.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail {

/// Writes a plan in the algebra's symbols.
class plan_printer {
public:
    class annotator {
    public:
        /// `last` is the lowest of the nodes that the line stands for.
        virtual void append(std::string& line, node const& first, node const& last) = 0;

    protected:
        ~annotator() = default;
    };

    explicit plan_printer(logical_plan const& plan) : plan_(plan), exprs_(plan, out_) {}

    /// On one line, as a textbook does: `π[name](σ[pay > 70](staff))`.
    [[nodiscard]] std::string formula() && {
        write_formula(*plan_.root);
        return std::move(out_);
    }

    /// A line for each operator, with its inputs indented under it. `remark` may add to the end of each.
    [[nodiscard]] std::string outline(annotator* remark = nullptr) && {
        remark_ = remark;
        write_outline(*plan_.root, 0);
        for (std::size_t i = 0; i < plan_.shared.size(); ++i) {
            append_integer(out_ += "shared ", i + 1);
            out_ += " =\n";
            write_outline(*plan_.shared[i], 1);
        }
        return std::move(out_);
    }

private:
    void write_formula(node const& at) {
        if (at.right != nullptr) {
            write_operand(*at.left);
            out_ += ' ';
            write_operator(at);
            out_ += ' ';
            write_operand(*at.right);
        } else if (node const* const input = write_operator(at)) {
            out_ += '(';
            write_formula(*input);
            out_ += ')';
        }
    }

    void write_operand(node const& at) {
        out_ += at.right != nullptr ? "(" : "";
        write_formula(at);
        out_ += at.right != nullptr ? ")" : "";
    }

    void write_outline(node const& at, std::size_t depth) {
        out_.append(2 * depth, ' ');
        node const* const input = write_operator(at);
        if (remark_ != nullptr) {
            remark_->append(out_, at, input == at.left ? at : *at.left);
        }
        out_ += '\n';
        write_statement(at.statement, depth + 1);
        for (node const* const child : {input, static_cast<node const*>(at.right)}) {
            if (child != nullptr) {
                write_outline(*child, depth + 1);
            }
        }
    }

    void write_statement(std::string_view lines, std::size_t depth) {
        while (!lines.empty()) {
            std::string_view const line = lines.substr(0, lines.find('\n'));
            out_.append(2 * depth, ' ').append("│ ").append(line).append("\n");
            lines.remove_prefix(std::min(lines.size(), line.size() + 1));
        }
    }

    /// Returns the first input that is still to be written.
    node const* write_operator(node const& at) {
        switch (at.kind) {
        case node_kind::scan:
            write_scan(at);
            if (!at.index_columns.empty()) {
                out_.append(" by index(").append(at.index_columns).append(")");
            }
            break;
        case node_kind::shared: append_integer(out_ += "shared ", at.subtree + 1); break;
        case node_kind::working_table: out_.append("new rows of ").append(at.name); break;
        case node_kind::values:
            append_integer(out_ += "values[", at.rows);
            out_ += at.rows == 1 ? " row]" : " rows]";
            break;
        case node_kind::restrict: write_conditions("σ", at.exprs); break;
        case node_kind::project: write_project(at); break;
        case node_kind::distinct:
            if (at.left->kind == node_kind::project && at.left->style == project_style::select) {
                write_definitions("π", *at.left);
                return at.left->left;
            }
            out_ += "δ";
            break;
        case node_kind::join: write_join(at); break;
        case node_kind::group: write_definitions("γ", at); break;
        case node_kind::set_operation: write_set_operator(at); break;
        case node_kind::divide: out_ += "÷"; break;
        case node_kind::sort: write_sort(at); break;
        case node_kind::limit: write_limit(at); break;
        case node_kind::window:
        case node_kind::top: write_window(at); break;
        case node_kind::recursion: write_recursion(at); break;
        }
        return at.left;
    }

    void write_scan(node const& at) {
        if (!at.statement.empty()) {
            out_.append("on ").append(at.name);
            write_columns(at.columns.empty() ? "" : " → ", at.columns);
            return;
        }
        if (at.name.empty()) {
            write_columns("relation(", at.columns);
            out_ += ')';
            return;
        }
        out_ += at.name;
        std::string_view const alias = at.columns.empty() ? "" : plan_.columns[at.columns[0]].qualifier;
        if (!alias.empty() && !equal_ignoring_case(alias, at.name)) {
            out_.append(" AS ").append(alias);
        }
    }

    void write_project(node const& at) {
        switch (at.style) {
        case project_style::merge:
        case project_style::select: return write_definitions("π_all", at);
        case project_style::extend: return write_definitions("ε", at);
        case project_style::rename: return write_definitions("ρ", at);
        case project_style::qualify: out_.append("ρ[").append(at.name).append("]");
        }
    }

    void write_join(node const& at) {
        constexpr std::string_view symbols[] = {"⋈",      "⟕",        "⟖",        "⟗",      "⋉",     "▷",
                                                "⋈_mark", "⟕_single", "⟕_strict", "⋈_asof", "⟕_asof"};
        bool const is_product = at.join == join_kind::inner && at.exprs.empty() && !at.natural;
        out_ += at.dependent ? "dependent " : "";
        write_conditions(is_product ? "×" : symbols[static_cast<std::size_t>(at.join)], written_conditions(at));
        if (at.join == join_kind::mark) {
            out_ += '[';
            if (at.test != nullptr) {
                exprs_.write(*at.test);
                out_ += ' ';
            }
            write_columns("→ ", at.columns);
            out_ += ']';
        }
    }

    void write_set_operator(node const& at) {
        constexpr std::string_view symbols[] = {"∪", "∩", "−"};
        out_.append(symbols[static_cast<std::size_t>(at.set)]).append(at.keeps_duplicates ? "_all" : "");
    }

    void write_recursion(node const& at) {
        out_.append("recursion[").append(at.name);
        if (at.best_column != not_found) {
            out_ += at.orders[0].descending ? "; keep max" : "; keep min";
        }
        if (has_most_rounds(at)) {
            append_integer(out_ += "; rounds ", at.most_rounds);
        }
        out_ += ']';
    }

    void write_sort(node const& at) {
        exprs_.write_sort_keys("τ[", at.exprs, at.orders);
        if (at.top_rows > 0) {
            append_integer(out_ += "; top ", at.top_rows);
        }
        out_ += ']';
    }

    void write_window(node const& at) {
        out_ += at.kind == node_kind::top ? "top[" + std::to_string(at.top_rows) : "ω[";
        std::size_t const opened = at.kind == node_kind::top ? 0 : out_.size();
        auto const gap = [&](std::string_view between) { return std::string(out_.size() == opened ? "" : between); };
        exprs_.write_sort_keys(gap(" ") + "by ", as_window(at).partition());
        exprs_.write_sort_keys(gap(" ") + "order ", as_window(at).order(), at.orders);
        for (std::size_t i = 0; i < at.columns.size(); ++i) {
            out_ += i == 0 ? gap("; ") : ", ";
            write_definition(at, i);
        }
        out_ += ']';
    }

    void write_limit(node const& at) {
        out_ += "limit[";
        exprs_.write(as_limit(at).count());
        if (as_limit(at).has_offset()) {
            out_ += " OFFSET ";
            exprs_.write(as_limit(at).offset());
        }
        write_columns(at.partition.empty() ? "" : " for each ", at.partition);
        out_ += ']';
    }

    void write_conditions(std::string_view symbol, expr_list const& conjuncts) {
        out_ += symbol;
        if (!conjuncts.empty()) {
            out_ += '[';
            exprs_.write_conjuncts(conjuncts);
            out_ += ']';
        }
    }

    void write_definitions(std::string_view symbol, node const& at) {
        out_.append(symbol).append("[");
        std::size_t const opened = out_.size();
        for (std::size_t i = 0; i < at.exprs.size(); ++i) {
            if (at.style != project_style::select && at.style != project_style::merge && passes_on(at, i)) {
                continue;
            }
            bool const first_aggregate = at.kind == node_kind::group && i == at.key_count;
            out_ += out_.size() == opened ? "" : first_aggregate ? "; " : ", ";
            write_definition(at, i);
        }
        out_ += ']';
    }

    /// A column that is named after its definition is written once.
    void write_definition(node const& at, std::size_t item) {
        std::size_t const start = out_.size();
        exprs_.write(*at.exprs[item]);
        std::string_view const written = std::string_view(out_).substr(start);
        std::string_view const name = plan_.columns[at.columns[item]].name;
        if (!equal_ignoring_case(written, name) && bare_name(written) != name) {
            out_.append(" → ").append(name);
        }
    }

    void write_columns(std::string_view opening, column_list const& columns) {
        out_ += opening;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            out_ += i == 0 ? "" : ", ";
            exprs_.write_column(columns[i]);
        }
    }

    logical_plan const& plan_;
    std::string out_;
    expr_printer exprs_;
    annotator* remark_ = nullptr;
};

}  // namespace relalg::detail
