#pragma once

// The library reads the very vectors that the hand loops read.

#include "answers.hpp"
#include "tables.hpp"

#include <relalg/relalg.hpp>

#include <boost/hana/adapt_struct.hpp>

BOOST_HANA_ADAPT_STRUCT(bench::typed::lineitem, l_orderkey, l_quantity, l_extendedprice, l_discount, l_tax, l_shipdate,
                        l_returnflag, l_linestatus);
BOOST_HANA_ADAPT_STRUCT(bench::typed::order, o_orderkey, o_custkey, o_shippriority, o_orderdate);
BOOST_HANA_ADAPT_STRUCT(bench::typed::customer, c_custkey, c_mktsegment);

BOOST_HANA_ADAPT_STRUCT(bench::typed::q1::row, l_returnflag, l_linestatus, pieces, list_price, discounted, charged,
                        mean_pieces, mean_price, mean_discount, line_count);
BOOST_HANA_ADAPT_STRUCT(bench::typed::q3::row, l_orderkey, revenue, o_orderdate, o_shippriority);
BOOST_HANA_ADAPT_STRUCT(bench::typed::q6::row, revenue);

namespace bench::typed {

namespace ra = relalg;

}  // namespace bench::typed
