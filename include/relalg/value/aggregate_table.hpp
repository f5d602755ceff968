#pragma once

#include <relalg/value/accumulators.hpp>
#include <relalg/value/binary_accumulators.hpp>
#include <relalg/value/fixed_string.hpp>
#include <relalg/value/quantiles.hpp>
#include <relalg/value/type_list.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

// Every aggregate. C++ expressions, the SQL binder and the engine all look them up here.
namespace relalg::detail {

/// What the rules and the writers need to know of an aggregate.
enum class aggregate_class : std::uint8_t {
    count,  ///< Takes any operand or none, and is 0 over no rows.
    sum,    ///< Can overflow, on integers.
    mean,
    extremum,  ///< Gives one of its values, so that duplicates do not count and order does.
    quantile,
    spread,        ///< Of numbers, which it takes as doubles.
    arg_extremum,  ///< Gives a value of its first operand, chosen by its second.
    concatenation,
};

/// Whether the result can depend on the order of the rows by more than rounding.
constexpr bool depends_on_order(aggregate_class kind) {
    return kind == aggregate_class::arg_extremum || kind == aggregate_class::concatenation;
}

struct aggregate_signature {
    std::string_view name;
    aggregate_class kind;
    std::size_t arity = 1;
    quantile_kind quantile = quantile_kind::continuous;
};

/// The aggregate `Name` of values of type T is computed by an `Accumulator<T, Options...>`, where there is one.
template <fixed_string Name, aggregate_class Class, template <class, auto...> class Accumulator, auto... Options>
struct aggregate_row {
    static constexpr aggregate_signature signature{Name.view(), Class};

    template <class T, class... More>
    static constexpr bool takes = sizeof...(More) == 0 && requires { typename Accumulator<T, Options...>; };

    template <class T>
    using accumulator = Accumulator<T, Options...>;
};

/// The same for two operands.
template <fixed_string Name, aggregate_class Class, template <class, class, auto...> class Accumulator, auto... Options>
struct binary_row {
    static constexpr aggregate_signature signature{Name.view(), Class, 2};

    template <class A, class B>
    static constexpr bool takes = requires { typename Accumulator<A, B, Options...>; };

    template <class A, class B>
    using accumulator = Accumulator<A, B, Options...>;
};

template <fixed_string Name, quantile_kind Kind>
struct quantile_row : binary_row<Name, aggregate_class::quantile, quantile_finder, Kind> {
    static constexpr aggregate_signature signature{Name.view(), aggregate_class::quantile, 2, Kind};
};

template <fixed_string Name, association Of>
using association_row = binary_row<Name, aggregate_class::spread, association_finder, Of>;

template <fixed_string Name, spread_of Of, spread_as As>
using spread_row = aggregate_row<Name, aggregate_class::spread, spread_finder, Of, As>;

using aggregates = type_list<
    aggregate_row<"count", aggregate_class::count, counter>, aggregate_row<"sum", aggregate_class::sum, summer>,
    aggregate_row<"avg", aggregate_class::mean, averager>,
    aggregate_row<"min", aggregate_class::extremum, extremum, comparison::less>,
    aggregate_row<"max", aggregate_class::extremum, extremum, comparison::greater>,
    aggregate_row<"median", aggregate_class::quantile, median_finder>,
    spread_row<"variance", spread_of::sample, spread_as::variance>,
    spread_row<"stddev", spread_of::sample, spread_as::deviation>,
    spread_row<"var_samp", spread_of::sample, spread_as::variance>,
    spread_row<"stddev_samp", spread_of::sample, spread_as::deviation>,
    spread_row<"var_pop", spread_of::population, spread_as::variance>,
    spread_row<"stddev_pop", spread_of::population, spread_as::deviation>,
    association_row<"corr", association::correlation>, association_row<"covar_samp", association::sample_covariance>,
    association_row<"covar_pop", association::population_covariance>,
    quantile_row<"quantile_cont", quantile_kind::continuous>, quantile_row<"quantile_disc", quantile_kind::discrete>,
    quantile_row<"quantile_disc_desc", quantile_kind::descending>,
    binary_row<"arg_min", aggregate_class::arg_extremum, arg_extremum, comparison::less>,
    binary_row<"arg_max", aggregate_class::arg_extremum, arg_extremum, comparison::greater>,
    binary_row<"string_agg", aggregate_class::concatenation, concatenator>>;

template <std::size_t Index>
using aggregate_at = type_at<Index, aggregates>;

inline constexpr auto aggregate_signatures = []<class... Rows>(type_list<Rows...>) {
    return std::array{Rows::signature...};
}(aggregates{});

constexpr std::size_t find_aggregate(std::string_view name) {
    for (std::size_t i = 0; i < aggregate_signatures.size(); ++i) {
        if (equal_ignoring_case(aggregate_signatures[i].name, name)) {
            return i;
        }
    }
    return not_found;
}

template <class Accumulator>
using accumulated_t = typename decltype(std::declval<Accumulator&>().result())::value_type;

}  // namespace relalg::detail
