#pragma once

#include "../tpch/rows.hpp"
#include "tables.hpp"

#include <string>

namespace bench::typed {

inline tables make_tables(double scale) {
    tables data;
    tpch::make_customers(scale, [&](tpch::customer const& c) {
        data.customers.push_back({c.key, std::string(c.segment)});
    });
    tpch::make_orders(scale, [&](tpch::order const& o) {
        data.orders.push_back({o.key, o.customer_key, o.ship_priority, o.placed});
        for (tpch::line const& l : o.lines) {
            data.lineitems.push_back({l.order_key, l.quantity.value(), l.extended_price.value(), l.discount.value(),
                                      l.tax.value(), l.shipped, l.return_flag, l.status, l.number});
        }
    });
    return data;
}

}  // namespace bench::typed
