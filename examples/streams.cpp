// The code of docs/streams.md.
#include <relalg/csv.hpp>
#include <relalg/sql.hpp>

#include <iostream>
#include <sstream>
#include <string>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::attr;

int main() {
    // [scan]
    using order = ra::row<attr<"order_id", int>, attr<"customer_id", int>, attr<"copies", int>>;
    using customer = ra::row<attr<"customer_id", int>, attr<"customer", std::string>>;
    auto const orders = ra::scan_csv<order>("data/orders.csv");
    auto const customers = ra::scan_csv<customer>("data/customers.csv");

    ra::write_csv(std::cout, orders | views::restrict("copies"_c > 2) | views::strict_left_join(customers));
    // [/scan]

    // [sql]
    std::cout << ra::sql<"SELECT count(*) AS orders, sum(copies) AS copies FROM orders">(ra::arg<"orders">(orders));
    // [/sql]

    // [once]
    std::istringstream in("customer_id,customer\n7,Noor Haddad\n");
    auto const newcomers = ra::scan_csv<customer>(in);
    std::cout << newcomers;
    try {
        std::cout << newcomers;
    } catch (ra::error const& error) {
        std::cout << error.what() << '\n';
    }
    // [/once]
}
