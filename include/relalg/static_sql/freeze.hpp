#pragma once

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/static_sql/program.hpp>
#include <relalg/value/names.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace relalg::detail {

/// Writes a plan as a program, and refuses what only the engine can run.
class freezer {
public:
    constexpr freezer(logical_plan& plan, diagnostics& faults)
        : plan_(plan), faults_(faults), qualifies_(has_several_qualifiers(plan)) {}

    /// `names` are those of the result's attributes.
    template <class Program>
    constexpr Program freeze(list<std::string_view> const& names) {
        Program frozen;
        if (!faults_.failed()) {
            frozen.root = write_result(names);
        }
        frozen.failed = faults_.failed();
        frozen.subject = write_text(faults_.subject());
        frozen.message = write_text(faults_.message());
        frozen.instructions_needed = code_.size();
        frozen.chars_needed = chars_.size();
        for (std::size_t i = 0; frozen.fits() && i < code_.size(); ++i) {
            frozen.code[i] = code_[i];
        }
        for (std::size_t i = 0; frozen.fits() && i < chars_.size(); ++i) {
            frozen.chars[i] = chars_[i];
        }
        return frozen;
    }

private:
    /// A node's instruction, and the column at each position of its view.
    struct written {
        std::size_t at = 0;
        column_list layout;
    };

    constexpr text_ref write_text(std::string_view text) {
        text_ref const kept{chars_.size(), text.size()};
        for (char const c : text) {
            chars_.push_back(c);
        }
        return kept;
    }

    constexpr std::string_view label_of(column_id id) {
        column_info const column = plan_.columns[id];
        return qualifies_ && !column.qualifier.empty() ? plan_.keep({column.qualifier, ".", column.name}) : column.name;
    }

    /// Makes `exprs` the children of `parent`, over a view with these columns.
    constexpr void write_children(instruction& parent, expr_list const& exprs, column_list const& layout) {
        parent.first = code_.size();
        parent.count = exprs.size();
        for (std::size_t i = 0; i < exprs.size(); ++i) {
            code_.push_back({});
        }
        for (std::size_t i = 0; i < exprs.size(); ++i) {
            expr const& e = *exprs[i];
            instruction child{.kind = e.kind,
                              .type = e.type,
                              .order = {},
                              .frame = frame_of(e),
                              .flag = e.distinct,
                              .index = e.index,
                              .integer = e.integer,
                              .text = write_text(e.text),
                              .label = {}};
            child.index = e.kind == expr_kind::column ? layout.find(e.index) : e.index;
            write_children(child, e.args, layout);
            note_orders(child, e.orders);
            code_[parent.first + i] = child;
        }
    }

    /// They are those of the parent's last children.
    constexpr void note_orders(instruction& parent, std::span<sort_order const> orders) {
        parent.integer += static_cast<std::int64_t>(orders.size());
        for (std::size_t i = 0; i < orders.size(); ++i) {
            code_[parent.first + parent.count - orders.size() + i].order = orders[i];
        }
    }

    constexpr std::size_t add(instruction const& made) {
        code_.push_back(made);
        return code_.size() - 1;
    }

    /// The view with just the `wanted` columns, in that order.
    constexpr written arranged(written const& input, column_list const& wanted) {
        if (input.layout == wanted) {
            return input;
        }
        instruction project;
        project.operation = node_kind::project;
        project.left = input.at;
        write_children(project, read_all(plan_, wanted), input.layout);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            code_[project.first + i].label = write_text(label_of(wanted[i]));
        }
        return {add(project), wanted};
    }

    /// The root instruction only names the result's attributes.
    constexpr std::size_t write_result(list<std::string_view> const& names) {
        written result = write(*plan_.root);
        result = arranged(result, plan_.result);
        instruction naming;
        naming.operation = node_kind::project;
        naming.left = result.at;
        write_children(naming, read_all(plan_, plan_.result), result.layout);
        for (std::size_t i = 0; i < names.size(); ++i) {
            code_[naming.first + i].label = write_text(names[i]);
        }
        return add(naming);
    }

    constexpr written write(node const& at) {
        if (std::string_view const feature = unsupported_feature(at); !feature.empty()) {
            faults_.fail(error_kind::unsupported, {}, feature,
                         {"is not supported at compile time; use database::query"});
        }
        if (faults_.failed()) {
            return {};
        }
        if (at.kind == node_kind::shared) {
            return {arranged(write(*plan_.shared[at.subtree]), column_list(at.positions)).at, at.columns};
        }
        instruction made;
        made.operation = at.kind;
        made.join = at.join;
        made.set = at.set;
        made.flag = at.keeps_duplicates;
        made.index = at.kind == node_kind::scan     ? at.table
                     : at.kind == node_kind::top    ? at.top_rows
                     : at.kind == node_kind::window ? at.columns.size()
                                                    : at.key_count;
        if (at.kind == node_kind::values) {
            made.index = at.rows;
            write_labelled(made, at, at.exprs, {});
            return {add(made), at.columns};
        }
        if (at.kind == node_kind::working_table || at.kind == node_kind::recursion) {
            made.index = at.recursion;
        }
        if (at.kind == node_kind::working_table) {
            return {add(made), at.columns};
        }
        if (at.kind == node_kind::scan) {
            made.text = write_text(at.name);
            made.label = write_text(qualifies_ && !at.columns.empty() ? plan_.columns[at.columns[0]].qualifier : "");
            return {add(made), at.columns};
        }
        written const left = write_input(at, 0);
        made.left = left.at;
        column_list readable = left.layout;
        if (at.right != nullptr) {
            written const right = write_input(at, 1);
            made.right = right.at;
            readable.append(right.layout);
        }
        if (!pairs_by_position(at)) {
            write_labelled(made, at, children_of(at), readable);
        }
        return {add(made), outputs(at)};
    }

    static constexpr bool pairs_by_position(node const& at) {
        return at.kind == node_kind::set_operation || at.kind == node_kind::recursion;
    }

    constexpr void write_labelled(instruction& made, node const& at, expr_list const& exprs,
                                  column_list const& layout) {
        write_children(made, exprs, layout);
        note_orders(made, {at.orders.begin(), at.orders.size()});
        for (std::size_t i = 0; i < made.count; ++i) {

            code_[made.first + i].label = write_text(i < at.columns.size() ? label_of(at.columns[i]) : "");
        }
    }

    /// A node's expressions. A mark join's end with its test, of which an equality also serves as a key.
    constexpr expr_list children_of(node const& at) {
        expr_list all = written_conditions(at);
        if (at.kind == node_kind::join && at.join == join_kind::mark) {
            if (at.test != nullptr && is_equality(*at.test)) {
                all.push_back(plan_.add_expr(expr_kind::may_equal, data_type::boolean, at.test->args));
            }
            all.push_back(at.test != nullptr ? at.test : plan_.integer(1, data_type::boolean));
        }
        return all;
    }

    constexpr written write_input(node const& operation, std::size_t side) {
        written input = write(side == 0 ? *operation.left : *operation.right);
        if (!pairs_by_position(operation)) {
            return input;
        }
        return arranged(input, columns_in(as_set_operation(operation).reads(side)));
    }

    /// What a node stands for in SQL if `lower` has no view for it, and otherwise nothing.
    static constexpr std::string_view unsupported_feature(node const& at) {
        switch (at.kind) {
        case node_kind::divide: return "division";
        case node_kind::limit:
            return !at.partition.empty() ? "LIMIT in a correlated subquery"
                   : at.right != nullptr ? "a subquery in LIMIT"
                                         : "";
        case node_kind::values:
        case node_kind::working_table:
        case node_kind::recursion:
        case node_kind::join:
        case node_kind::scan:
        case node_kind::shared:
        case node_kind::restrict:
        case node_kind::project:
        case node_kind::distinct:
        case node_kind::group:
        case node_kind::set_operation:
        case node_kind::sort:
        case node_kind::window:
        case node_kind::top: break;
        }
        return {};
    }

    logical_plan& plan_;
    diagnostics& faults_;
    bool qualifies_;
    list<instruction> code_;
    list<char> chars_;
};

}  // namespace relalg::detail
