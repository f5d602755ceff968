// Joins three CSV files and totals each author's sales: once through the operators, once through SQL.
#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>
#include <relalg/sql.hpp>

#include <iostream>
#include <optional>
#include <string>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::attr;

int main() {
    // [join]
    using author_table = ra::relation<attr<"author_id", int>, attr<"author", std::string>>;
    using book_table = ra::relation<attr<"book_id", int>, attr<"author_id", std::optional<int>>, attr<"price", double>>;
    using order_table = ra::relation<attr<"order_id", int>, attr<"book_id", int>, attr<"copies", int>>;

    auto const authors = ra::read_csv<author_table>("data/authors.csv");
    auto const books = ra::read_csv<book_table>("data/books.csv");
    auto const orders = ra::read_csv<order_table>("data/orders.csv");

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
}
