#pragma once

#include <relalg/engine/evaluation/aggregates.hpp>
#include <relalg/expression/aggregate.hpp>
#include <relalg/expression/attribute.hpp>
#include <relalg/table/table.hpp>
#include <relalg/table/user_function.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

/// `col` names a column of a run-time table. Typed relations take `"name"_c`, which the compiler can check.
struct col_needs_a_run_time_table;

namespace detail {

/// A node of an expression that no typed operator accepts.
template <class Derived>
struct run_time_expression : expression_members<Derived> {
    static constexpr fixed_string subject = "";

    template <class Scope>
    static constexpr mistake<col_needs_a_run_time_table> check() {
        return {};
    }
};

}  // namespace detail

/// A column whose name is known only at run time. It makes expressions as `"name"_c` does.
class col : public detail::run_time_expression<col> {
public:
    explicit col(std::string_view name) : name_(name) {}

    /// So that `.as(col("total"))` names a result.
    operator std::string_view() const { return name_; }

private:
    std::string name_;
};

namespace detail {

/// A C++ expression without its C++ type, before its names are resolved. Operators on run-time tables keep these.
struct formula {
    expr_kind kind = expr_kind::null;
    std::string name{};
    std::vector<formula> args{};
    comparison op = comparison::equal;
    bool distinct = false;
    value constant{};
    std::size_t position = not_found;  ///< Of a column that goes by it, and not by its name.

    /// Of a lambda, or of a user's aggregate and the operand that it takes.
    data_type result = data_type::null;
    data_type operand = data_type::null;
    std::function<void(batch_call const&, table const& rows)> for_rows{};
    batch_aggregate accumulators{};
};

inline formula formula_of(col const& column) {
    return {expr_kind::column, std::string(column)};
}

template <fixed_string Name>
formula formula_of(attribute<Name> /*column*/) {
    return {expr_kind::column, std::string(Name.view())};
}

template <std::size_t Index>
formula formula_of(attribute_at<Index> /*column*/) {
    return {.kind = expr_kind::column, .position = Index};
}

template <class T>
formula formula_of(constant<T> const& given) {
    return {.kind = expr_kind::literal, .constant = detail::to_value(given.value)};
}

template <class Function>
formula formula_of(opaque<Function> const& lambda) {
    using result = std::invoke_result_t<Function const&, table_row const&>;
    static_assert(sql_typed<result>,
                  "a function of a table_row must return one of SQL's types, as row.get<T>(name) does");
    auto for_rows = [function = lambda.function](batch_call const& call, table const& rows) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            detail::set_result(call, call.rows[i], function(rows[i]));
        }
    };
    return {
        .kind = expr_kind::opaque, .result = type_of<owned_t<std::decay_t<result>>>, .for_rows = std::move(for_rows)};
}

template <class Op, class... Operands>
formula formula_of(operation<Op, Operands...> const& applied);

template <class... Operands>
std::vector<formula> formulas_of(Operands const&... operands) {
    return {detail::formula_of(operands)...};
}

template <class Op, class... Operands>
formula formula_of(operation<Op, Operands...> const& applied) {
    std::vector<formula> args = detail::unpack(applied.operands, formulas_of<Operands...>);
    if constexpr (std::is_same_v<Op, between_op>) {
        return {expr_kind::conjunction,
                {},
                {{expr_kind::compare, {}, {args[0], args[1]}, comparison::greater_equal},
                 {expr_kind::compare, {}, {args[0], args[2]}, comparison::less_equal}}};
    } else if constexpr (Op::kind == expr_kind::compare) {
        return {Op::kind, {}, std::move(args), static_cast<comparison>(Op::index)};
    } else {
        return {Op::kind, std::string(Op::name.view()), std::move(args)};
    }
}

template <fixed_string Name, class Operand, bool Distinct>
formula formula_of(aggregate_call<built_in_method<Name>, Operand, Distinct> const& call) {
    formula made{.kind = expr_kind::aggregate, .name = std::string(Name.view()), .distinct = Distinct};
    if constexpr (!std::is_same_v<Operand, whole_row>) {
        made.args = detail::formulas_of(call.operand);
    }
    return made;
}

/// Feeds a user's accumulator values of the type that its step declares.
template <class Accumulator, class Value>
struct converting_accumulator {
    Accumulator inner;

    void add(auto const& given) { inner.add(detail::convert<Value>(given)); }
    [[nodiscard]] auto result() { return inner.result(); }
};

template <class State, class Step, class Finish, class Operand, bool Distinct>
formula formula_of(aggregate_call<fold_method<State, Step, Finish>, Operand, Distinct> const& call) {
    static_assert(declares_types<Step>, "on a run-time table, an aggregate's step must declare its types");
    using taken = typename declared_parameters<Step>::value;
    using traits = fold_traits<State, Step, taken>;
    static_assert(!traits::would_narrow(), "an aggregate's step must take its state in the type that it returns");
    static_assert(!traits::changes_a_copy(),
                  "an aggregate's step that returns nothing must take its state by reference");
    using stored = std::conditional_t<typed_as<taken, data_type::text>, std::string_view, native_t<type_of<taken>>>;
    using accumulator = converting_accumulator<decltype(call.method.template start<taken>()), taken>;
    auto const make = [method = std::make_shared<fold_method<State, Step, Finish> const>(call.method)] {
        return std::make_unique<accumulators_of<accumulator, stored>>(accumulator{method->template start<taken>()});
    };
    return {.kind = expr_kind::aggregate,
            .name = "aggregate",
            .args = detail::formulas_of(call.operand),
            .distinct = Distinct,
            .result = type_of<accumulated_t<accumulator>>,
            .operand = type_of<taken>,
            .accumulators = make};
}

/// An item of `project`, `extend`, `rename` or `group_by`. Only a plain column may have no name.
struct definition {
    formula value;
    std::string name{};
};

template <class Item>
definition definition_at_run_time(Item const& item) {
    return {detail::formula_of(item)};
}

template <fixed_string Name, class Definition>
definition definition_at_run_time(named<Name, Definition> const& item) {
    return {detail::formula_of(item.definition), std::string(Name.view())};
}

template <class Definition>
definition definition_at_run_time(named_at_run_time<Definition> const& item) {
    return {detail::formula_of(item.definition), item.name};
}

template <class... Items>
std::vector<definition> definitions_of(Items const&... items) {
    return {detail::definition_at_run_time(items)...};
}

}  // namespace detail
}  // namespace relalg
