// usage: PROGRAM [SCALE]
// Holds the contest of the query that BENCH_QUERY names.
#include "../contest.hpp"
#include "answers.hpp"
#include "make_tables.hpp"

#include <string>
#include <vector>

#ifndef BENCH_QUERY
#define BENCH_QUERY q1
#endif

namespace bench::typed {
namespace q1 {
std::vector<cell> cells_of(row const& r) {
    return {std::string{r.l_returnflag},
            std::string{r.l_linestatus},
            r.pieces,
            r.list_price,
            r.discounted,
            r.charged,
            r.mean_pieces,
            r.mean_price,
            r.mean_discount,
            r.line_count};
}
}  // namespace q1

namespace q3 {
std::vector<cell> cells_of(row const& r) {
    return {r.l_orderkey, r.revenue, tpch::iso_text(r.o_orderdate), r.o_shippriority};
}
}  // namespace q3

namespace q6 {
std::vector<cell> cells_of(row const& r) {
    return {r.revenue.value()};
}
}  // namespace q6

}  // namespace bench::typed

int main(int argc, char** argv) {
    namespace query = bench::typed::BENCH_QUERY;
    auto const data = bench::typed::make_tables(argc > 1 ? std::stod(argv[1]) : 0.5);
    bench::hold_contest({bench::enter("hand", query::by_hand, data), bench::enter("ranges", query::by_ranges, data),
                         bench::enter("operators", query::by_operators, data),
                         bench::enter("sql", query::by_sql, data)});
}
