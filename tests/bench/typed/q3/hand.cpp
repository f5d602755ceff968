#include "best.hpp"

#include <utility>

namespace bench::typed::q3 {

answer by_hand(tables const& data) {
    customer_keys buyers;
    buyers.reserve(data.customers.size() / 4);
    for (customer const& each : data.customers) {
        if (each.c_mktsegment == segment) {
            buyers.insert(each.c_custkey);
        }
    }

    orders_by_key placed;
    placed.reserve(data.orders.size() / 8);
    for (order const& each : data.orders) {
        if (each.o_orderdate < day && buyers.contains(each.o_custkey)) {
            placed.emplace(each.o_orderkey, &each);
        }
    }

    rows_by_key groups;
    for (lineitem const& line : data.lineitems) {
        if (line.l_shipdate <= day) {
            continue;
        }
        if (auto const found = placed.find(line.l_orderkey); found != placed.end()) {
            add_revenue(groups, *found->second, line);
        }
    }

    answer rows;
    rows.reserve(groups.size());
    for (auto const& group : groups) {
        rows.push_back(group.second);
    }
    return best_of(std::move(rows));
}

}  // namespace bench::typed::q3
