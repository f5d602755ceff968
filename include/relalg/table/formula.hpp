#pragma once

#include <relalg/engine/evaluation/accumulator_column.hpp>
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

template <class Derived>
struct run_time_column : run_time_expression<Derived> {
    expr const* describe(describer auto& into, auto /*input*/) const {
        return into.add_attribute(static_cast<Derived const&>(*this), not_found);
    }
};

}  // namespace detail

/// A column whose name is known only at run time. It makes expressions as `"name"_c` does.
class col : public detail::run_time_column<col> {
public:
    explicit col(std::string_view name) : name_(name) {}

    /// So that `.as(col("total"))` names a result.
    operator std::string_view() const { return name_; }

private:
    std::string name_;
};

namespace detail {

/// Feeds a user's accumulator values of the type that its step declares.
template <class Accumulator, class Value>
struct converting_accumulator {
    Accumulator inner;

    void add(auto const& given) { inner.add(detail::convert<Value>(given)); }
    [[nodiscard]] auto result() { return inner.result(); }
};

/// A description for the engine to run. The `index` of a column is its position in the input, or `not_found` where it
/// goes by name. That of a lambda or of a user's aggregate is a position in `lambdas` or `folds`.
struct runnable_description : description {
    static constexpr bool is_complete = true;

    struct fold {
        data_type operand = data_type::null;
        batch_aggregate accumulators;
    };

    std::vector<std::function<void(batch_call const&, table const& rows)>> lambdas;
    std::vector<fold> folds;

    expr const* add_attribute(std::string_view name, std::size_t position) {
        expr* const column = describe_named(*this, expr_kind::column, name);
        column->index = position;
        return column;
    }

    expr const* add_constant(auto const& given) { return literal_of(*this, detail::to_value(given)); }

    template <class Function>
    expr const* add_lambda(opaque<Function> const& lambda, unknown_heading /*input*/) {
        using returned = std::invoke_result_t<Function const&, table_row const&>;
        static_assert(sql_typed<returned>,
                      "a function of a table_row must return one of SQL's types, as row.get<T>(name) does");
        expr* const call = add_expr(expr_kind::opaque, type_of<owned_t<std::decay_t<returned>>>);
        call->index = lambdas.size();
        lambdas.emplace_back([function = lambda.function](batch_call const& batch, table const& rows) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                detail::set_result(batch, batch.rows[i], function(rows[i]));
            }
        });
        return call;
    }

    /// A typed view's lambda is given each of a table's rows as a typed one.
    template <class Function, class... Attrs>
    expr const* add_lambda(opaque<Function> const& lambda, heading<Attrs...> /*input*/) {
        auto const on_table_row = [lambda](table_row const& row) {
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
                auto const record = detail::make_cells(row.get<typename Attrs::type>(Index)...);
                return lambda.template evaluate<scope<heading<Attrs...>, cells<typename Attrs::type...>>>(record);
            }(std::index_sequence_for<Attrs...>{});
        };
        return add_lambda(detail::as_expression(on_table_row), unknown_heading{});
    }

    using description::attach_method;

    template <class State, class Step, class... Rest>
    void attach_method(expr& aggregate, fold_method<State, Step, Rest...> const& method) {
        static_assert(declares_types<Step>, "on a run-time table, an aggregate's step must declare its types");
        using taken = typename declared_parameters<Step>::value;
        using traits = fold_traits<State, Step, taken>;
        static_assert(!traits::would_narrow(), "an aggregate's step must take its state in the type that it returns");
        static_assert(!traits::changes_a_copy(),
                      "an aggregate's step that returns nothing must take its state by reference");
        using stored = std::conditional_t<typed_as<taken, data_type::text>, std::string_view, native_t<type_of<taken>>>;
        using accumulator = converting_accumulator<decltype(method.template start<taken>()), taken>;

        auto const make = [kept = std::make_shared<fold_method<State, Step, Rest...> const>(method)] {
            return std::make_unique<accumulators_of<accumulator, stored>>(accumulator{kept->template start<taken>()});
        };
        aggregate.type = type_of<accumulated_t<accumulator>>;
        aggregate.index = folds.size();
        folds.push_back({type_of<taken>, make});
    }
};

/// A C++ expression without its C++ type, before its names are resolved. Operators on run-time tables keep these.
struct formula {
    std::shared_ptr<runnable_description const> owner;
    expr const* root = nullptr;

    expr const* operator->() const { return root; }
};

template <class Expression>
formula formula_of(Expression const& written) {
    auto const described = std::make_shared<runnable_description>();
    return {described, written.describe(*described, unknown_heading{})};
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
