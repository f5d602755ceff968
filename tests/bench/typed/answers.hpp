#pragma once

// Each query's parameters, its answer and its four contestants. tpch/queries has the queries' texts.

#include "tables.hpp"

#include <cstddef>
#include <optional>
#include <string_view>

namespace bench::typed {

namespace q1 {

inline constexpr date last_shipped = date(std::chrono::year(1998) / 12 / 1) - std::chrono::days(90);

struct row {
    char l_returnflag;
    char l_linestatus;
    double pieces;
    double list_price;
    double discounted;
    double charged;
    double mean_pieces;
    double mean_price;
    double mean_discount;
    std::int64_t line_count;
};

using answer = std::vector<row>;

answer by_hand(tables const& data);
answer by_ranges(tables const& data);
answer by_operators(tables const& data);
answer by_sql(tables const& data);

}  // namespace q1

namespace q3 {

inline constexpr std::string_view segment = "BUILDING";
inline constexpr date day = std::chrono::year(1995) / 3 / 15;
inline constexpr std::size_t wanted = 10;

struct row {
    std::int64_t l_orderkey;
    double revenue;
    date o_orderdate;
    int o_shippriority;
};

using answer = std::vector<row>;

answer by_hand(tables const& data);
answer by_ranges(tables const& data);
answer by_operators(tables const& data);
answer by_sql(tables const& data);

}  // namespace q3

namespace q6 {

inline constexpr date year_start = std::chrono::year(1994) / 1 / 1;
inline constexpr date year_end = std::chrono::year(1995) / 1 / 1;

struct row {
    std::optional<double> revenue;
};

using answer = std::vector<row>;

answer by_hand(tables const& data);
answer by_ranges(tables const& data);
answer by_operators(tables const& data);
answer by_sql(tables const& data);

}  // namespace q6

}  // namespace bench::typed
