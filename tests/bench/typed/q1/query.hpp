#pragma once

#include "../answers.hpp"

#include <relalg/relalg.hpp>

namespace bench::typed::q1 {

auto query(auto const& lineitems) {
    namespace ra = relalg;
    namespace views = ra::views;
    using namespace ra::literals;
    auto const net = "l_extendedprice"_c * (1 - "l_discount"_c);
    return lineitems                                                           //
           | views::restrict("l_shipdate"_c <= last_shipped)                   //
           | views::group_by(ra::by("l_returnflag"_c, "l_linestatus"_c),       //
                             ra::sum("l_quantity"_c).as("pieces"_c),           //
                             ra::sum("l_extendedprice"_c).as("list_price"_c),  //
                             ra::sum(net).as("discounted"_c),                  //
                             ra::sum(net * (1 + "l_tax"_c)).as("charged"_c),   //
                             ra::avg("l_quantity"_c).as("mean_pieces"_c),      //
                             ra::avg("l_extendedprice"_c).as("mean_price"_c),  //
                             ra::avg("l_discount"_c).as("mean_discount"_c),    //
                             ra::count().as("line_count"_c))
           | views::order_by("l_returnflag"_c, "l_linestatus"_c);
}

}  // namespace bench::typed::q1
