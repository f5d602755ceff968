// The code of docs/csv.md.
#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>

#include <iostream>
#include <optional>
#include <sstream>

namespace ra = relalg;
using namespace relalg::literals;
using ra::attr;

int main() {
    // [read]
    using order_table =
        ra::relation<attr<"order_id", int>, attr<"ordered", ra::date>, attr<"shipped", std::optional<ra::date>>>;
    auto const orders = ra::read_csv<order_table>("data/orders.csv");
    // [/read]

    // [write]
    ra::write_csv(std::cout, ra::views::restrict(orders, "shipped"_c.is_null()), {.delimiter = ';'});
    // [/write]

    // [error]
    std::istringstream typed("order_id,ordered,shipped\n1013,01/03/2024,\n");
    try {
        std::cout << ra::read_csv<order_table>(typed);
    } catch (ra::error const& error) {
        std::cout << error.what() << '\n';
    }
    // [/error]
}
