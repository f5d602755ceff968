#include "best.hpp"

#include <range/v3/algorithm/for_each.hpp>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/map.hpp>
#include <range/v3/view/transform.hpp>

#include <utility>

namespace bench::typed::q3 {

answer by_ranges(tables const& data) {
    namespace views = ranges::views;
    auto const buyers = data.customers  //
                        | views::filter([](customer const& each) { return each.c_mktsegment == segment; })
                        | views::transform(&customer::c_custkey)  //
                        | ranges::to<customer_keys>();
    auto const placed = data.orders  //
                        | views::filter([](order const& each) { return each.o_orderdate < day; })
                        | views::filter([&](order const& each) { return buyers.contains(each.o_custkey); })
                        | views::transform([](order const& each) { return std::pair(each.o_orderkey, &each); })
                        | ranges::to<orders_by_key>();
    auto unshipped = data.lineitems  //
                     | views::filter([](lineitem const& line) { return line.l_shipdate > day; })
                     | views::filter([&](lineitem const& line) { return placed.contains(line.l_orderkey); });

    rows_by_key groups;
    ranges::for_each(unshipped, [&](lineitem const& line) { add_revenue(groups, *placed.at(line.l_orderkey), line); });
    return best_of(groups | views::values | ranges::to<answer>());
}

}  // namespace bench::typed::q3
