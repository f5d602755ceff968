#include "sources.hpp"

#include <relalg/sql.hpp>

namespace bench::job {

answer by_sql(sources const& data) {
    auto const query = ra::sql<R"(
        -- [query]
        SELECT c.region, SUM(s.quantity * p.price) AS revenue
        FROM sales s
        JOIN customers c ON s.customer = c.customer_id
        JOIN products p ON s.product = p.product_id
        WHERE s.quantity >= :least
        GROUP BY c.region
        ORDER BY revenue DESC, region
        LIMIT 5
        -- [/query]
    )">(ra::arg<"sales">(data.sales), ra::arg<"customers">(data.customers), ra::arg<"products">(data.products),
        ra::arg<"least">(least_quantity));
    return ra::to<answer>(query);
}

}  // namespace bench::job
