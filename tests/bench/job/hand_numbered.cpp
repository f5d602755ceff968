// The query with its groups numbered while the customers are indexed, so that the loop hashes only the join keys.
#include "hand_parts.hpp"

#include <cstdint>

namespace bench::job {

answer by_hand_numbered(tables const& data) {
    region_totals totals;
    flat_map<shape::group, std::uint32_t> region_numbers;
    flat_map<shape::key, std::uint32_t> regions;
    totals.reserve(shape::region_count);
    region_numbers.reserve(shape::region_count);
    regions.reserve(data.customers.size());
    for (customer const& each : data.customers) {
        auto const [number, is_new] = region_numbers.try_emplace(each.region, totals.size());
        if (is_new) {
            totals.emplace_back(each.region, 0);
        }
        regions.emplace(each.customer_id, number->second);
    }
    auto const prices = prices_by_product(data);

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
            totals[region->second].second += each.quantity * price->second;
        }
    }
    return best_of(std::move(totals));
}

}  // namespace bench::job
