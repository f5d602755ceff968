// Seeded inputs for property tests: small bags in which NULLs, duplicates and matches are all common.
#pragma once

#include "support/catch.hpp"
#include "support/model.hpp"

#include <relalg/relalg.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <tuple>
#include <utility>

namespace relalg::test {

template <fixed_string First, fixed_string Second>
using pairs = bag<attr<First, model::value>, attr<Second, model::value>>;

/// Iterates over a relation or a view.
template <class Rows>
model::table table_of(Rows const& rows) {
    model::table table;
    for (auto const& each : rows) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            table.push_back(model::tuple{model::value(each.template get<Index>())...});
        }(std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(each)>>>{});
    }
    return table;
}

/// Uses the engine's own output, which is the same with every standard library.
template <class Pairs>
Pairs random_pairs(std::mt19937& random, std::int64_t spacing) {
    auto const next = [&] {
        auto const drawn = static_cast<std::int64_t>(random() % 5);
        return drawn == 4 ? model::value() : (drawn - 1) * spacing;
    };
    Pairs rows;
    for (auto size = random() % 9; size > 0; --size) {
        rows.insert(typename Pairs::value_type{next(), next()});
    }
    return rows;
}

struct random_inputs {
    pairs<"a", "b"> r;
    pairs<"a", "b"> s;
    pairs<"c", "d"> t;
    pairs<"b", "c"> u;  ///< Shares an attribute with `r` and one with `t`.
    std::size_t count;
    std::size_t offset;
};

/// Odd seeds spread the values out, so that joins use a hash table and not an array.
inline void for_random_inputs(void (*check)(random_inputs const&)) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        std::int64_t const spacing = seed % 2 == 0 ? 1 : 1'000'003;
        check({random_pairs<pairs<"a", "b">>(random, spacing), random_pairs<pairs<"a", "b">>(random, spacing),
               random_pairs<pairs<"c", "d">>(random, spacing), random_pairs<pairs<"b", "c">>(random, spacing),
               random() % 6, random() % 4});
    }
}

/// Both ways to run a view, by iterator and by the loop that eager operators use, give these rows in this order.
template <class View>
void require_sequence(View const& lazy, model::table const& expected) {
    REQUIRE(table_of(lazy) == expected);
    REQUIRE(table_of(materialize(lazy)) == expected);
}

/// As `require_sequence`, in any order.
template <class View>
void require_rows(View const& lazy, model::table const& expected) {
    model::table const iterated = table_of(lazy);
    REQUIRE(model::sorted(iterated) == model::sorted(expected));
    REQUIRE(table_of(materialize(lazy)) == iterated);
}

}  // namespace relalg::test
