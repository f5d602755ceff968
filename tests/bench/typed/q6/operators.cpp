#include "../adapted.hpp"

#include <relalg/relalg.hpp>

namespace bench::typed::q6 {

answer by_operators(tables const& data) {
    namespace views = ra::views;
    using namespace ra::literals;
    auto const query = data.lineitems
                       | views::restrict("l_shipdate"_c >= year_start && "l_shipdate"_c < year_end
                                         && "l_discount"_c.between(0.05, 0.07) && "l_quantity"_c < 24)
                       | views::group_by(ra::by(), ra::sum("l_extendedprice"_c * "l_discount"_c).as("revenue"_c));
    return ra::to<answer>(query);
}

}  // namespace bench::typed::q6
