// Sizes are unknown at compile time, so the text gives the joins in the hand loop's order.
#include "../answers.hpp"

#include <relalg/sql.hpp>

namespace bench::typed::q3 {

answer by_sql(tables const& data) {
    auto const query = relalg::sql<R"(
        SELECT l_orderkey, sum(l_extendedprice * (1 - l_discount)) AS revenue, o_orderdate, o_shippriority
        FROM lineitem JOIN (orders JOIN customer ON o_custkey = c_custkey) ON l_orderkey = o_orderkey
        WHERE c_mktsegment = 'BUILDING'
          AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'
        GROUP BY l_orderkey, o_orderdate, o_shippriority
        ORDER BY revenue DESC, o_orderdate
        LIMIT 10
    )">(relalg::arg<"lineitem">(data.lineitems), relalg::arg<"orders">(data.orders),
        relalg::arg<"customer">(data.customers));
    return relalg::to<answer>(query);
}

}  // namespace bench::typed::q3
