#include "../answers.hpp"

#include <range/v3/numeric/accumulate.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

namespace bench::typed::q6 {

answer by_ranges(tables const& data) {
    namespace views = ranges::views;
    auto const counts = [](lineitem const& line) {
        return line.l_shipdate >= year_start && line.l_shipdate < year_end && line.l_discount >= 0.05
               && line.l_discount <= 0.07 && line.l_quantity < 24;
    };
    auto const rebate = [](lineitem const& line) { return line.l_extendedprice * line.l_discount; };
    return {{ranges::accumulate(data.lineitems | views::filter(counts) | views::transform(rebate), 0.0)}};
}

}  // namespace bench::typed::q6
