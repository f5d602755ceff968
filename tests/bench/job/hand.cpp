// The query as one loop: a hash lookup for each join and one for the group.
#include "hand_parts.hpp"

namespace bench::job {

answer by_hand(tables const& data) {
    flat_map<shape::key, uncopied<shape::group>> regions;
    regions.reserve(data.customers.size());
    for (customer const& each : data.customers) {
        regions.emplace(each.customer_id, each.region);
    }
    auto const prices = prices_by_product(data);

    flat_map<shape::group, shape::money> revenues;
    revenues.reserve(shape::region_count);
    for (sale const& each : data.sales) {
        if (each.quantity < least_quantity) {
            continue;
        }
        auto const region = regions.find(each.customer);
        if (region == regions.end()) {
            continue;
        }
        auto const price = prices.find(each.product);
        if (price != prices.end()) {
            revenues[region->second] += each.quantity * price->second;
        }
    }
    return best_of({revenues.begin(), revenues.end()});
}

}  // namespace bench::job
