#pragma once

#include <relalg/expression/attribute.hpp>
#include <relalg/expression/core.hpp>
#include <relalg/expression/describe.hpp>
#include <relalg/expression/expression.hpp>
#include <relalg/expression/fold.hpp>
#include <relalg/expression/frame.hpp>
#include <relalg/expression/operand_list.hpp>
#include <relalg/expression/sort_key.hpp>
#include <relalg/value/aggregate_table.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {
namespace detail {

/// The accumulator of a Row of the aggregate table for values of type T, or void.
template <class Row, class T>
constexpr auto choose_accumulator(std::type_identity<T> /*values*/) {
    if constexpr (Row::signature.arity != 1) {
        return std::type_identity<void>{};
    } else if constexpr (Row::template takes<T>) {
        return std::type_identity<typename Row::template accumulator<T>>{};
    } else {
        return std::type_identity<void>{};
    }
}

template <class Row, class A, class B, class... Keys>
    requires(Row::template takes<present_t<A>, present_t<B>>)
constexpr auto choose_accumulator(std::type_identity<operand_values<A, B, Keys...>> /*values*/) {
    return std::type_identity<spreading_accumulator<typename Row::template accumulator<present_t<A>, present_t<B>>>>{};
}

/// The method of an aggregate in the aggregate table. A method makes an accumulator for each group.
template <fixed_string Name>
struct built_in_method {
    static constexpr auto name = Name;
    using row = aggregate_at<find_aggregate(Name.view())>;

    template <class T>
    using accumulator = typename decltype(detail::choose_accumulator<row>(std::type_identity<T>{}))::type;

    template <class T>
    static constexpr bool takes = !std::is_void_v<accumulator<T>>;

    /// The mistake to report for an operand of type T that the aggregate refuses.
    template <class T, class Mismatch>
    using objection = Mismatch;

    template <class T>
    [[nodiscard]] constexpr auto start() const {
        return accumulator<T>();
    }
};

/// `collect`. It is not in the aggregate table, since SQL's types have no list.
struct collect_method {
    static constexpr fixed_string name = "collect";

    template <class T>
    static constexpr bool takes = true;

    template <class T, class Mismatch>
    using objection = Mismatch;

    template <class T>
    struct accumulator {
        static constexpr int fewest = 0;

        std::vector<owned_t<T>> values;

        void add(auto const& value) { values.push_back(detail::convert<owned_t<T>>(value)); }
        void merge(accumulator const& later) { values.insert(values.end(), later.values.begin(), later.values.end()); }
        [[nodiscard]] auto result() { return std::make_optional(std::move(values)); }
    };

    template <class T>
    [[nodiscard]] static accumulator<T> start() {
        return {};
    }
};

/// The operand of `count()`, which no row lacks.
struct whole_row : constant<bool> {};

template <class Method, class Operand, bool Distinct = false>
struct aggregate_call : call_members<aggregate_call<Method, Operand, Distinct>> {
    using operand_type = Operand;
    static constexpr bool is_ordered = requires(Method given) { given.orders; };

    /// Whether its feed must pass over repeated values. With an order, the accumulator does that.
    static constexpr bool is_distinct = Distinct && !is_ordered;
    static constexpr auto subject = Method::name;
    Method method;
    Operand operand;

    /// Counts each value once in a group.
    [[nodiscard]] constexpr aggregate_call<Method, Operand, true> distinct() const
        requires(!std::is_same_v<Operand, whole_row>)
    {
        return {{}, method, operand};
    }

    /// Passes over the rows for which `condition` is not true, as SQL's FILTER does.
    template <class Condition>
    [[nodiscard]] constexpr auto filter(Condition const& condition) const {
        auto const filtered = detail::unpack(detail::operands_in(operand), [&](auto const& first, auto const&... rest) {
            return detail::make_pack(
                detail::make_operation<case_op>(detail::as_expression(condition), first, std::nullopt), rest...);
        });
        auto const made = detail::as_one_operand<arity()>(filtered);
        return aggregate_call<Method, std::remove_const_t<decltype(made)>, Distinct>{{}, method, made};
    }

    /// Takes a group's rows in the order of these keys, which are as `order_by` takes them.
    template <class... Keys>
        requires(sizeof...(Keys) > 0 && !is_ordered)
    [[nodiscard]] constexpr auto order_by(Keys const&... keys) const {
        auto const sorted = detail::ordering_of(detail::as_sort_key(keys)...);
        auto const made = detail::as_one_operand<arity()>(detail::operands_in(operand) + sorted.keys);
        using ordered = ordered_method<Method, decltype(sorted.orders)>;
        return aggregate_call<ordered, std::remove_const_t<decltype(made)>, Distinct>{
            {}, {method, sorted.orders}, made};
    }

    /// For a user's aggregate: `undo(state, value)` takes a value back, so that `maintain` need not read the group
    /// again.
    template <class Undo>
    [[nodiscard]] constexpr auto inverse(Undo undo) const
        requires requires(Method given) { given.with_inverse(undo); }
    {
        return aggregate_call<decltype(method.with_inverse(undo)), Operand, Distinct>{
            {}, method.with_inverse(undo), operand};
    }

    /// A bare NULL is taken as a missing integer.
    template <class Scope>
    using value_type = std::conditional_t<typed_as<result_t<Operand, Scope>, data_type::null>, std::int64_t,
                                          present_t<result_t<Operand, Scope>>>;

    template <class Scope>
    [[nodiscard]] auto start() const {
        if constexpr (is_ordered) {
            return method.template start<value_type<Scope>, Distinct>();
        } else {
            return method.template start<value_type<Scope>>();
        }
    }

    /// `HasKeys` says that no group is empty.
    template <class Scope, bool HasKeys>
    static constexpr auto check() {
        if constexpr (mistaken<checked<Operand, Scope>>) {
            return checked<Operand, Scope>{};
        } else if constexpr (Method::template takes<value_type<Scope>> && (!Distinct || hashable<value_type<Scope>>)) {
            using accumulator = decltype(std::declval<aggregate_call const&>().template start<Scope>());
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
            described->args = detail::describe_each(detail::operands_in(operand), into, input);
        }
        if constexpr (is_ordered) {
            into.attach_method(*described, method.inner);
            return into.with_order(described, {},
                                   ordering<pack<>, decltype(method.orders)>{{}, method.orders}.listed_orders());
        } else {
            into.attach_method(*described, method);
            return described;
        }
    }

private:
    static constexpr std::size_t arity() {
        if constexpr (is_operand_list<Operand>) {
            return Operand::required::size();
        } else {
            return 1;
        }
    }
};

template <class T>
inline constexpr bool is_aggregate_call = false;

template <class Method, class Operand, bool Distinct>
inline constexpr bool is_aggregate_call<aggregate_call<Method, Operand, Distinct>> = true;

template <class Method>
struct unary_builder {
    template <class Operand>
    constexpr aggregate_call<Method, expression_t<Operand>> operator()(Operand&& operand) const {
        return {{}, {}, detail::as_expression(std::forward<Operand>(operand))};
    }

    template <class Operand>
        requires any_plain_text<Operand>
    name_needs_the_suffix_c operator()(Operand&& operand) const;
};

template <fixed_string Name>
struct aggregate_builder {
    using method = built_in_method<Name>;
    static constexpr aggregate_signature signature = method::row::signature;
    static constexpr bool counts = signature.kind == aggregate_class::count;

    /// Text is a value only as a separator.
    template <class First, class... Rest>
    static constexpr bool has_bare_name =
        any_plain_text<First> || (signature.kind != aggregate_class::concatenation && any_plain_text<Rest...>);

    template <class First, class... Rest>
        requires(!has_bare_name<First, Rest...> && (counts || 1 + sizeof...(Rest) == signature.arity))
    constexpr auto operator()(First&& first, Rest const&... rest) const {
        auto made = detail::as_one_operand<1 + sizeof...(Rest)>(
            detail::make_pack(detail::as_expression(std::forward<First>(first)), detail::as_operand(rest)...));
        return aggregate_call<method, decltype(made)>{{}, {}, std::move(made)};
    }

    template <class First, class... Rest>
        requires has_bare_name<First, Rest...>
    name_needs_the_suffix_c operator()(First&& first, Rest const&... rest) const;

    constexpr aggregate_call<method, whole_row> operator()() const
        requires counts
    {
        return {};
    }
};

/// The least or the greatest of conditions. A conjunction of one checks that its operand is one.
template <fixed_string Name>
struct truth_builder {
    template <class Condition>
    constexpr auto operator()(Condition const& condition) const {
        return aggregate_builder<Name>{}(detail::make_operation<and_op>(detail::as_expression(condition)));
    }
};

struct fold_builder {
    template <class Operand, class State, class Step, class Finish = state_as_result>
    constexpr aggregate_call<fold_method<State, Step, Finish>, expression_t<Operand>>
    operator()(Operand&& operand, State initial, Step step, Finish finish = {}) const {
        static_assert(!any_plain_text<Operand>, R"(write "name"_c: text alone is a value)");
        return {{},
                {std::move(initial), std::move(step), std::move(finish)},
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

// Those of two operands pass over a row in which either is NULL.
inline constexpr detail::aggregate_builder<"corr"> corr{};
inline constexpr detail::aggregate_builder<"covar_samp"> covar_samp{};
inline constexpr detail::aggregate_builder<"covar_pop"> covar_pop{};

/// `quantile_cont(x, 0.9)` interpolates between two values, and `quantile_disc` gives one of them.
inline constexpr detail::aggregate_builder<"quantile_cont"> quantile_cont{};
inline constexpr detail::aggregate_builder<"quantile_disc"> quantile_disc{};

/// `arg_max(x, key)` is the `x` of the first row with the greatest `key`.
inline constexpr detail::aggregate_builder<"arg_min"> arg_min{};
inline constexpr detail::aggregate_builder<"arg_max"> arg_max{};

/// `string_agg(text, ", ")`
inline constexpr detail::aggregate_builder<"string_agg"> string_agg{};

inline constexpr detail::truth_builder<"min"> bool_and{};
inline constexpr detail::truth_builder<"max"> bool_or{};

/// A group's values as a `std::vector`.
inline constexpr detail::unary_builder<detail::collect_method> collect{};

/// A user's own: `aggregate(operand, initial, step[, finish])`. `step(state, value)` returns the next state, or
/// changes the state in place and returns nothing.
inline constexpr detail::fold_builder aggregate{};

}  // namespace relalg
