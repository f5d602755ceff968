#pragma once

#include <relalg/lang/sql/calls.hpp>
#include <relalg/plan/builder.hpp>
#include <relalg/plan/tree.hpp>
#include <relalg/plan/typing.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail::sql {

/// Spells `generate_series` as a recursion. Each row carries its value, the last value and the step.
///
/// Dates and times take one step in each round. Of numbers, the row that is `i` steps from the first gives those that
/// are `2i + 1` and `2i + 2` steps from it, so they come in order and in few rounds. They also carry the first value.
class series_builder {
public:
    /// `unit` is that of the step, if it was written as an INTERVAL.
    constexpr series_builder(typed_builder types, call_binder calls, time_unit const* unit)
        : types_(types), plan_(types.plan()), calls_(calls), unit_(unit) {}

    /// `parts` are the first value, the last and the step, over `input`. The value is the result's first column.
    constexpr node* build(node* input, expr_list parts, std::size_t recursion) {
        is_of_numbers_ = unit_ == nullptr && is_numeric(parts[2]->type);
        for (expr const*& part : parts) {
            // In doubles, three steps of 0.1 would pass 0.3.
            bool const has_point = is_of_numbers_ && part->type == data_type::real && exact_reading(*part);
            part = has_point ? types_.cast(part, data_type::decimal) : part;
        }
        data_type const type = is_of_numbers_ ? types_.common_type(parts, "mix") : data_type::timestamp;
        parts = {types_.widened(parts[0], type), types_.widened(parts[1], type),
                 unit_ != nullptr ? calls_.as_number(parts[2])
                                  : types_.widened(parts[2], is_of_numbers_ ? type : data_type::interval)};
        if (parts[2]->kind == expr_kind::literal && parts[2]->integer == 0 && parts[2]->text.empty()) {
            types_.fail(error_kind::value, {"the step of generate_series cannot be 0"});
        }
        parts.push_back(parts[0]);
        input_columns const seed = within_bounds(input, parts);

        node* const latest = plan_.add_node(node_kind::working_table);
        for (column_id const column : seed.columns) {
            latest->positions.push_back(latest->columns.size());
            latest->columns.push_back(plan_.add_column({{}, plan_.columns[column].name, plan_.columns[column].type}));
        }
        node* const series = add_set_operation(plan_, set_kind::union_, true, seed, following(latest));
        series->kind = node_kind::recursion;
        series->recursion = latest->recursion = recursion;
        series->name = latest->name = "series";
        return series;
    }

private:
    static constexpr std::string_view names[] = {"value", "last", "step", "first"};

    /// A row of these values, unless it is past the last.
    constexpr input_columns within_bounds(node* input, expr_list const& values) {
        auto const is_going = [&](comparison direction, comparison bound) {
            return types_.connect(expr_kind::conjunction,
                                  {types_.compare(direction, values[2], plan_.integer(0, zero_type(*values[2]))),
                                   types_.compare(bound, values[0], values[1])});
        };
        expr const* const goes_on =
            types_.connect(expr_kind::disjunction, {is_going(comparison::greater, comparison::less_equal),
                                                    is_going(comparison::less, comparison::greater_equal)});
        node* const project = plan_.add_node(node_kind::project, plan_.add_restrict(input, {goes_on}));
        for (std::size_t i = 0; i < values.size(); ++i) {
            plan_.define(*project, types_.cast(values[i], i == 0 ? values[1]->type : values[i]->type), names[i]);
        }
        return {project, project->columns};
    }

    static constexpr data_type zero_type(expr const& step) {
        return step.type == data_type::interval ? step.type : data_type::integer;
    }

    constexpr input_columns following(node* latest) {
        expr_list values = read_all(plan_, latest->columns);
        if (!is_of_numbers_) {
            values[0] = unit_ != nullptr ? calls_.shifted(values[0], values[2], *unit_, 1)
                                         : types_.call("+", {values[0], values[2]});
            return within_bounds(latest, values);
        }
        node* const strides = plan_.add_node(node_kind::values);
        strides->rows = 2;
        strides->exprs = {plan_.integer(1), plan_.integer(2)};
        strides->columns.push_back(plan_.add_column({{}, "stride", data_type::integer}));
        node* const pairs = plan_.add_join(join_kind::inner, latest, strides);
        pairs->settled = true;
        expr const* const ahead = types_.call("*", {values[2], plan_.read(strides->columns[0])});
        values[0] = types_.call("+", {values[0], types_.call("+", {types_.call("-", {values[0], values[3]}), ahead})});
        return within_bounds(pairs, values);
    }

    typed_builder types_;
    logical_plan& plan_;
    call_binder calls_;
    time_unit const* unit_;
    bool is_of_numbers_ = false;
};

}  // namespace relalg::detail::sql
