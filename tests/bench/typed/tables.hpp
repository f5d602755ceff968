#pragma once

// What TPC-H's queries 1, 3 and 6 read, as vectors of structs. Like a column store, the contestants carry no other
// columns. This includes nothing of the library, and nor do the hand loops and the range-v3 pipelines.

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace bench::typed {

using date = std::chrono::sys_days;

struct lineitem {
    std::int64_t l_orderkey;
    double l_quantity;
    double l_extendedprice;
    double l_discount;
    double l_tax;
    date l_shipdate;
    char l_returnflag;
    char l_linestatus;
    int l_linenumber;  ///< Part of the key. It takes only padding.
};

struct order {
    std::int64_t o_orderkey;
    int o_custkey;
    int o_shippriority;
    date o_orderdate;
};

struct customer {
    int c_custkey;
    std::string c_mktsegment;
};

struct tables {
    std::vector<lineitem> lineitems;
    std::vector<order> orders;
    std::vector<customer> customers;
};

}  // namespace bench::typed
