// usage: bench_current_queries q1|q3|q6 SCALE
// Keeps one of TPC-H's queries current while 20,000 line items are erased and put back. Running it once afresh is the
// contestant `again`. For query 1, `triggers` keeps the totals by SQLite's triggers, under the same changes.
#include "../contest.hpp"
#include "../sqlite_database.hpp"
#include "../typed/make_tables.hpp"
#include "../typed/q1/query.hpp"
#include "../typed/q3/query.hpp"
#include "../typed/q6/query.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <relalg/maintain.hpp>

#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

namespace bench::typed {
namespace {

namespace ra = relalg;
using namespace relalg::literals;

constexpr std::size_t changed_lines = 20'000;

using lineitem_table = ra::keyed_relation<lineitem, ra::key<"l_orderkey", "l_linenumber">>;

/// The attribute that stands for a query's answer.
cell_rows column_of(auto const& rows, auto attribute) {
    cell_rows cells;
    for (auto const& each : rows) {
        cells.push_back({std::optional<double>(each[attribute]).value_or(0)});
    }
    return cells;
}

/// Adds a row to the totals of query 1, or with a sign of `-` takes it back.
std::string trigger_on(std::string const& event, std::string const& row, std::string const& sign) {
    std::string const net = row + ".price * (1 - " + row + ".discount)";
    return "CREATE TRIGGER on_" + event + " AFTER " + event + " ON lineitem WHEN " + row + ".shipped <= "
           + std::to_string(q1::last_shipped.time_since_epoch().count()) + " BEGIN INSERT INTO totals VALUES (" + row
           + ".flags, " + sign + row + ".quantity, " + sign + row + ".price, " + sign + net + ", " + sign + net
           + " * (1 + " + row + ".tax), " + sign + row + ".discount, " + sign
           + "1) ON CONFLICT DO UPDATE SET "
             "pieces = pieces + excluded.pieces, price = price + excluded.price, net = net + excluded.net, "
             "charged = charged + excluded.charged, discount = discount + excluded.discount, n = n + excluded.n; END;";
}

contestant by_triggers(sqlite_database& peer, std::vector<lineitem> const& all, std::vector<lineitem> const& changed) {
    peer.execute("CREATE TABLE lineitem (id INTEGER PRIMARY KEY, flags, shipped, quantity, price, discount, tax);"
                 "CREATE TABLE totals (flags INTEGER PRIMARY KEY, pieces, price, net, charged, discount, n);"
                 + trigger_on("INSERT", "new", "+") + trigger_on("DELETE", "old", "-") + "BEGIN");
    auto const id_of = [](lineitem const& line) { return 8 * line.l_orderkey + line.l_linenumber; };
    auto const insert =
        [id_of, run = peer.prepare("INSERT INTO lineitem VALUES (?, ?, ?, ?, ?, ?, ?)")](lineitem const& line) {
            run(id_of(line), std::int64_t{256} * line.l_returnflag + line.l_linestatus,
                std::int64_t{line.l_shipdate.time_since_epoch().count()}, line.l_quantity, line.l_extendedprice,
                line.l_discount, line.l_tax);
        };
    std::ranges::for_each(all, insert);
    return {"triggers", [&changed, id_of, insert, erase = peer.prepare("DELETE FROM lineitem WHERE id = ?"),
                         read = peer.prepare("SELECT pieces FROM totals ORDER BY flags")] {
                std::ranges::for_each(changed, erase, id_of);
                std::ranges::for_each(changed, insert);
                return read();
            }};
}

void hold(lineitem_table& lines, std::vector<lineitem> const& changed, auto const& query, auto attribute,
          std::vector<contestant> others = {}) {
    auto const result = ra::maintain(query);
    others.push_back({"again", [&] { return column_of(ra::materialize(query), attribute); }});
    others.push_back({"relalg", [&] {
                          for (lineitem const& line : changed) {
                              lines.erase(line.l_orderkey, line.l_linenumber);
                          }
                          for (lineitem const& line : changed) {
                              lines.insert(line);
                          }
                          return column_of(result, attribute);
                      }});
    hold_contest(others, {.rounds = 5});
}

}  // namespace
}  // namespace bench::typed

int main(int argc, char** argv) {
    using namespace bench::typed;
    if (argc != 3) {
        std::cerr << "usage: bench_current_queries q1|q3|q6 SCALE\n";
        return 2;
    }
    std::string const name = argv[1];
    tables const data = make_tables(std::stod(argv[2]));
    lineitem_table lines(data.lineitems);
    std::vector<lineitem> changed;
    for (std::size_t i = 0; i < changed_lines; ++i) {
        changed.push_back(data.lineitems[i * 7919 % changed_lines * (data.lineitems.size() / changed_lines)]);
    }
    if (name == "q1") {
        bench::sqlite_database peer;
        hold(lines, changed, q1::query(lines), "pieces"_c, {by_triggers(peer, data.lineitems, changed)});
    } else if (name == "q3") {
        ra::keyed_relation<order, ra::key<"o_orderkey">> const orders(data.orders);
        ra::keyed_relation<customer, ra::key<"c_custkey">> const customers(data.customers);
        hold(lines, changed, q3::query(lines, orders, customers), "revenue"_c);
    } else {
        hold(lines, changed, q6::query(lines), "revenue"_c);
    }
}
