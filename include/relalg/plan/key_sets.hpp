#pragma once

// The grouping sets that ROLLUP and CUBE stand for, in SQL and in C++.

#include <relalg/plan/list.hpp>

#include <cstddef>
#include <string_view>

namespace relalg::detail {

/// Positions among a group's keys.
using key_set = list<std::size_t>;

inline constexpr std::size_t most_grouping_sets = 4096;

/// GROUPING stands among a group's aggregates until its sets are expanded. Its arguments are some of the keys.
inline constexpr std::string_view grouping_name = "grouping";

constexpr list<key_set> each_alone(std::size_t keys) {
    list<key_set> sets;
    while (sets.size() < keys) {
        sets.push_back({sets.size()});
    }
    return sets;
}

/// The union of each of `sets` with each of `choices`.
constexpr list<key_set> crossed(list<key_set> sets, list<key_set> const& choices) {
    list<key_set> all;
    for (key_set& set : sets) {
        for (key_set const& choice : choices) {
            if (&choice == &choices.back()) {
                all.push_back(static_cast<key_set&&>(set));
            } else {
                all.push_back(set);
            }
            all.back().append(choice);
        }
    }
    return all;
}

/// All the parts, all but the last, and so on down to none.
constexpr list<key_set> rollup_of(list<key_set> const& parts) {
    auto sets = list<key_set>::with_size(parts.size() + 1);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (std::size_t set = 0; set + i < parts.size(); ++set) {
            sets[set].append(parts[i]);
        }
    }
    return sets;
}

/// Each choice of the parts, from all of them down to none.
constexpr list<key_set> cube_of(list<key_set> const& parts) {
    list<key_set> sets{key_set()};
    for (key_set const& part : parts) {
        sets = crossed(static_cast<list<key_set>&&>(sets), {part, key_set()});
    }
    return sets;
}

/// The sets, with each key `i` as `positions[i]`. Several may become one.
constexpr list<key_set> renumbered(list<key_set> const& sets, key_set const& positions) {
    list<key_set> result;
    for (key_set const& set : sets) {
        result.push_back({});
        for (std::size_t const key : set) {
            result.back().add_once(positions[key]);
        }
    }
    return result;
}

}  // namespace relalg::detail
