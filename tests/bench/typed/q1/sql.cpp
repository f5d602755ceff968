#include "../answers.hpp"

#include <relalg/sql.hpp>

namespace bench::typed::q1 {

answer by_sql(tables const& data) {
    auto const query = relalg::sql<R"(
        SELECT l_returnflag, l_linestatus,
               sum(l_quantity) AS pieces,
               sum(l_extendedprice) AS list_price,
               sum(l_extendedprice * (1 - l_discount)) AS discounted,
               sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)) AS charged,
               avg(l_quantity) AS mean_pieces, avg(l_extendedprice) AS mean_price, avg(l_discount) AS mean_discount,
               count(*) AS line_count
        FROM lineitem
        WHERE l_shipdate <= DATE '1998-12-01' - INTERVAL '90' DAY
        GROUP BY l_returnflag, l_linestatus
        ORDER BY l_returnflag, l_linestatus
    )">(relalg::arg<"lineitem">(data.lineitems));
    return relalg::to<answer>(query);
}

}  // namespace bench::typed::q1
