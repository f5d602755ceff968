// The code of docs/database.md.
#include <relalg/database.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace ra = relalg;
namespace views = relalg::views;

struct discount {
    std::string genre;
    int percent;
};

struct offer {
    std::string title;
    double price;
};

int main() {
    // [add]
    ra::database db;
    db.add_csv("books", "data/books.csv");
    db.add("discounts", std::vector<discount>{{"crime", 20}, {"cookery", 50}});
    db.add_function("reduced", [](double price, int percent) { return price * (100 - percent) / 100; });
    // [/add]

    // [query]
    ra::table const offers = db.query(
        "SELECT title, reduced(price, percent) AS price FROM books NATURAL JOIN discounts WHERE price > ?", 14);
    for (offer const& each : ra::to<std::vector<offer>>(offers)) {
        std::cout << each.title << " now costs " << each.price << '\n';
    }
    std::cout << "The first is " << offers[0].get<std::string>("title") << '\n';
    // [/query]

    // [prepare]
    db.execute("CREATE TABLE reviews(title TEXT NOT NULL, stars INTEGER CHECK (stars BETWEEN 1 AND 5))");
    ra::prepared_statement const review = db.prepare("INSERT INTO reviews VALUES (:title, :stars)");
    review.execute(ra::arg<"title">("The Winter Ferry"), ra::arg<"stars">(4));
    // [/prepare]

    // [error]
    try {
        db.query("SELECT title FROM reviews WHERE strs > 3");
    } catch (ra::error const& failure) {
        std::cout << failure.what() << '\n';
    }
    // [/error]

    // [operators]
    ra::table const books = ra::read_csv("data/books.csv");
    std::string const chosen = "genre";
    auto const dearest = books | views::group_by(ra::by(ra::col(chosen)), ra::max(ra::col("price")).as("highest"))
                         | views::order_by(ra::desc(ra::col("highest"))) | views::limit(2);
    std::cout << dearest;
    // [/operators]
}
