#pragma once

#include "../answers.hpp"

#include <relalg/relalg.hpp>

namespace bench::typed::q6 {

auto query(auto const& lineitems) {
    namespace ra = relalg;
    namespace views = ra::views;
    using namespace ra::literals;
    return lineitems
           | views::restrict("l_shipdate"_c >= year_start && "l_shipdate"_c < year_end
                             && "l_discount"_c.between(0.05, 0.07) && "l_quantity"_c < 24)
           | views::group_by(ra::by(), ra::sum("l_extendedprice"_c * "l_discount"_c).as("revenue"_c));
}

}  // namespace bench::typed::q6
