#pragma once

// What the two hand-written forms share. Both rely on keys being unique, and neither checks for overflow.

#include "tables.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bench::job {

template <class T>
using uncopied = std::conditional_t<std::is_same_v<T, std::string>, std::string_view, T>;

template <class Key, class Value>
using flat_map = boost::unordered_flat_map<uncopied<Key>, Value>;

using region_totals = std::vector<std::pair<uncopied<shape::group>, shape::money>>;

inline flat_map<shape::key, shape::money> prices_by_product(tables const& data) {
    flat_map<shape::key, shape::money> prices;
    prices.reserve(data.products.size());
    for (product const& each : data.products) {
        prices.emplace(each.product_id, each.price);
    }
    return prices;
}

inline answer best_of(region_totals totals) {
    auto const last = totals.begin() + static_cast<std::ptrdiff_t>(std::min(answer_size, totals.size()));
    std::partial_sort(totals.begin(), last, totals.end(), [](auto const& a, auto const& b) {
        return a.second != b.second ? a.second > b.second : a.first < b.first;
    });
    answer best;
    for (auto at = totals.begin(); at != last; ++at) {
        best.push_back({shape::group(at->first), at->second});
    }
    return best;
}

}  // namespace bench::job
