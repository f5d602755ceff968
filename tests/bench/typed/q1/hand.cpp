#include "totals.hpp"

#include <algorithm>

namespace bench::typed::q1 {

answer by_hand(tables const& data) {
    totals_by_flags groups;
    for (lineitem const& line : data.lineitems) {
        if (line.l_shipdate <= last_shipped) {
            groups[flags_of(line)].add(line);
        }
    }
    answer rows;
    for (auto const& group : groups) {
        rows.push_back(summary(group));
    }
    std::sort(rows.begin(), rows.end(), comes_first);
    return rows;
}

}  // namespace bench::typed::q1
