#pragma once

#include <relalg/ops/asof_join.hpp>
#include <relalg/ops/grouping_sets.hpp>
#include <relalg/ops/top.hpp>
#include <relalg/ops/unnest.hpp>
#include <relalg/ops/window.hpp>
#include <relalg/relalg.hpp>
#include <relalg/table/formula.hpp>
#include <relalg/table/steps.hpp>
#include <relalg/table/table_view.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Each operator of `relalg.hpp`, where an input is a run-time table: it sheds its arguments' C++ types, and keeps them
// with the step that will add it to a plan.
namespace relalg::detail {

/// The view that is `step(composer, input, kept...)`.
template <class Step, operand Input, class... Kept>
table_view unary_view(Step step, Input const& input, Kept... kept) {
    return table_view([step, rows = detail::as_table_view(input), ... kept = std::move(kept)](composer& into) {
        return step(into, add_to_plan(into, rows), kept...);
    });
}

/// The view that is `step(composer, left, right)`.
template <class Step, operand Left, operand Right>
table_view binary_view(Step step, Left const& left, Right const& right) {
    return table_view([step, a = detail::as_table_view(left), b = detail::as_table_view(right)](composer& into) {
        composed_rows first = add_to_plan(into, a);
        return step(into, std::move(first), add_to_plan(into, b));
    });
}

template <class Condition>
formula condition_of(Condition const& condition) {
    return detail::formula_of(detail::as_expression(condition));
}

template <>
struct at_run_time<restrict_op> {
    static table_view apply(auto const& input, auto const& condition) {
        return detail::unary_view(steps::restrict, input, detail::condition_of(condition));
    }
};

/// The operators that take a list of columns and named expressions.
template <auto Step>
struct taking_definitions {
    static table_view apply(auto const& input, auto const&... items) {
        return detail::unary_view(Step, input, detail::definitions_of(items...));
    }
};

template <>
struct at_run_time<project_all_op> : taking_definitions<steps::project_all> {};

template <>
struct at_run_time<extend_op> : taking_definitions<steps::extend> {};

template <>
struct at_run_time<rename_op> : taking_definitions<steps::rename> {};

template <>
struct at_run_time<distinct_op> {
    static table_view apply(auto const& input) { return detail::unary_view(steps::distinct, input); }
};

template <>
struct at_run_time<project_op> {
    static table_view apply(auto const& input, auto const&... items) {
        return at_run_time<distinct_op>::apply(at_run_time<project_all_op>::apply(input, items...));
    }
};

template <>
struct at_run_time<qualify_op> {
    static table_view apply(auto const& input, auto const& qualifier) {
        return detail::unary_view(steps::qualify, input, std::string(detail::formula_of(qualifier)->text));
    }
};

template <join_kind Kind>
struct at_run_time<join_op<Kind>> {
    static table_view apply(auto const& left, auto const& right) {
        auto const step = [](composer& into, composed_rows const& a, composed_rows const& b) {
            return steps::natural_join(into, Kind, a, b);
        };
        return detail::binary_view(step, left, right);
    }

    static table_view apply(auto const& left, auto const& right, auto const& condition) {
        auto const step = [on = detail::condition_of(condition)](composer& into, composed_rows const& a,
                                                                 composed_rows const& b) {
            return steps::join(into, Kind, a, b, &on);
        };
        return detail::binary_view(step, left, right);
    }
};

template <>
struct at_run_time<product_op> {
    static table_view apply(auto const& left, auto const& right) {
        auto const step = [](composer& into, composed_rows a, composed_rows const& b) {
            return steps::join(into, join_kind::inner, std::move(a), b, nullptr);
        };
        return detail::binary_view(step, left, right);
    }
};

template <set_kind Kind, bool KeepsDuplicates>
struct combining_sets {
    static table_view apply(auto const& left, auto const& right) {
        auto const step = [](composer& into, composed_rows const& a, composed_rows const& b) {
            return steps::set_operation(into, Kind, KeepsDuplicates, a, b);
        };
        return detail::binary_view(step, left, right);
    }
};

template <>
struct at_run_time<union_op> : combining_sets<set_kind::union_, false> {};

template <>
struct at_run_time<union_all_op> : combining_sets<set_kind::union_, true> {};

template <set_kind Kind>
struct at_run_time<set_filter_op<Kind>> : combining_sets<Kind, false> {};

template <>
struct at_run_time<divide_op> {
    static table_view apply(auto const& left, auto const& right) {
        return detail::binary_view(steps::divide, left, right);
    }
};

template <>
struct at_run_time<group_by_op> {
    template <class... Keys>
    static table_view apply(auto const& input, key_list<Keys...> const& by, auto const&... calls) {
        auto const all = [&](Keys const&... keys) { return detail::definitions_of(keys..., calls...); };
        return detail::unary_view(steps::group_by, input, detail::unpack(by.items, all), sizeof...(Keys),
                                  list<key_set>());
    }

    template <class Sets, class... Keys>
    static table_view apply(auto const& input, grouping_sets_of<Sets, Keys...> const& sets, auto const&... calls) {
        auto const all = [&](Keys const&... keys) { return detail::definitions_of(keys..., calls...); };
        return detail::unary_view(steps::group_by, input, detail::unpack(sets.keys, all), sizeof...(Keys),
                                  Sets::make());
    }
};

template <class Partitioning>
std::vector<formula> keys_of(Partitioning const& by) {
    return detail::unpack(by.partition + by.keys,
                          [](auto const&... each) { return std::vector<formula>{detail::formula_of(each)...}; });
}

template <>
struct at_run_time<window_op> {
    static table_view apply(auto const& input, auto const&... arguments) {
        auto const step = [](auto&&... given) { return steps::checked_for_clashes(steps::window(given...)); };
        auto const make = [&](auto const& by, auto const&... calls) {
            return detail::unary_view(step, input, node_kind::window, detail::keys_of(by), by.listed_orders(),
                                      detail::definitions_of(calls...));
        };
        return detail::with_partitioning(make, arguments...);
    }
};

template <>
struct at_run_time<top_op> {
    template <std::integral Count, class... Items>
    static table_view apply(auto const& input, Count count, key_list<Items...> const& items, auto const&... keys) {
        auto const by = detail::partitioning_of(items, detail::top_ordering(keys...));
        auto const step = [most = row_count(count)](auto&&... given) {
            composed_rows kept = steps::window(given...);
            kept.root->top_rows = most;
            return kept;
        };
        return detail::unary_view(step, input, node_kind::top, detail::keys_of(by), by.listed_orders(),
                                  std::vector<definition>());
    }
};

template <join_kind Kind>
struct at_run_time<asof_join_op<Kind>> {
    static table_view apply(auto const& left, auto const& right, auto const& condition) {
        return at_run_time<join_op<Kind>>::apply(left, right, condition);
    }
};

template <>
struct at_run_time<unnest_op> {
    static mistake<run_time_tables_have_no_lists> apply(auto const&... /*arguments*/) { return {}; }
};

template <>
struct at_run_time<order_by_op> {
    static table_view apply(auto const& input, auto const& first, auto const&... rest) {
        auto const key_of = [](auto const& key) {
            return std::pair(detail::formula_of(key.key), sort_order(key.order));
        };
        return detail::unary_view(
            steps::order_by, input,
            std::vector{key_of(detail::as_sort_key(first)), key_of(detail::as_sort_key(rest))...});
    }
};

template <>
struct at_run_time<limit_op> {
    template <std::integral Count, std::integral Offset = int>
    static table_view apply(auto const& input, Count count, Offset offset = 0) {
        return detail::unary_view(steps::limit, input, row_count(count), row_count(offset));
    }
};

}  // namespace relalg::detail
