#include "../adapted.hpp"

#include <relalg/relalg.hpp>

namespace bench::typed::q3 {

answer by_operators(tables const& data) {
    namespace views = ra::views;
    using namespace ra::literals;
    auto const buyers = data.customers | views::restrict("c_mktsegment"_c == segment);
    auto const placed = data.orders                               //
                        | views::restrict("o_orderdate"_c < day)  //
                        | views::join(buyers, "o_custkey"_c == "c_custkey"_c);
    auto const query = data.lineitems                           //
                       | views::restrict("l_shipdate"_c > day)  //
                       | views::join(placed, "l_orderkey"_c == "o_orderkey"_c)
                       | views::group_by(ra::by("l_orderkey"_c, "o_orderdate"_c, "o_shippriority"_c),
                                         ra::sum("l_extendedprice"_c * (1 - "l_discount"_c)).as("revenue"_c))
                       | views::order_by(ra::desc("revenue"_c), "o_orderdate"_c)  //
                       | views::limit(wanted);
    return ra::to<answer>(query);
}

}  // namespace bench::typed::q3
