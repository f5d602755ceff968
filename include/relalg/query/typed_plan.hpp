#pragma once

#include <relalg/query/named.hpp>
#include <relalg/query/query_plan.hpp>
#include <relalg/table/operators.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A typed view becomes the same operators on run-time tables, which bind it. The compiler has resolved its names, and
// SQL may have left two of them alike, so columns go by position.
namespace relalg {
namespace detail {

template <fixed_string Table, fixed_string Alias>
struct table_label;

/// A typed view's function of the row, as one of a run-time table's row.
template <class Function, class... Attrs, std::size_t... Index>
auto on_table_rows(opaque<Function> const& lambda, heading<Attrs...> /*input*/, std::index_sequence<Index...> /*all*/) {
    return detail::as_expression([lambda]([[maybe_unused]] table_row const& row) {
        auto const record = detail::make_cells(row.get<typename Attrs::type>(Index)...);
        return lambda.template evaluate<scope<heading<Attrs...>, cells<typename Attrs::type...>>>(record);
    });
}

/// An expression over `Heading`, with its attributes by position and its functions taking a table's rows.
template <class Heading, class Expression>
auto untyped_over(Expression const& e) {
    if constexpr (requires { Expression::template index_in<scope<Heading, void>>; }) {
        return attribute_at<Expression::template index_in<scope<Heading, void>>>{};
    } else if constexpr (requires { typename Expression::function_type; }) {
        return detail::on_table_rows(e, Heading{}, positions_of<Heading>{});
    } else if constexpr (requires { e.definition(); }) {
        return detail::untyped_over<Heading>(e.definition());
    } else if constexpr (requires { e.operands; }) {
        return [&]<class Op, class... Operands>(operation<Op, Operands...> const& /*same*/) {
            return detail::unpack(e.operands, [](Operands const&... operands) {
                return detail::make_operation<Op>(detail::untyped_over<Heading>(operands)...);
            });
        }(e);
    } else {
        return e;
    }
}

template <class Heading, class Method, class Operand, bool Distinct>
auto untyped_over(aggregate_call<Method, Operand, Distinct> const& call) {
    auto operand = detail::untyped_over<Heading>(call.operand);
    return aggregate_call<Method, decltype(operand), Distinct>{call.method, std::move(operand)};
}

template <class Heading, class Expressions>
std::vector<formula> formulas_over(Expressions const& each) {
    return detail::unpack(each, [](auto const&... e) {
        return std::vector<formula>{detail::formula_of(detail::untyped_over<Heading>(e))...};
    });
}

/// The steps for which the operators on run-time tables would go by names.
namespace by_position {

inline composed_rows defined(composer& into, node& definer, composed_rows const& input, composed_rows result,
                             std::vector<formula> const& items, name_list names) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        result.add(into.whole.define(definer, into.bind(items[i], input), names[i]), names[i]);
    }
    return result;
}

inline composed_rows project(composer& into, composed_rows const& input, std::vector<formula> const& items,
                             name_list names) {
    node& made = *into.whole.add_node(node_kind::project, input.root);
    return defined(into, made, input, {&made}, items, names);
}

inline composed_rows extend(composer& into, composed_rows const& input, std::vector<formula> const& items,
                            name_list names) {
    composed_rows const passed = steps::passing(into, input, project_style::extend);
    return defined(into, *passed.root, input, passed, items, names);
}

inline composed_rows group(composer& into, composed_rows const& input, std::vector<formula> const& items,
                           name_list names, std::size_t keys) {
    node& made = *into.whole.add_node(node_kind::group, input.root);
    made.index = keys;
    return defined(into, made, input, {&made}, items, names);
}

inline composed_rows rename(composer& into, composed_rows const& input, name_list names) {
    return steps::relabelled(into, input, {names.begin(), names.end()}, project_style::rename);
}

/// A union that is made distinct is ∪.
inline composed_rows distinct(composer& into, composed_rows rows) {
    if (rows.root->kind == node_kind::set_operation && rows.root->set == set_kind::union_) {
        rows.root->keeps_duplicates = false;
        return rows;
    }
    return steps::distinct(into, std::move(rows));
}

/// A table that SQL reads takes the name that the query has for it.
inline composed_rows label(composer& into, composed_rows rows, std::string_view table, std::string_view alias,
                           name_list names) {
    if (rows.root->kind != node_kind::scan) {
        return alias.empty() ? rows : steps::qualify(into, rows, alias);
    }
    rows.root->name = table;
    for (column_id const column : rows.columns) {
        into.whole.columns[column].qualifier = alias;
    }
    rows.names.assign(names.begin(), names.end());
    return rows;
}

inline table_view join(join_kind kind, joined_on on, table_view const& left, table_view const& right,
                       std::vector<formula> conjuncts) {
    formula condition{expr_kind::conjunction, {}, std::move(conjuncts)};
    auto const step = [=](composer& into, composed_rows const& a, composed_rows const& b) {
        if (on == joined_on::names) {
            return steps::natural_join(into, kind, a, b);
        }
        composed_rows both = a;
        both.add_all(b);
        composed_rows result = only_tests(kind) ? a : both;
        result.root = steps::settled_join(into, kind, a, b);
        result.root->exprs = into.bind_condition(condition, both);
        return result;
    };
    return binary_view(step, left, right);
}

/// The left side's column `i` goes with the right side's column `partners[i]`.
inline table_view set_operation(set_kind kind, bool keeps_duplicates, table_view const& left, table_view const& right,
                                std::vector<std::size_t> const& partners) {
    auto const step = [=](composer& into, composed_rows a, composed_rows b) {
        return steps::paired_set_operation(into, kind, keeps_duplicates, std::move(a), std::move(b), partners);
    };
    return binary_view(step, left, right);
}

}  // namespace by_position

/// Has an overload of `of` for each kind of typed node.
struct untyped_view {
    template <class Node>
    static table_view of(view<Node> const& typed) {
        if constexpr (requires { detail::node_of(typed).held; }) {
            return table_view(table(typed));
        } else if constexpr (requires { detail::node_of(typed).untyped; }) {
            return detail::node_of(typed).untyped;
        } else if constexpr (requires { detail::node_of(typed).threads; }) {
            return of(detail::node_of(typed).input);
        } else {
            return of(detail::node_of(typed));
        }
    }

    template <class Input, class Condition>
    static table_view of(restrict_node<Input, Condition> const& at) {
        return detail::unary_view(steps::restrict, of(at.input),
                                  detail::formula_of(detail::untyped_over<heading_t<Input>>(at.condition)));
    }

    /// The only implied projection is that of a natural join, which `steps::natural_join` makes itself.
    template <class Input, class Heading, class Definitions, projection Kind>
    static table_view of(project_node<Input, Heading, Definitions, Kind> const& at) {
        if constexpr (Kind == projection::implied) {
            return of(at.input);
        } else {
            return detail::unary_view(by_position::project, of(at.input),
                                      detail::formulas_over<heading_t<Input>>(at.definitions),
                                      name_list(Heading::names));
        }
    }

    template <class Input, class Added, class Definitions>
    static table_view of(extend_node<Input, Added, Definitions> const& at) {
        return detail::unary_view(by_position::extend, of(at.input),
                                  detail::formulas_over<heading_t<Input>>(at.definitions), name_list(Added::names));
    }

    template <class Input, class Heading, class Label>
    static table_view of(relabel_node<Input, Heading, Label> const& at) {
        return relabelled(of(at.input), static_cast<Label const*>(nullptr), Heading::names);
    }

    template <class Input>
    static table_view of(distinct_node<Input> const& at) {
        return detail::unary_view(by_position::distinct, of(at.input));
    }

    template <class Input, class Heading, class Keys, class... Calls>
    static table_view of(group_node<Input, Heading, Keys, Calls...> const& at) {
        return detail::unary_view(by_position::group, of(at.input),
                                  detail::formulas_over<heading_t<Input>>(at.keys + at.calls),
                                  name_list(Heading::names), Keys::size);
    }

    template <class Input, class Keys, sort_order... Orders>
    static table_view of(order_node<Input, Keys, Orders...> const& at) {
        std::vector<formula> const keys = detail::formulas_over<heading_t<Input>>(at.keys);
        auto next = keys.begin();
        return detail::unary_view(steps::order_by, of(at.input),
                                  std::vector<std::pair<formula, sort_order>>{{*next++, Orders}...});
    }

    template <class Input>
    static table_view of(limit_node<Input> const& at) {
        return detail::unary_view(steps::limit, of(at.input), at.count, at.offset);
    }

    template <join_kind Kind, class Left, class Right, class Condition>
    static table_view of(join_node<Kind, Left, Right, Condition> const& at) {
        return by_position::join(Kind, at.on, of(at.left), of(at.right), conjuncts<Left, Right>(at));
    }

    template <join_kind Kind, class Left, class Right, class Condition>
    static table_view of(semi_join_node<Kind, Left, Right, Condition> const& at) {
        return by_position::join(Kind, at.on, of(at.input), of(at.right), conjuncts<Left, Right>(at));
    }

    template <class Left, class Right, std::size_t... LeftIndex, std::size_t... RightIndex>
    static table_view of(union_all_node<Left, Right, union_column<Left, LeftIndex, Right, RightIndex>...> const& at) {
        return by_position::set_operation(set_kind::union_, true, of(at.left), of(at.right), {RightIndex...});
    }

    template <set_kind Kind, bool KeepsDuplicates, class Left, class Right, std::size_t... Partner>
    static table_view
    of(set_filter_node<Kind, KeepsDuplicates, Left, Right, std::index_sequence<Partner...>> const& at) {
        return by_position::set_operation(Kind, KeepsDuplicates, of(at.input), of(at.right), {Partner...});
    }

    template <class Left, class Right, class Shared, class Own>
    static table_view of(divide_node<Left, Right, Shared, Own> const& at) {
        return detail::binary_view(steps::divide, of(at.left), of(at.right));
    }

private:
    template <class Left, class Right>
    static std::vector<formula> conjuncts(auto const& join) {
        return detail::formulas_over<concatenated<heading_t<Left>, heading_t<Right>>>(join.terms.conjuncts);
    }

    static table_view relabelled(table_view const& input, void const* /*other_label*/, name_list names) {
        return detail::unary_view(by_position::rename, input, names);
    }

    template <fixed_string Qualifier>
    static table_view relabelled(table_view const& input, qualified_by<Qualifier> const* /*label*/,
                                 name_list /*names*/) {
        return detail::unary_view(steps::qualify, input, Qualifier.view());
    }

    template <fixed_string Name>
    static table_view relabelled(table_view const& input, given_name<Name> const* /*label*/, name_list /*names*/) {
        return detail::unary_view(give_name, input, Name.view());
    }

    template <fixed_string Table, fixed_string Alias>
    static table_view relabelled(table_view const& input, table_label<Table, Alias> const* /*label*/, name_list names) {
        return detail::unary_view(by_position::label, input, Table.view(), Alias.view(), names);
    }
};

}  // namespace detail

/// Of a typed view, such as `sql<"…">` gives. Its sources are copied, and their attributes must have SQL's types.
template <detail::typed_operand Rows>
query_plan plan_of(Rows&& query) {
    return plan_of(detail::untyped_view::of(detail::as_view(std::forward<Rows>(query))));
}

}  // namespace relalg
