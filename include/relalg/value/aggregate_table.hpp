#pragma once

#include <relalg/value/accumulators.hpp>
#include <relalg/value/fixed_string.hpp>
#include <relalg/value/type_list.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

// Every aggregate. C++ expressions, the SQL binder and the engine all look them up here.
namespace relalg::detail {

/// The aggregate `Name` of values of type T is computed by an `Accumulator<T, Options...>`, where there is one.
template <fixed_string Name, template <class, auto...> class Accumulator, auto... Options>
struct aggregate_row {
    static constexpr std::string_view name = Name.view();

    template <class T>
    static constexpr bool takes = requires { typename Accumulator<T, Options...>; };

    template <class T>
    using accumulator = Accumulator<T, Options...>;
};

using aggregates =
    type_list<aggregate_row<"count", counter>, aggregate_row<"sum", summer>, aggregate_row<"avg", averager>,
              aggregate_row<"min", champion, comparison::less>, aggregate_row<"max", champion, comparison::greater>,
              aggregate_row<"median", median_finder>,
              aggregate_row<"variance", spread_finder, spread_of::sample, spread_as::variance>,
              aggregate_row<"stddev", spread_finder, spread_of::sample, spread_as::deviation>,
              aggregate_row<"var_samp", spread_finder, spread_of::sample, spread_as::variance>,
              aggregate_row<"stddev_samp", spread_finder, spread_of::sample, spread_as::deviation>,
              aggregate_row<"var_pop", spread_finder, spread_of::population, spread_as::variance>,
              aggregate_row<"stddev_pop", spread_finder, spread_of::population, spread_as::deviation>>;

template <std::size_t Index>
using aggregate_at = type_at<Index, aggregates>;

template <class... Rows>
constexpr std::array<std::string_view, sizeof...(Rows)> names_of(type_list<Rows...>) {
    return {Rows::name...};
}

inline constexpr auto aggregate_names = names_of(aggregates{});

constexpr std::size_t find_aggregate(std::string_view name) {
    for (std::size_t i = 0; i < aggregate_names.size(); ++i) {
        if (equal_ignoring_case(aggregate_names[i], name)) {
            return i;
        }
    }
    return not_found;
}

template <class Accumulator>
using accumulated_t = typename decltype(std::declval<Accumulator&>().result())::value_type;

}  // namespace relalg::detail
