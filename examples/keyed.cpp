// An order book with a key and two indexes, and a search that is put together at run time.
#include <relalg/keyed.hpp>
#include <relalg/sql.hpp>

#include <iostream>
#include <optional>
#include <string>
#include <vector>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

// [declare]
struct order {
    int id;
    int customer;
    std::string symbol;
    int price;
};

using order_book = ra::keyed_relation<order, ra::key<"id">, ra::index_on<"customer">, ra::sorted_on<"symbol", "price">>;
// [/declare]

// [search]
struct options {
    std::vector<int> customers;
    std::optional<int> highest_price;
    bool dearest_first = false;
};

ra::any_view<order> search(order_book const& book, options const& chosen) {
    ra::any_condition<order> wanted;
    if (chosen.highest_price) {
        wanted = wanted && "price"_c <= *chosen.highest_price;
    }
    return book | views::restrict("customer"_c.in(chosen.customers) && wanted)
           | views::order_by(ra::asc("price"_c).reversed_if(chosen.dearest_first));
}
// [/search]

int main() {
    // [change]
    order_book book{{1, 7, "AB", 90}, {2, 7, "CD", 120}, {3, 8, "AB", 95}};
    book.insert({4, 9, "AB", 70});
    book.update(3, [](order& changed) { changed.price = 80; });
    book.erase_if("customer"_c == 9);
    std::cout << "Order 3 is at " << book.find(3)->price << '\n';
    // [/change]

    // [query]
    auto const cheapest =
        ra::sql<"SELECT id FROM book WHERE symbol = 'AB' ORDER BY price LIMIT 1">(ra::arg<"book">(book));
    std::cout << ra::explain(cheapest) << '\n' << cheapest;
    // [/query]

    std::cout << '\n' << search(book, {.customers = {7, 8}, .highest_price = 100, .dearest_first = true});
}
