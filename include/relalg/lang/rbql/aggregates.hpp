#pragma once

#include <relalg/lang/rbql/operand_builder.hpp>
#include <relalg/plan/aggregate_typing.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

// RBQL's aggregates, made of the algebra's. Text may hold integers and floats, and integers must stay exact, so SUM,
// MIN and MAX take the two kinds apart and then combine the results. All but COUNT skip None.
namespace relalg::detail::rbql {

template <data_type Type>
object number_if(object value) {
    object const number = python::number_in(value);
    return python::kind_of(number) == Type ? number : object();
}

inline object number_as_real(object value) {
    return python::is_none(value) ? value : python::as<double>(python::number_in(value));
}

inline object total_of(object integer, object real) {
    if (python::is_none(integer) || python::is_none(real)) {
        return python::is_none(real) ? integer : real;
    }
    return python::as<double>(integer) + python::as<double>(real);
}

template <comparison Beats>
object best_of(object integer, object real) {
    if (python::is_none(integer) || python::is_none(real)) {
        return python::is_none(real) ? integer : real;
    }
    return compares<Beats>(python::as<double>(real), python::as<std::int64_t>(integer)) ? real : integer;
}

/// A median of integers alone is one too, if it is whole and small enough to be exact.
inline object median_as_read(object median, std::int64_t real_count) {
    if (python::is_none(median) || real_count > 0) {
        return median;
    }
    auto const real = python::as<double>(median);
    return real == std::trunc(real) && std::fabs(real) < 0x1p53 ? object(static_cast<std::int64_t>(real)) : median;
}

/// Adds aggregates to a group node.
class aggregate_builder {
public:
    /// `records` makes expressions over the node's input, and `groups` over its output.
    aggregate_builder(logical_plan& plan, node& group, operand_builder records, operand_builder groups)
        : plan_(plan), group_(group), records_(records), groups_(groups) {}

    operand count() { return add("count", {}); }

    operand of_numbers(std::string_view name, operand const& values) {
        using enum data_type;
        if (name == "avg" || name == "variance") {
            return add(name == "avg" ? name : "var_pop", {part<number_as_real>(values, real)});
        }
        expr const* const reals = part<number_if<real>>(values, real);
        type_set const number{null, integer, real};
        if (name == "median") {
            operand const median = add(name, {part<number_as_real>(values, real)});
            return groups_.call(on_objects<median_as_read>, {median, add("count", {reals})}, number);
        }
        operand_list const results{add(name, {part<number_if<integer>>(values, integer)}), add(name, {reals})};
        if (name == "sum") {
            return groups_.call(on_objects<total_of>, results, number);
        }
        return groups_.call(name == "min" ? on_objects<best_of<comparison::less>>
                                          : on_objects<best_of<comparison::greater>>,
                            results, number);
    }

    /// The value that all records of a group share. It is an error if they differ.
    operand common_value(operand const& values, std::string_view written) {
        auto const agreed = [written](arguments given, made_text& /*made*/) {
            object const lowest = python::unpack(python::as<std::string_view>(given[0]));
            if (given[0] != given[1]) {
                fail(error_kind::cardinality, written, " must be aggregated or in GROUP BY, since one group has both ",
                     python::shown(lowest), " and ",
                     python::shown(python::unpack(python::as<std::string_view>(given[1]))));
            }
            return lowest;
        };
        expr const* const packed = records_.packed(values);
        return groups_.call(agreed, {add("min", {packed}), add("max", {packed})}, values.types);
    }

private:
    template <auto Take>
    expr const* part(operand const& values, data_type type) {
        return records_.call(on_objects<Take>, {values}, {data_type::null, type}).value;
    }

    operand add(std::string_view name, expr_list args) {
        expr const* const call = make_aggregate(records_.typed(), find_aggregate(name), std::move(args));
        return {plan_.read(plan_.define(group_, call, name)), {data_type::null, call->type}};
    }

    logical_plan& plan_;
    node& group_;
    operand_builder records_;
    operand_builder groups_;
};

}  // namespace relalg::detail::rbql
