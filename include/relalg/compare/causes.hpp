#pragma once

#include <relalg/compare/counterexample.hpp>
#include <relalg/compare/search.hpp>
#include <relalg/compare/wording.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <numeric>
#include <variant>
#include <vector>

// Whether two queries differ only in duplicates, or only in the order of their columns. A counterexample can suggest
// either, and a second, shorter search then looks for a difference that remains without it.
namespace relalg::detail::compare {

inline bool have_same_set(tuples const& a, tuples const& b) {
    auto const is_within = [](tuples const& some, tuples const& all) {
        return std::ranges::all_of(some, [&](tuple const& row) {
            return std::ranges::any_of(all, [&](tuple const& other) { return alike_rows(row, other); });
        });
    };
    return is_within(a, b) && is_within(b, a);
}

/// A few of the orders of the columns of `b` in which it has the rows of `a`. The one that the names suggest is first.
inline std::vector<list<std::size_t>> matching_column_orders(table const& a, table const& b) {
    constexpr std::size_t most_orders = 3;
    constexpr std::size_t most_tries = 5040;
    row_store const& rows = *data_of(b).rows;
    std::vector<list<std::size_t>> found;
    auto const try_order = [&](list<std::size_t> const& order) {
        std::vector<stored_column> columns;
        for (std::size_t const position : order) {
            columns.push_back(rows[position]);
        }
        if (same_bag(*data_of(a).rows, row_store(std::move(columns), rows.size()))) {
            found.push_back(order);
        }
    };
    auto order = list<std::size_t>::filled(rows.width(), 0);
    std::iota(order.begin(), order.end(), std::size_t{0});
    list<std::size_t> by_name;
    for (table_column const& column : a.columns()) {
        auto const namesake = std::ranges::find(b.columns(), column.name, &table_column::name);
        by_name.push_back(static_cast<std::size_t>(namesake - b.columns().begin()));
    }
    if (std::is_permutation(by_name.begin(), by_name.end(), order.begin())) {
        try_order(by_name);
    }
    for (std::size_t tries = 0;
         tries < most_tries && found.size() < most_orders && std::next_permutation(order.begin(), order.end());
         ++tries) {
        try_order(order);
    }
    return found;
}

/// `found` is a difference in rows.
inline difference_cause cause_of(counterexample const& found, schema_model const& schema, contest between,
                                 compare_options options) {
    constexpr std::size_t most_rows_to_match = 100;
    auto const& first = std::get<table>(found.first);
    auto const& second = std::get<table>(found.second);
    if (first.size() + second.size() > most_rows_to_match) {
        return difference_cause::other;
    }
    options.time_limit = std::max(options.time_limit / 4, std::chrono::milliseconds(1));
    options.most_databases = options.most_databases / 4 + 1;
    auto const finds_nothing = [&] { return search(schema, between, options).finds_nothing(); };
    if (have_same_set(tuples_of(first), tuples_of(second))) {
        between.changes[0].removes_duplicates = between.changes[1].removes_duplicates = true;
        return finds_nothing() ? difference_cause::duplicates : difference_cause::other;
    }
    for (list<std::size_t> const& order : matching_column_orders(first, second)) {
        between.changes[1].column_order = order;
        if (finds_nothing()) {
            return difference_cause::column_order;
        }
    }
    return difference_cause::other;
}

}  // namespace relalg::detail::compare
