#pragma once

#include <relalg/value/accumulators.hpp>
#include <relalg/value/fixed_string.hpp>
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
    other,
};

/// The aggregate `Name` of values of type T is computed by an `Accumulator<T, Options...>`, where there is one.
template <fixed_string Name, aggregate_class Class, template <class, auto...> class Accumulator, auto... Options>
struct aggregate_row {
    static constexpr std::string_view name = Name.view();
    static constexpr aggregate_class kind = Class;

    template <class T>
    static constexpr bool takes = requires { typename Accumulator<T, Options...>; };

    template <class T>
    using accumulator = Accumulator<T, Options...>;
};

template <fixed_string Name, spread_of Of, spread_as As>
using spread_row = aggregate_row<Name, aggregate_class::other, spread_finder, Of, As>;

using aggregates =
    type_list<aggregate_row<"count", aggregate_class::count, counter>,
              aggregate_row<"sum", aggregate_class::sum, summer>, aggregate_row<"avg", aggregate_class::mean, averager>,
              aggregate_row<"min", aggregate_class::extremum, extremum, comparison::less>,
              aggregate_row<"max", aggregate_class::extremum, extremum, comparison::greater>,
              aggregate_row<"median", aggregate_class::other, median_finder>,
              spread_row<"variance", spread_of::sample, spread_as::variance>,
              spread_row<"stddev", spread_of::sample, spread_as::deviation>,
              spread_row<"var_samp", spread_of::sample, spread_as::variance>,
              spread_row<"stddev_samp", spread_of::sample, spread_as::deviation>,
              spread_row<"var_pop", spread_of::population, spread_as::variance>,
              spread_row<"stddev_pop", spread_of::population, spread_as::deviation>>;

template <std::size_t Index>
using aggregate_at = type_at<Index, aggregates>;

struct aggregate_signature {
    std::string_view name;
    aggregate_class kind;
};

inline constexpr auto aggregate_signatures = []<class... Rows>(type_list<Rows...>) {
    return std::array{aggregate_signature{Rows::name, Rows::kind}...};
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
