// The conditions are combined without branches, since the processor cannot predict them.
#include "../answers.hpp"

namespace bench::typed::q6 {

answer by_hand(tables const& data) {
    double revenue = 0;
    for (lineitem const& line : data.lineitems) {
        // NOLINTBEGIN(readability-implicit-bool-conversion)
        bool const counts = (line.l_shipdate >= year_start) & (line.l_shipdate < year_end) & (line.l_discount >= 0.05)
                            & (line.l_discount <= 0.07) & (line.l_quantity < 24);
        // NOLINTEND(readability-implicit-bool-conversion)
        if (counts) {
            revenue += line.l_extendedprice * line.l_discount;
        }
    }
    return {{revenue}};
}

}  // namespace bench::typed::q6
