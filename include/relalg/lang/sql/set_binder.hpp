#pragma once

#include <relalg/lang/sql/from_binder.hpp>
#include <relalg/lang/sql/scope.hpp>
#include <relalg/lang/sql/syntax.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace relalg::detail::sql {

/// Binds UNION, INTERSECT and EXCEPT, and the union that makes a recursion.
class set_binder : public from_binder {
public:
    using from_binder::from_binder;

protected:
    constexpr ~set_binder() = default;

    constexpr bound_query bind_set_operation(query const& written, query_scope* outer, with_item* self) {
        if (self == nullptr && continues_chain(written, *written.left)) {
            return bind_chain(written, outer);
        }
        bound_query left = bind_query(*written.left, outer);
        bound_query result = start_operation(written.set, written.distinct, left.columns);
        node& combined = *result.root;
        bool const may_recur = self != nullptr && written.set == set_kind::union_;
        bound_query right;
        // The right side of a recursion may widen the very columns that it reads, and is then bound again.
        for (bool again = true; again;) {
            if (may_recur) {
                combined.recursion = ++recursions_;
                self->recursion = &combined;
                self->working_columns = result.columns;
                self->self_reads = 0;
            }
            right = bind_query(*written.right, outer);
            bool const is_recursive = may_recur && self->self_reads > 0;
            again = widen_columns(combined, left, right, written.place, is_recursive) && is_recursive;
        }
        if (may_recur) {
            self->recursion = nullptr;
            combined.kind = self->self_reads > 0 ? node_kind::recursion : combined.kind;
            combined.name = self->definition->title.text;
        }
        combined.left = conformed(left, combined, written.place);
        combined.right = conformed(right, combined, written.place);
        return result;
    }

private:
    /// An operation that has no inputs yet, with new columns like `model`.
    constexpr bound_query start_operation(set_kind kind, bool distinct, visible_columns const& model) {
        bound_query result{plan_.add_node(node_kind::set_operation), model};
        result.root->set = kind;
        result.root->keeps_duplicates = !distinct;
        for (visible_column& column : result.columns) {
            column.id = plan_.add_column({{}, column.name, plan_.columns[column.id].type});
            result.root->columns.push_back(column.id);
        }
        return result;
    }

    /// Whether `earlier` may be taken for one more of the operation `last`. UNION removes the duplicates of UNION ALL.
    static constexpr bool continues_chain(query const& last, query const& earlier) {
        return earlier.kind == query_kind::set_operation && earlier.set == last.set
               && (earlier.distinct == last.distinct || (last.distinct && last.set == set_kind::union_));
    }

    /// A chain of one operation becomes a balanced tree, so that its length costs no stack.
    constexpr bound_query bind_chain(query const& last, query_scope* outer) {
        list<query const*> links{&last};
        while (continues_chain(last, *links.back()->left)) {
            links.push_back(links.back()->left);
        }
        list<bound_query> operands;
        operands.push_back(bind_query(*links.back()->left, outer));
        for (std::size_t i = links.size(); i-- > 0 && !faults_.failed();) {
            operands.push_back(bind_query(*links[i]->right, outer));
            check_widths(operands[0], operands.back(), links[i]->place);
        }
        list<data_type> types;
        for (std::size_t i = 0; i < operands[0].columns.size() && !faults_.failed(); ++i) {
            expr_list values;
            for (bound_query const& operand : operands) {
                values.push_back(value_in(operand, i));
            }
            types.push_back(types_at(last.place).common_type(values, "mix"));
        }
        if (faults_.failed()) {
            return operands[0];
        }
        return balanced(last.set, last, operands.begin(), operands.size(), types);
    }

    /// What a chain of differences takes away is one union.
    constexpr bound_query balanced(set_kind kind, query const& written, bound_query const* operands, std::size_t count,
                                   list<data_type> const& types) {
        if (count == 1) {
            return *operands;
        }
        bool const subtracts = kind == set_kind::difference;
        std::size_t const on_left = subtracts ? 1 : (count + 1) / 2;
        bound_query const left = balanced(kind, written, operands, on_left, types);
        bound_query const right =
            balanced(subtracts ? set_kind::union_ : kind, written, operands + on_left, count - on_left, types);
        bound_query result = start_operation(kind, written.distinct, left.columns);
        for (std::size_t i = 0; i < types.size(); ++i) {
            plan_.columns[result.columns[i].id].type = types[i];
        }
        result.root->left = conformed(left, *result.root, written.place);
        result.root->right = conformed(right, *result.root, written.place);
        return result;
    }

    constexpr void check_widths(bound_query const& left, bound_query const& right, std::string_view place) {
        if (left.columns.size() != right.columns.size()) {
            fail(error_kind::type, place, {"the two sides of ", place, " have different numbers of columns"});
        }
    }

    constexpr expr const* value_in(bound_query const& side, std::size_t position) {
        return detail::value_in(plan_, *side.root, side.columns[position].id);
    }

    /// Gives the operation's columns types that hold both sides. Returns whether any changed.
    constexpr bool widen_columns(node const& combined, bound_query const& left, bound_query const& right,
                                 std::string_view place, bool is_recursive) {
        check_widths(left, right, place);
        bool changed = false;
        for (std::size_t i = 0; i < combined.columns.size() && !faults_.failed(); ++i) {
            data_type type = types_at(place).common_type({value_in(left, i), value_in(right, i)}, "mix");
            type = is_recursive ? type_in_recursion(plan_.columns[combined.columns[i]].type, type) : type;
            changed = std::exchange(plan_.columns[combined.columns[i]].type, type) != type || changed;
        }
        return changed;
    }

    /// One side of a set operation, with the operation's types. Adds its columns to the operation's.
    constexpr node* conformed(bound_query const& side, node& combined, std::string_view place) {
        input_columns written{side.root, {}};
        list<data_type> types;
        for (std::size_t i = 0; i < combined.columns.size() && !faults_.failed(); ++i) {
            written.columns.push_back(side.columns[i].id);
            types.push_back(plan_.columns[combined.columns[i]].type);
        }
        input_columns const converted = with_types(plan_, types_at(place), written, types);
        combined.exprs.append(read_all(plan_, converted.columns));
        return converted.root;
    }
};

}  // namespace relalg::detail::sql
