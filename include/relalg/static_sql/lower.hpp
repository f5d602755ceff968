#pragma once

#include <relalg/ops/asof_join.hpp>
#include <relalg/ops/distinct.hpp>
#include <relalg/ops/group_by.hpp>
#include <relalg/ops/intersect.hpp>
#include <relalg/ops/limit.hpp>
#include <relalg/ops/machinery/join_node.hpp>
#include <relalg/ops/order_by.hpp>
#include <relalg/ops/project.hpp>
#include <relalg/ops/recursion/recursion_node.hpp>
#include <relalg/ops/rename.hpp>
#include <relalg/ops/restrict.hpp>
#include <relalg/ops/top.hpp>
#include <relalg/ops/union.hpp>
#include <relalg/ops/window.hpp>
#include <relalg/static_sql/lower_expr.hpp>
#include <relalg/static_sql/program.hpp>
#include <relalg/static_sql/subquery_join.hpp>
#include <relalg/static_sql/values.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

// A program's nodes become the operators' own views. The binder cannot see into users' types, so a step may still give
// a mistake, which is handed up.
namespace relalg::detail {

/// Shows a table in plans under the name that the query knows it by.
template <fixed_string Table, fixed_string Alias>
struct table_label {
    static node* describe(logical_plan& into, node* input, name_list before, name_list after) {
        if (input->kind == node_kind::shared && input->left->kind == node_kind::scan) {
            input = input->left;  // The query's name for a source replaces one that `views::named` gave it.
        }
        if (input->kind != node_kind::scan) {
            return Alias.view().empty() ? input : qualified_by<Alias>::describe(into, input, before, after);
        }
        input->name = Table.view();
        for (column_id const column : input->columns) {
            into.columns[column].qualifier = Alias.view();
        }
        return input;
    }
};

/// Gives a query's result its names, which `explain` does not show.
struct result_label {
    template <describer Into>
    static node* describe(Into& into, node* input, name_list before, name_list after) {
        return Into::is_complete ? rename_op::describe(into, input, before, after) : input;
    }
};

template <class Query, std::size_t At, class Input>
auto lower_scan(view<Input> const& table) {
    using label = table_label<text_of<Query, At>, label_of<Query, At>>;
    if constexpr (instruction_at<Query, At>.label.size == 0) {
        return detail::make_relabelled<heading_t<Input>, label>(table);
    } else {
        return detail::make_relabelled<transformed<heading_t<Input>, qualified_by<label_of<Query, At>>>, label>(table);
    }
}

/// The heading whose names are the labels of the instructions from `First`, and whose types are the `Outcomes`.
template <class Query, std::size_t First, class... Outcomes>
constexpr auto labelled_heading() {
    if constexpr (any_mistaken<Outcomes...>) {
        return first_mistake<Outcomes...>();
    } else {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return heading<attr<label_of<Query, First + Index>, typename Outcomes::type>...>{};
        }(std::index_sequence_for<Outcomes...>{});
    }
}

template <class Query, std::size_t At, class Input, class... Keys, class... Calls>
auto lower_group(view<Input> const& input, pack<Keys...> keys, pack<Calls...> calls) {
    using result =
        decltype(labelled_heading<Query, instruction_at<Query, At>.first, checked<Keys, scope_of<Input>>...,
                                  decltype(Calls::template check<scope_of<Input>, (sizeof...(Keys) > 0)>())...>());
    if constexpr (mistaken<result>) {
        return result{};
    } else {
        return detail::make_view<group_node<Input, result, pack<Keys...>, Calls...>>(input, std::move(keys),
                                                                                     std::move(calls));
    }
}

/// The partitions and the order that follow so many calls.
template <class Query, std::size_t At, std::size_t Calls, class Arguments>
auto lower_partitioning(Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    constexpr std::size_t keys = self.count - Calls - static_cast<std::size_t>(self.integer);
    return detail::partitioning_of(
        detail::unpack(detail::lower_exprs<Query, self.first + Calls>(arguments, std::make_index_sequence<keys>{}),
                       by_fn{}),
        detail::unpack(detail::lower_sort_keys<Query, At>(arguments),
                       [](auto const&... each) { return detail::ordering_of(each...); }));
}

template <class Query, std::size_t At, class Input, class Partitioning, class... Calls>
auto lower_window(view<Input> const& input, Partitioning const& keys, pack<Calls...> const& calls) {
    using added =
        decltype(labelled_heading<Query, instruction_at<Query, At>.first,
                                  decltype(detail::check_window_call<scope_of<Input>, decltype(keys.keys), "">(
                                      std::type_identity<Calls>{}))...>());
    if constexpr (any_mistaken<decltype(Partitioning::template check<scope_of<Input>>()), added>) {
        return first_mistake<decltype(Partitioning::template check<scope_of<Input>>()), added>();
    } else {
        return detail::unpack(
            calls, [&](Calls const&... each) { return detail::make_window_node(input, keys, added{}, each...); });
    }
}

/// A limit or an offset. NULL means `if_null`.
template <expression Count>
std::size_t evaluate_count(Count const& count, std::size_t if_null) {
    auto const& value = count.template evaluate<empty_scope>(cells<>{});
    auto const given = detail::convert<std::optional<std::int64_t>>(value);
    return given ? row_count(*given) : if_null;
}

template <class Query, std::size_t At, class Input, class Arguments, std::size_t... Child>
auto lower_unary(view<Input> const& input, [[maybe_unused]] Arguments const& arguments,
                 std::index_sequence<Child...> /*all*/) {
    constexpr instruction self = instruction_at<Query, At>;
    if constexpr (self.operation == node_kind::restrict) {
        return restrict_op::make(input,
                                 detail::make_operation<and_op>(lower_expr<Query, self.first + Child>(arguments)...));
    } else if constexpr (self.operation == node_kind::distinct) {
        return distinct_op::make(input);
    } else if constexpr (self.operation == node_kind::group) {
        return detail::lower_group<Query, At>(
            input, detail::lower_exprs<Query, self.first>(arguments, std::make_index_sequence<self.index>{}),
            detail::lower_exprs<Query, self.first + self.index>(arguments,
                                                                std::make_index_sequence<self.count - self.index>{}));
    } else if constexpr (self.operation == node_kind::sort) {
        return detail::unpack(detail::lower_sort_keys<Query, At>(arguments),
                              [&](auto const&... keys) { return detail::make_ordered(input, keys...); });
    } else if constexpr (self.operation == node_kind::window) {
        return detail::lower_window<Query, At>(
            input, detail::lower_partitioning<Query, At, self.index>(arguments),
            detail::lower_exprs<Query, self.first>(arguments, std::make_index_sequence<self.index>{}));
    } else if constexpr (self.operation == node_kind::top) {
        return detail::make_top<attr<label_of<Query, self.first>, std::int64_t>>(
            input, detail::lower_partitioning<Query, At, 1>(arguments), self.index);
    } else if constexpr (self.operation == node_kind::limit) {
        return limit_op::make(input, detail::evaluate_count(lower_expr<Query, self.first>(arguments), all_rows),
                              detail::evaluate_count(lower_expr<Query, self.first + 1>(arguments), 0));
    } else {
        static_assert(self.operation == node_kind::project, "this kind of node has no typed view");
        using result =
            decltype(labelled_heading<
                     Query, self.first,
                     checked<decltype(lower_expr<Query, self.first + Child>(arguments)), scope_of<Input>>...>());
        if constexpr (mistaken<result> || At == Query::code.root) {
            return detail::make_relabelled<result, result_label>(input);
        } else {
            return detail::make_projection<result, projection::written>(
                input, lower_expr<Query, self.first + Child>(arguments)...);
        }
    }
}

/// A conjunction of the `Count` expressions from `First` on.
template <class Query, std::size_t First, std::size_t Count, class Arguments>
auto lower_conjuncts(Arguments const& arguments) {
    return detail::unpack(detail::lower_exprs<Query, First>(arguments, std::make_index_sequence<Count>{}),
                          [](auto const&... each) { return detail::make_operation<and_op>(each...); });
}

template <class Query, std::size_t At, class Left, class Right, class Arguments>
auto lower_join(view<Left> const& left, view<Right> const& right, Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    constexpr std::size_t conjuncts = self.count - (self.join == join_kind::mark ? 1 : 0);
    auto const condition = detail::lower_conjuncts<Query, self.first, conjuncts>(arguments);
    if constexpr (self.join == join_kind::mark) {
        return detail::make_subquery_join<self.join>(left, right, condition,
                                                     lower_expr<Query, self.first + conjuncts>(arguments));
    } else if constexpr (is_asof(self.join)) {
        return detail::make_asof_join<self.join, true>(left, right, condition);
    } else if constexpr (self.join == join_kind::single) {
        return detail::make_subquery_join<self.join>(left, right, condition, detail::as_operand(true));
    } else {
        return detail::make_join<self.join>(left, right, condition);
    }
}

template <class Query, std::size_t At, class Left, class Right, class Arguments>
auto lower_binary(view<Left> const& left, view<Right> const& right, [[maybe_unused]] Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    using by_position = positions_of<heading_t<Left>>;
    if constexpr (self.operation == node_kind::join) {
        return detail::lower_join<Query, At>(left, right, arguments);
    } else if constexpr (self.set != set_kind::union_) {
        return detail::make_view<set_filter_node<self.set, self.flag, Left, Right, by_position>>(left, right);
    } else if constexpr (self.flag) {
        return detail::make_union_all(left, right, by_position{});
    } else {
        return distinct_op::make(detail::make_union_all(left, right, by_position{}));
    }
}

template <class Query, std::size_t At, class Arguments, std::size_t... Row, std::size_t... Column>
auto lower_values(Arguments const& arguments, std::index_sequence<Row...> /*rows*/,
                  std::index_sequence<Column...> columns) {
    constexpr std::size_t first = instruction_at<Query, At>.first;
    auto const rows =
        detail::make_pack(detail::lower_exprs<Query, first + Row * sizeof...(Column)>(arguments, columns)...);
    return detail::unpack(rows, []<class... Rows>(Rows const&... each) {
        return detail::make_values(labelled_heading<Query, first, values_column<Column, Rows...>...>(), each...);
    });
}

/// The latest rows of the recursion of this number.
template <std::size_t Number, class View>
struct latest_rows {
    View rows;
};

template <std::size_t Number, class View>
View const& latest_of(latest_rows<Number, View> const& found) {
    return found.rows;
}

/// Within a recursion's step, the arguments also have its latest rows.
template <class Arguments, class Latest>
struct with_latest : Arguments, Latest {};

template <class Query, std::size_t At, class Arguments>
auto lower(Arguments const& arguments);

template <class Query, std::size_t At, class Arguments>
struct lowered_step {
    Arguments arguments;

    template <class Working>
    auto operator()(view<Working> const& rows) const {
        using latest = latest_rows<instruction_at<Query, At>.index, view<Working>>;
        return detail::lower<Query, instruction_at<Query, At>.right>(with_latest<Arguments, latest>{arguments, {rows}});
    }
};

template <class Query, std::size_t At, class Arguments>
auto lower(Arguments const& arguments) {
    constexpr instruction self = instruction_at<Query, At>;
    if constexpr (self.operation == node_kind::scan) {
        return detail::lower_scan<Query, At>(detail::at<self.index>(arguments));
    } else if constexpr (self.operation == node_kind::working_table) {
        return detail::latest_of<self.index>(arguments);
    } else if constexpr (self.operation == node_kind::values) {
        return detail::lower_values<Query, At>(arguments, std::make_index_sequence<self.index>{},
                                               std::make_index_sequence<self.count / self.index>{});
    } else {
        auto const left = detail::lower<Query, self.left>(arguments);
        if constexpr (mistaken<decltype(left)>) {
            return left;
        } else if constexpr (self.operation == node_kind::recursion) {
            using keep = std::conditional_t<self.flag, every_row, new_rows>;
            return detail::make_recursion<keep, matched_by::position, heading_t<node_for<decltype(left)>>>(
                left, lowered_step<Query, At, Arguments>{arguments}, all_rows);
        } else if constexpr (self.operation != node_kind::join && self.operation != node_kind::set_operation) {
            return detail::lower_unary<Query, At>(left, arguments, children_of<Query, At>{});
        } else if constexpr (mistaken<decltype(detail::lower<Query, self.right>(arguments))>) {
            return detail::lower<Query, self.right>(arguments);
        } else {
            return detail::lower_binary<Query, At>(left, detail::lower<Query, self.right>(arguments), arguments);
        }
    }
}

}  // namespace relalg::detail
