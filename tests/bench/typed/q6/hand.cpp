// The loop waits for memory: combining the conditions without branches makes it no faster.
#include "../answers.hpp"

namespace bench::typed::q6 {

answer by_hand(tables const& data) {
    double revenue = 0;
    for (lineitem const& line : data.lineitems) {
        if (line.l_shipdate >= year_start && line.l_shipdate < year_end && line.l_discount >= 0.05
            && line.l_discount <= 0.07 && line.l_quantity < 24) {
            revenue += line.l_extendedprice * line.l_discount;
        }
    }
    return {{revenue}};
}

}  // namespace bench::typed::q6
