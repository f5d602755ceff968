// The algebra written as naively as possible, over rows of nullable integers, to judge the library by.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace relalg::test::model {

using value = std::optional<std::int64_t>;
using tuple = std::vector<value>;
using table = std::vector<tuple>;
using condition = std::function<bool(tuple const&)>;

/// Whether SQL's `=` is true.
inline bool equal(value a, value b) {
    return a && b && *a == *b;
}

/// Whether SQL's `<` is true.
inline bool less(value a, value b) {
    return a && b && *a < *b;
}

template <class T>
std::vector<T> concatenated(std::vector<T> first, std::vector<T> const& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline bool contains(table const& rows, tuple const& wanted) {
    return std::find(rows.begin(), rows.end(), wanted) != rows.end();
}

inline table sorted(table rows) {
    std::sort(rows.begin(), rows.end());
    return rows;
}

inline table restrict(table rows, condition const& holds) {
    std::erase_if(rows, std::not_fn(holds));
    return rows;
}

inline table map(table rows, std::function<tuple(tuple const&)> const& change) {
    std::transform(rows.begin(), rows.end(), rows.begin(), change);
    return rows;
}

inline table project_all(table const& rows, std::vector<std::size_t> const& columns) {
    return map(rows, [&](tuple const& from) {
        tuple picked;
        for (std::size_t const column : columns) {
            picked.push_back(from[column]);
        }
        return picked;
    });
}

inline table distinct(table const& rows) {
    table firsts;
    for (tuple const& each : rows) {
        if (!contains(firsts, each)) {
            firsts.push_back(each);
        }
    }
    return firsts;
}

inline table product(table const& left, table const& right) {
    table pairs;
    for (tuple const& a : left) {
        for (tuple const& b : right) {
            pairs.push_back(concatenated(a, b));
        }
    }
    return pairs;
}

inline table join(table const& left, table const& right, condition const& on) {
    return restrict(product(left, right), on);
}

inline table semi_join(table const& left, table const& right, condition const& on) {
    return restrict(left, [&](tuple const& each) { return !join({each}, right, on).empty(); });
}

inline table anti_join(table const& left, table const& right, condition const& on) {
    return restrict(left, [&](tuple const& each) { return join({each}, right, on).empty(); });
}

// The outer joins take sides of two columns each.

inline table left_join(table const& left, table const& right, condition const& on) {
    return concatenated(join(left, right, on), product(anti_join(left, right, on), {tuple(2)}));
}

inline table padded_right_rows(table const& left, table const& right, condition const& on) {
    return product({tuple(2)}, restrict(right, [&](tuple const& each) { return join(left, {each}, on).empty(); }));
}

inline table right_join(table const& left, table const& right, condition const& on) {
    return concatenated(join(left, right, on), padded_right_rows(left, right, on));
}

inline table full_join(table const& left, table const& right, condition const& on) {
    return concatenated(left_join(left, right, on), padded_right_rows(left, right, on));
}

inline table intersect(table const& left, table const& right) {
    return restrict(distinct(left), [&](tuple const& each) { return contains(right, each); });
}

inline table difference(table const& left, table const& right) {
    return restrict(distinct(left), [&](tuple const& each) { return !contains(right, each); });
}

/// Two columns divided by the second.
inline table divide(table const& dividend, table const& divisor) {
    return restrict(distinct(project_all(dividend, {0})),
                    [&](tuple const& each) { return difference(product({each}, divisor), dividend).empty(); });
}

/// For each value of the first column: that value, the count of rows, and the count, distinct count, sum, min and max
/// of the second column.
inline table summarize(table const& rows) {
    return map(distinct(project_all(rows, {0})), [&](tuple const& key) {
        table const group = restrict(rows, [&](tuple const& each) { return each[0] == key[0]; });
        table const known = sorted(restrict(group, [](tuple const& each) { return each[1].has_value(); }));
        value sum;
        for (tuple const& each : known) {
            sum = sum.value_or(0) + *each[1];
        }
        value const lowest = known.empty() ? value() : known.front()[1];
        value const highest = known.empty() ? value() : known.back()[1];
        return tuple{key[0], std::ssize(group), std::ssize(known), std::ssize(distinct(known)), sum, lowest, highest};
    });
}

/// Stable, with NULL as the lowest value.
inline table order_by_descending(table rows, std::size_t column) {
    std::stable_sort(rows.begin(), rows.end(), [=](tuple const& a, tuple const& b) { return a[column] > b[column]; });
    return rows;
}

inline table limit(table const& rows, std::size_t count, std::size_t offset) {
    table taken;
    for (std::size_t i = offset; i < rows.size() && taken.size() < count; ++i) {
        taken.push_back(rows[i]);
    }
    return taken;
}

}  // namespace relalg::test::model
