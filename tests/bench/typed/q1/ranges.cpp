#include "totals.hpp"

#include <range/v3/action/sort.hpp>
#include <range/v3/algorithm/for_each.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>

namespace bench::typed::q1 {

answer by_ranges(tables const& data) {
    namespace views = ranges::views;
    auto shipped = data.lineitems | views::filter([](lineitem const& line) { return line.l_shipdate <= last_shipped; });
    totals_by_flags groups;
    ranges::for_each(shipped, [&](lineitem const& line) { groups[flags_of(line)].add(line); });
    return groups | views::transform(summary) | ranges::to<answer>() | ranges::actions::sort(comes_first);
}

}  // namespace bench::typed::q1
