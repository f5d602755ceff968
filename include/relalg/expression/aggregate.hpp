#pragma once

#include <relalg/expression/attribute.hpp>
#include <relalg/expression/core.hpp>
#include <relalg/expression/describe.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/expression/fold.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace relalg {
namespace detail {

/// The method of an aggregate in the aggregate table. A method makes an accumulator for each group.
template <fixed_string Name>
struct built_in_method {
    static constexpr auto name = Name;
    using row = aggregate_at<find_aggregate(Name.view())>;

    template <class T>
    static constexpr bool takes = row::template takes<T>;

    /// The mistake to report for an operand of type T that the aggregate refuses.
    template <class T, class Mismatch>
    using objection = Mismatch;

    template <class T>
    [[nodiscard]] constexpr auto start() const {
        return typename row::template accumulator<T>();
    }
};

/// The operand of `count()`, which no row lacks.
struct whole_row : constant<bool> {};

template <class Method, class Operand, bool Distinct = false>
struct aggregate_call {
    using operand_type = Operand;
    static constexpr bool is_distinct = Distinct;
    static constexpr auto subject = Method::name;
    Method method;
    Operand operand;

    /// Counts each value once in a group.
    [[nodiscard]] constexpr aggregate_call<Method, Operand, true> distinct() const
        requires(!std::is_same_v<Operand, whole_row>)
    {
        return {method, operand};
    }

    /// For a user's aggregate: `undo(state, value)` takes a value back, so that `maintain` need not read the group
    /// again.
    template <class Undo>
    [[nodiscard]] constexpr auto inverse(Undo undo) const
        requires requires(Method given) { given.with_inverse(undo); }
    {
        return aggregate_call<decltype(method.with_inverse(undo)), Operand, Distinct>{method.with_inverse(undo),
                                                                                      operand};
    }

    template <fixed_string Name>
    [[nodiscard]] constexpr named<Name, aggregate_call> as(attribute<Name> /*name*/) const {
        return {*this};
    }

    /// Names the result of an operator on a run-time table.
    [[nodiscard]] named_at_run_time<aggregate_call> as(std::string_view name) const {
        return {std::string(name), *this};
    }

    /// A bare NULL is taken as a missing integer.
    template <class Scope>
    using value_type = std::conditional_t<typed_as<result_t<Operand, Scope>, data_type::null>, std::int64_t,
                                          present_t<result_t<Operand, Scope>>>;

    template <class Scope>
    [[nodiscard]] auto start() const {
        return method.template start<value_type<Scope>>();
    }

    /// `HasKeys` says that no group is empty.
    template <class Scope, bool HasKeys>
    static constexpr auto check() {
        if constexpr (mistaken<checked<Operand, Scope>>) {
            return checked<Operand, Scope>{};
        } else if constexpr (Method::template takes<value_type<Scope>> && (!Distinct || hashable<value_type<Scope>>)) {
            using accumulator = decltype(std::declval<Method const&>().template start<value_type<Scope>>());
            using result = accumulated_t<accumulator>;
            constexpr int sure_of = HasKeys && !nullable<result_t<Operand, Scope>> ? 1 : 0;
            return typed<optional_if_t<(accumulator::fewest > sure_of) || optional_like<result>, result>>{};
        } else {
            using mismatch = type_mismatch<Operand::subject, Method::name, result_t<Operand, Scope>>;
            return mistake<typename Method::template objection<value_type<Scope>, mismatch>>{};
        }
    }

    expr const* describe(describer auto& into, auto input) const {
        expr* const described = describe_named(into, expr_kind::aggregate, Method::name.view());
        described->distinct = Distinct;
        if constexpr (!std::is_same_v<Operand, whole_row>) {
            described->args.push_back(operand.describe(into, input));
        }
        into.attach_method(*described, method);
        return described;
    }
};

template <class T>
inline constexpr bool is_aggregate_call = false;

template <class Method, class Operand, bool Distinct>
inline constexpr bool is_aggregate_call<aggregate_call<Method, Operand, Distinct>> = true;

template <fixed_string Name>
struct aggregate_builder {
    template <class Operand>
    constexpr aggregate_call<built_in_method<Name>, expression_t<Operand>> operator()(Operand&& operand) const {
        return {{}, detail::as_expression(std::forward<Operand>(operand))};
    }

    template <class Operand>
        requires any_plain_text<Operand>
    name_needs_the_suffix_c operator()(Operand&& operand) const;

    constexpr aggregate_call<built_in_method<Name>, whole_row> operator()() const
        requires(built_in_method<Name>::row::kind == aggregate_class::count)
    {
        return {};
    }
};

struct fold_builder {
    template <class Operand, class State, class Step, class Finish = state_as_result>
    constexpr aggregate_call<fold_method<State, Step, Finish>, expression_t<Operand>>
    operator()(Operand&& operand, State initial, Step step, Finish finish = {}) const {
        static_assert(!any_plain_text<Operand>, R"(write "name"_c: text alone is a value)");
        return {{std::move(initial), std::move(step), std::move(finish)},
                detail::as_expression(std::forward<Operand>(operand))};
    }
};

}  // namespace detail

// The aggregates. Each passes over NULL, and `.distinct()` makes it pass over repeated values too.

/// `count()` counts rows, and `count(x)` values.
inline constexpr detail::aggregate_builder<"count"> count{};
inline constexpr detail::aggregate_builder<"sum"> sum{};
inline constexpr detail::aggregate_builder<"avg"> avg{};
inline constexpr detail::aggregate_builder<"min"> min{};
inline constexpr detail::aggregate_builder<"max"> max{};
inline constexpr detail::aggregate_builder<"median"> median{};

/// The sample variance and deviation, as `var_samp` and `stddev_samp` are: NULL for a single value.
inline constexpr detail::aggregate_builder<"variance"> variance{};
inline constexpr detail::aggregate_builder<"stddev"> stddev{};
inline constexpr detail::aggregate_builder<"var_samp"> var_samp{};
inline constexpr detail::aggregate_builder<"stddev_samp"> stddev_samp{};
inline constexpr detail::aggregate_builder<"var_pop"> var_pop{};
inline constexpr detail::aggregate_builder<"stddev_pop"> stddev_pop{};

/// A user's own: `aggregate(operand, initial, step[, finish])`. `step(state, value)` returns the next state, or
/// changes the state in place and returns nothing.
inline constexpr detail::fold_builder aggregate{};

}  // namespace relalg
