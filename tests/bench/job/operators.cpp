#include "sources.hpp"

#include <relalg/relalg.hpp>

namespace bench::job {

answer by_operators(sources const& data) {
    namespace views = ra::views;
    using namespace ra::literals;
    auto const query = data.sales                                                      //
                       | views::restrict("quantity"_c >= least_quantity)               //
                       | views::join(data.customers, "customer"_c == "customer_id"_c)  //
                       | views::join(data.products, "product"_c == "product_id"_c)     //
                       | views::group_by(ra::by("region"_c), ra::sum("quantity"_c * "price"_c).as("revenue"_c))
                       | views::order_by(ra::desc("revenue"_c), "region"_c)  //
                       | views::limit(answer_size);
    return ra::to<answer>(query);
}

}  // namespace bench::job
