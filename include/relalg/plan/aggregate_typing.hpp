#pragma once

// The types of aggregates and of window functions, for every front end.

#include <relalg/plan/analysis.hpp>
#include <relalg/plan/node_views.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/window_frame.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace relalg::detail {

template <class Row, data_type Type>
constexpr data_type aggregate_result() {
    if constexpr (Row::signature.arity == 1) {
        if constexpr (Row::template takes<native_t<Type>>) {
            return type_of<accumulated_t<typename Row::template accumulator<native_t<Type>>>>;
        }
    }
    return data_type::null;
}

/// For each aggregate of one operand and each type of operand, the type of the result; `null` where it does not take
/// the operand.
template <class... Rows>
constexpr auto aggregate_results(type_list<Rows...> /*rows*/) {
    using enum data_type;
    return std::array{std::array{null, aggregate_result<Rows, boolean>(), aggregate_result<Rows, integer>(),
                                 aggregate_result<Rows, real>(), aggregate_result<Rows, text>(),
                                 aggregate_result<Rows, date>(), aggregate_result<Rows, time>(),
                                 aggregate_result<Rows, timestamp>(), aggregate_result<Rows, decimal>(),
                                 aggregate_result<Rows, interval>(), other}...};
}

inline constexpr auto aggregate_result_types = aggregate_results(aggregates{});

/// Converts the operand of an aggregate, and returns the type of the result; `null` where it does not take it.
constexpr data_type fit_operand(typed_builder& types, std::size_t row, expr const*& operand) {
    data_type const result = aggregate_result_types[row][static_cast<std::size_t>(kind_of(operand->type))];
    if (is_decimal(operand->type) && result == data_type::real) {
        operand = types.widened(operand, result);
    } else if (is_decimal(result)) {
        bool const grows = aggregate_signatures[row].kind == aggregate_class::sum && precision_of(operand->type) > 0;
        return grows ? decimal_type(most_digits, scale_of(operand->type)) : operand->type;
    }
    return result;
}

/// The same for two operands.
constexpr data_type fit_operands(typed_builder& types, aggregate_signature const& signature, expr_list& args) {
    if (signature.kind == aggregate_class::arg_extremum) {
        return args[0]->type;
    }
    data_type const common = signature.kind == aggregate_class::concatenation ? data_type::text : data_type::real;
    args[0] = signature.quantile == quantile_kind::continuous ? types.widened(args[0], common) : args[0];
    args[1] = types.widened(args[1], common);
    if (signature.kind == aggregate_class::quantile && !is_constant(*args[1])) {
        types.fail(error_kind::type, {"the fraction of a quantile must be a constant"});
    }
    return args[0]->type;
}

/// A call of a row of the aggregate table. `count` takes any number of operands.
constexpr expr const* make_aggregate(typed_builder types, std::size_t row, expr_list args, bool distinct = false) {
    aggregate_signature const& signature = aggregate_signatures[row];
    data_type const for_null = signature.kind == aggregate_class::concatenation ? data_type::text : data_type::integer;
    for (expr const*& arg : args) {
        arg = arg->type == data_type::null ? types.widened(arg, for_null) : arg;
    }
    data_type result = signature.kind == aggregate_class::count ? data_type::integer : data_type::null;
    if (result == data_type::null && args.size() == signature.arity) {
        result = args.size() == 1 ? fit_operand(types, row, args[0]) : fit_operands(types, signature, args);
    }
    if (result == data_type::null) {
        return types.does_not_take(signature.name, args);
    }
    expr* const made = types.plan().add_expr(expr_kind::aggregate, result, std::move(args));
    made->distinct = distinct;
    made->text = signature.name;
    made->index = row;
    return made;
}

constexpr expr const* make_window_call(typed_builder types, window_function function, expr_list args) {
    window_signature const& signature = window_signatures[static_cast<std::size_t>(function)];
    if (args.size() < signature.fewest || args.size() > signature.most) {
        return types.does_not_take(signature.name, args);
    }
    data_type result = gives_a_fraction(function) ? data_type::real : data_type::integer;
    if (picks_a_row(function)) {
        result = args.size() == 3 ? types.common_type({args[0], args[2]}, "mix") : args[0]->type;
    }
    for (std::size_t i = 0; i < args.size(); ++i) {
        args[i] = types.widened(args[i], i == 1 ? data_type::integer : result);
    }
    expr* const made = types.plan().add_expr(expr_kind::window_call, result, std::move(args));
    made->text = signature.name;
    made->index = static_cast<std::size_t>(function);
    constexpr std::uint8_t digits_of_a_rank = 10;  // A window holds fewer than 2³² rows.
    if (result == data_type::integer && !picks_a_row(function)) {
        made->digits = digits_of_a_rank;
    }
    return made;
}

/// Checks that the offsets of a frame suit the keys of its window's order.
constexpr void check_frame(typed_builder types, window_frame const& frame, expr_span order) {
    if (frame.key() == frame_key::any) {
        return;
    }
    if (order.size() != 1) {
        return types.fail(error_kind::type, {"a RANGE frame with an offset needs exactly one key to order by"});
    }
    data_type const key = order[0]->type;
    auto const suits = [&](frame_bound const& bound) {
        bool const has_calendar = key == data_type::date || key == data_type::timestamp;
        return !bound.has_offset() || key == data_type::other
               || (bound.in == frame_bound::measure::months ? has_calendar
                   : bound.is_time()                        ? is_temporal(key)
                                                            : is_numeric(key));
    };
    if (!suits(frame.start) || !suits(frame.end)) {
        types.fail(error_kind::type, {"the offsets of a RANGE frame do not suit its key, which is ", type_name(key),
                                      ": numbers take numbers, and dates and times take intervals"});
    }
}

/// Adds a call to a window or a top, whose keys are there already.
constexpr column_id add_window_call(typed_builder types, node& window, expr const* call, std::string_view name) {
    check_frame(types, frame_of(*call), as_window(window).order());
    if (!call->orders.empty()) {
        types.fail(error_kind::unsupported, {"an aggregate in a window cannot have an order of its own"});
    }
    window.exprs.insert(window.columns.size(), call);
    window.columns.push_back(types.plan().add_column({{}, name, call->type, {}, 0, call->digits}));
    return window.columns.back();
}

}  // namespace relalg::detail
