// Joins three CSV files and totals each author's sales: once through the operators, once through SQL.
// Then keeps a total current while the orders change.
#include <relalg/csv.hpp>
#include <relalg/maintain.hpp>
#include <relalg/relalg.hpp>
#include <relalg/sql.hpp>

#include <iostream>
#include <optional>
#include <string>
#include <vector>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

// clang-format off
// [structs]
struct writer { int author_id; std::string author; };
struct book { int book_id; std::optional<int> author_id; double price; };
struct order { int order_id; int book_id; int copies; };
// [/structs]
// clang-format on

int main() {
    // [join]
    std::vector<writer> const authors = ra::read_csv<writer>("data/authors.csv");
    std::vector<book> const books = ra::read_csv<book>("data/books.csv");
    std::vector<order> const orders = ra::read_csv<order>("data/orders.csv");

    auto const sales = orders | views::join(books) | views::join(authors)
                       | views::group_by(ra::by("author"_c), ra::sum("copies"_c * "price"_c).as("revenue"_c))
                       | views::order_by(ra::desc("revenue"_c));
    std::cout << sales;
    // [/join]

    std::cout << "\nThe same in SQL:\n";
    // [sql]
    std::cout << ra::sql<R"(
        SELECT author, SUM(copies * price) AS revenue
        FROM orders NATURAL JOIN books NATURAL JOIN authors
        GROUP BY author
        ORDER BY revenue DESC)">(ra::arg<"orders">(orders), ra::arg<"books">(books), ra::arg<"authors">(authors));
    // [/sql]

    // [maintain]
    auto live = ra::to<ra::keyed_relation<order, ra::key<"order_id">>>(orders);
    auto const sold = ra::maintain(live | views::group_by(ra::by("book_id"_c), ra::sum("copies"_c).as("copies"_c)));
    live.insert({1013, 101, 2});
    live.erase(1001);
    std::cout << "\nBook 101 has sold " << (*sold.find(101))["copies"_c] << " copies\n";
    // [/maintain]
}
