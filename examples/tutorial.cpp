// The code of docs/tutorial.md.
// [setup]
#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>
// [/setup]
#include <relalg/parallel.hpp>

#include <range/v3/view/enumerate.hpp>

#include <cassert>
#include <iostream>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

// [names]
namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::attr;
// [/names]

// [struct]
struct book {
    std::string title;
    std::optional<int> author_id;
    std::string genre;
    double price;
};
// [/struct]

namespace {

// [heading]
using author_table =
    ra::relation<attr<"author_id", int>, attr<"author", std::string>, attr<"country", std::optional<std::string>>>;
// [/heading]

void relations() {
    // [relation]
    author_table authors{{1, "Åsa", "Sweden"}, {2, "Zoë", std::nullopt}};
    bool const added = authors.insert({1, "Åsa", "Sweden"});
    assert(!added && authors.size() == 2);

    for (auto const& row : authors) {
        std::cout << row["author"_c] << ": " << row["country"_c].value_or("unknown") << '\n';
    }
    // [/relation]
}

void first_queries(std::vector<book> const& books) {
    // [eager]
    auto const cheap = ra::project(ra::restrict(books, "price"_c < 13), "title"_c, "price"_c);
    std::cout << cheap;
    // [/eager]

    // [lazy]
    auto const query = books | views::restrict("price"_c < 13) | views::project("title"_c, "price"_c);
    assert(ra::materialize(query) == cheap);
    std::cout << ra::explain(query) << '\n';
    // [/lazy]
}

void sums(std::vector<book> const& books) {
    // [sums]
    auto const total = views::group_by(ra::by(), ra::sum("price"_c).as("total"_c));
    auto const wrong = books | views::project("price"_c) | total;
    auto const right = books | total;
    assert(ra::to<std::vector<double>>(wrong).front() == 94.5);
    assert(ra::to<std::vector<double>>(right).front() == 106.5);
    // [/sums]
}

void joins(std::vector<book> const& books, author_table const& authors) {
    // [joins]
    assert(ra::join(books, authors).size() == 6);  // natural: on author_id

    auto const same_price = views::join(views::qualify(books, "a"_c), views::qualify(books, "b"_c),
                                        "a.price"_c == "b.price"_c && "a.title"_c < "b.title"_c);
    std::cout << ra::project(same_price, "a.title"_c, "b.title"_c);
    // [/joins]

    // [unmatched]
    auto const left_only = views::anti_join(books, authors);
    auto const right_only = views::anti_join(authors, books);
    auto const either_only =
        views::full_join(books, authors) | views::restrict("title"_c.is_null() || "author"_c.is_null());
    // [/unmatched]
    assert(std::ranges::distance(left_only) == 1 && std::ranges::distance(right_only) == 1);
    std::cout << ra::project(either_only, "title"_c, "author"_c);
}

void nulls(author_table const& authors) {
    // [null]
    assert(authors.size() == 5);
    assert(ra::restrict(authors, "country"_c == "Chile").size() == 1);
    assert(ra::restrict(authors, "country"_c != "Chile").size() == 3);
    assert(ra::restrict(authors, "country"_c.is_null()).size() == 1);
    assert(ra::restrict(authors, ra::coalesce("country"_c, "") != "Chile").size() == 4);
    // [/null]
}

void own_code(std::vector<book> const& books) {
    // [lambdas]
    assert(ra::restrict(books, [](book const& each) { return each.title.starts_with("The"); }).size() == 1);

    auto const initial = ra::expr([](auto const& row) { return row["title"_c].substr(0, 1); });
    assert(ra::project(books, initial.as("initial"_c)).size() == 7);
    // [/lambdas]

    // [aggregate]
    auto const list = ra::aggregate("title"_c, std::string(), [](std::string& all, std::string const& title) {
        all += all.empty() ? title : "; " + title;
    });
    auto const genres = ra::group_by(books, ra::by("genre"_c), ra::count().as("books"_c), list.as("titles"_c));
    std::cout << ra::restrict(genres, "books"_c > 1);
    // [/aggregate]
}

void live_views(std::vector<book> books) {
    // [live]
    auto const snapshot = ra::restrict(books, "genre"_c == "poetry");
    auto const live = views::restrict(books, "genre"_c == "poetry");
    books.push_back({"Low Tide", 5, "poetry", 11.0});
    assert(snapshot.size() == 1 && std::ranges::distance(live) == 2);

    auto const owner = ra::read_csv<book>("data/books.csv") | views::project("genre"_c);
    assert(std::ranges::distance(owner) == 5);
    // [/live]
}

void other_ranges(std::vector<book> const& books) {
    // [ranges]
    auto const dearest = books | views::order_by(ra::desc("price"_c)) | views::limit(2);
    for (auto const& [rank, row] : dearest | ranges::views::enumerate) {
        std::cout << rank + 1 << ". " << row["title"_c] << '\n';
    }
    auto const is_dear = [](auto const& row) { return row["price"_c] > 20; };
    assert(std::ranges::count_if(dearest, is_dear) == 1);

    std::vector<book> const copies = ra::to<std::vector<book>>(dearest);
    assert(copies.front().genre == "cookery");
    for (double const price : dearest | std::views::transform("price"_c)) {
        assert(price > 18);
    }
    // [/ranges]
}

void threads(std::vector<book> const& books) {
    // [threads]
    auto const by_genre = views::group_by(ra::by("genre"_c), ra::max("price"_c).as("dearest"_c));
    assert(ra::materialize(books | views::parallel(4) | by_genre) == ra::materialize(books | by_genre));
    // [/threads]
}

}  // namespace

int main() {
    // [read]
    auto const authors = ra::read_csv<author_table>("data/authors.csv");
    std::vector<book> const books = ra::read_csv<book>("data/books.csv");
    // [/read]
    relations();
    first_queries(books);
    sums(books);
    joins(books, authors);
    nulls(authors);
    own_code(books);
    live_views(books);
    other_ranges(books);
    threads(books);
}
