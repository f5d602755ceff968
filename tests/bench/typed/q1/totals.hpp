#pragma once

// What the hand loop and the range-v3 pipeline share.

#include "../answers.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstdint>
#include <utility>

namespace bench::typed::q1 {

struct totals {
    double pieces = 0;
    double list_price = 0;
    double discounted = 0;
    double charged = 0;
    double discounts = 0;
    std::int64_t count = 0;

    void add(lineitem const& line) {
        double const net = line.l_extendedprice * (1 - line.l_discount);
        pieces += line.l_quantity;
        list_price += line.l_extendedprice;
        discounted += net;
        charged += net * (1 + line.l_tax);
        discounts += line.l_discount;
        ++count;
    }
};

/// The two flags are packed into one key.
using totals_by_flags = boost::unordered_flat_map<int, totals>;

inline int flags_of(lineitem const& line) {
    return line.l_returnflag * 256 + line.l_linestatus;
}

inline row summary(totals_by_flags::value_type const& group) {
    auto const& [flags, sum] = group;
    auto const count = static_cast<double>(sum.count);
    return {static_cast<char>(flags / 256),
            static_cast<char>(flags % 256),
            sum.pieces,
            sum.list_price,
            sum.discounted,
            sum.charged,
            sum.pieces / count,
            sum.list_price / count,
            sum.discounts / count,
            sum.count};
}

inline bool comes_first(row const& a, row const& b) {
    return std::pair(a.l_returnflag, a.l_linestatus) < std::pair(b.l_returnflag, b.l_linestatus);
}

}  // namespace bench::typed::q1
