#pragma once

// What the hand loop and the range-v3 pipeline share. Both rely on keys being unique.

#include "../answers.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace bench::typed::q3 {

using customer_keys = boost::unordered_flat_set<int>;
using orders_by_key = boost::unordered_flat_map<std::int64_t, order const*>;
using rows_by_key = boost::unordered_flat_map<std::int64_t, row>;

inline void add_revenue(rows_by_key& groups, order const& whole, lineitem const& line) {
    row const empty{whole.o_orderkey, 0, whole.o_orderdate, whole.o_shippriority};
    groups.try_emplace(whole.o_orderkey, empty).first->second.revenue += line.l_extendedprice * (1 - line.l_discount);
}

inline answer best_of(answer rows) {
    auto const last = rows.begin() + static_cast<std::ptrdiff_t>(std::min(wanted, rows.size()));
    std::partial_sort(rows.begin(), last, rows.end(), [](row const& a, row const& b) {
        return a.revenue != b.revenue ? a.revenue > b.revenue : a.o_orderdate < b.o_orderdate;
    });
    rows.erase(last, rows.end());
    return rows;
}

}  // namespace bench::typed::q3
