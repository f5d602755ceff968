#pragma once

#include <relalg/value/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// Which rows the joins and set operators give, for typed views and the engine alike.
namespace relalg::detail {

enum class join_kind : std::uint8_t {
    inner,
    left,
    right,
    full,
    semi,       ///< The left rows that have a match.
    anti,       ///< The left rows that have none.
    mark,       ///< Every left row, with a boolean that says whether it has one.
    single,     ///< A left join in which a second match is an error.
    strict,     ///< Each left row with its one match. None, or a second, is an error.
    asof,       ///< Each left row with that one of its matches which is nearest by an inequality.
    asof_left,  ///< The same, and the left rows that have none.
};

constexpr bool is_asof(join_kind kind) {
    return kind == join_kind::asof || kind == join_kind::asof_left;
}

/// Whether the number of a row's matches can be an error.
constexpr bool counts_matches(join_kind kind) {
    return kind == join_kind::single || kind == join_kind::strict;
}

/// For a left row of a strict join. `key` is the text of its key's values, or empty where the join has no key.
[[noreturn]] inline void fail_strict_join(std::string_view key, bool has_several) {
    fail(error_kind::cardinality, "a strict left join needs exactly one match for each row, but ",
         key.empty() ? "a row" : "the key ", key, has_several ? " has several" : " has none");
}

[[noreturn]] inline void fail_single_join() {
    fail(error_kind::cardinality, "a subquery that is used as a value gave more than one row");
}

/// Whether a left row with no match appears, with NULL for the right side.
constexpr bool pads_right(join_kind kind) {
    return kind == join_kind::left || kind == join_kind::full || kind == join_kind::single
           || kind == join_kind::asof_left;
}

constexpr bool pads_left(join_kind kind) {
    return kind == join_kind::right || kind == join_kind::full;
}

/// Whether the join only asks if there is a match, and shows none of its attributes.
constexpr bool only_tests(join_kind kind) {
    return kind == join_kind::semi || kind == join_kind::anti || kind == join_kind::mark;
}

/// Ends a recursion that has no bound of its own, and would otherwise use up the memory.
inline void check_rounds(std::size_t rounds) {
    constexpr std::size_t most = 10'000'000;
    if (rounds > most) {
        fail(error_kind::limit, "a recursion may take at most 10000000 steps; one with no end would use up memory");
    }
}

enum class set_kind : std::uint8_t { union_, intersect, difference };

/// Whether an intersection or difference gives a row of its left side. `credit` starts as the number of times that
/// the row stands on the right, and carries over to the row's later copies.
constexpr bool admit(set_kind kind, bool keeps_duplicates, std::size_t& credit) {
    bool const matched = credit > 0;
    if (keeps_duplicates) {
        credit -= matched ? 1 : 0;
    } else {
        credit = kind == set_kind::intersect ? 0 : 1;
    }
    return matched == (kind == set_kind::intersect);
}

}  // namespace relalg::detail
