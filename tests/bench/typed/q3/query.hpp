#pragma once

#include "../answers.hpp"

#include <relalg/relalg.hpp>

namespace bench::typed::q3 {

auto query(auto const& lineitems, auto const& orders, auto const& customers) {
    namespace ra = relalg;
    namespace views = ra::views;
    using namespace ra::literals;
    auto const buyers = customers | views::restrict("c_mktsegment"_c == segment);
    auto const placed = orders                                    //
                        | views::restrict("o_orderdate"_c < day)  //
                        | views::join(buyers, "o_custkey"_c == "c_custkey"_c);
    return lineitems                                //
           | views::restrict("l_shipdate"_c > day)  //
           | views::join(placed, "l_orderkey"_c == "o_orderkey"_c)
           | views::group_by(ra::by("l_orderkey"_c, "o_orderdate"_c, "o_shippriority"_c),
                             ra::sum("l_extendedprice"_c * (1 - "l_discount"_c)).as("revenue"_c))
           | views::order_by(ra::desc("revenue"_c), "o_orderdate"_c)  //
           | views::limit(wanted);
}

}  // namespace bench::typed::q3
