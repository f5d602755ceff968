#include "../answers.hpp"

#include <relalg/sql.hpp>

namespace bench::typed::q6 {

answer by_sql(tables const& data) {
    auto const query = relalg::sql<R"(
        SELECT sum(l_extendedprice * l_discount) AS revenue
        FROM lineitem
        WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1994-01-01' + INTERVAL '1' YEAR
          AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24
    )">(relalg::arg<"lineitem">(data.lineitems));
    return relalg::to<answer>(query);
}

}  // namespace bench::typed::q6
