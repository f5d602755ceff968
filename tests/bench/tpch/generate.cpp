// usage: generate SCALE FOLDER
// Writes the eight tables as CSV files with headers. The folder appears only when it is whole.
#include "rows.hpp"

#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>

namespace bench::tpch {
namespace {

namespace fs = std::filesystem;

class csv_file {
public:
    csv_file(fs::path const& path, std::string_view header) {
        file_.exceptions(std::ios::failbit | std::ios::badbit);
        file_.open(path);
        file_ << header << '\n';
    }

    void write(auto const&... cells) {
        row_.clear();
        ((add(cells), row_ += ','), ...);
        row_.back() = '\n';
        file_ << row_;
    }

    void close() { file_.close(); }

private:
    void add(std::integral auto number) { row_ += std::to_string(number); }

    void add(char flag) { row_ += flag; }

    /// No generated text holds a quote or a line break.
    void add(std::string_view text) {
        std::string_view const quote = text.find(',') == std::string_view::npos ? "" : "\"";
        row_.append(quote).append(text).append(quote);
    }

    void add(decimal number) {
        auto const [whole, fraction] = std::div(std::abs(number.hundredths), std::int64_t{100});
        row_ += number.hundredths < 0 ? "-" : "";
        add(whole);
        row_ += fraction < 10 ? ".0" : ".";
        add(fraction);
    }

    void add(date day) { row_ += iso_text(day); }

    std::ofstream file_;
    std::string row_;
};

void write_places(fs::path const& folder) {
    csv_file regions(folder / "region.csv", "r_regionkey,r_name,r_comment");
    make_regions([&](region const& r) { regions.write(r.key, r.name, r.comment); });
    regions.close();

    csv_file nations(folder / "nation.csv", "n_nationkey,n_name,n_regionkey,n_comment");
    make_nations([&](nation const& n) { nations.write(n.key, n.name, n.region_key, n.comment); });
    nations.close();
}

void write_accounts(double scale, fs::path const& folder) {
    csv_file suppliers(folder / "supplier.csv", "s_suppkey,s_name,s_address,s_nationkey,s_phone,s_acctbal,s_comment");
    make_suppliers(scale, [&](supplier const& s) {
        suppliers.write(s.key, s.name, s.address, s.nation_key, s.phone, s.balance, s.comment);
    });
    suppliers.close();

    csv_file customers(folder / "customer.csv",
                       "c_custkey,c_name,c_address,c_nationkey,c_phone,c_acctbal,c_mktsegment,c_comment");
    make_customers(scale, [&](customer const& c) {
        customers.write(c.key, c.name, c.address, c.nation_key, c.phone, c.balance, c.segment, c.comment);
    });
    customers.close();
}

void write_parts(double scale, fs::path const& folder) {
    csv_file parts(folder / "part.csv",
                   "p_partkey,p_name,p_mfgr,p_brand,p_type,p_size,p_container,p_retailprice,p_comment");
    make_parts(scale, [&](part const& p) {
        parts.write(p.key, p.name, p.maker, p.brand, p.type, p.size, p.container, p.retail_price, p.comment);
    });
    parts.close();

    csv_file stocks(folder / "partsupp.csv", "ps_partkey,ps_suppkey,ps_availqty,ps_supplycost,ps_comment");
    make_stock(scale,
               [&](stock const& s) { stocks.write(s.part_key, s.supplier_key, s.available, s.cost, s.comment); });
    stocks.close();
}

void write_orders(double scale, fs::path const& folder) {
    csv_file orders(folder / "orders.csv", "o_orderkey,o_custkey,o_orderstatus,o_totalprice,o_orderdate,"
                                           "o_orderpriority,o_clerk,o_shippriority,o_comment");
    csv_file lines(
        folder / "lineitem.csv",
        "l_orderkey,l_partkey,l_suppkey,l_linenumber,l_quantity,l_extendedprice,l_discount,l_tax,"
        "l_returnflag,l_linestatus,l_shipdate,l_commitdate,l_receiptdate,l_shipinstruct,l_shipmode,l_comment");
    make_orders(scale, [&](order const& o) {
        orders.write(o.key, o.customer_key, o.status, o.total_price, o.placed, o.priority, o.clerk, o.ship_priority,
                     o.comment);
        for (line const& l : o.lines) {
            lines.write(l.order_key, l.part_key, l.supplier_key, l.number, l.quantity, l.extended_price, l.discount,
                        l.tax, l.return_flag, l.status, l.shipped, l.committed, l.received, l.instructions, l.mode,
                        l.comment);
        }
    });
    orders.close();
    lines.close();
}

void write_tables(double scale, fs::path const& folder) {
    fs::path const unfinished = folder.string() + ".unfinished";
    fs::create_directories(unfinished);
    write_places(unfinished);
    write_accounts(scale, unfinished);
    write_parts(scale, unfinished);
    write_orders(scale, unfinished);
    fs::rename(unfinished, folder);
}

}  // namespace
}  // namespace bench::tpch

int main(int argc, char** argv) {
    double const scale = argc == 3 ? std::strtod(argv[1], nullptr) : 0;
    if (std::isnan(scale) || scale < 0.001 || scale > 100) {
        std::cerr << "usage: generate SCALE FOLDER, with a scale from 0.001 to 100\n";
        return 2;
    }
    try {
        bench::tpch::write_tables(scale, argv[2]);
    } catch (std::exception const& failure) {
        std::cerr << "Cannot write " << argv[2] << ": " << failure.what() << '\n';
        return EXIT_FAILURE;
    }
}
