// A keyed relation's own members, and which indexes queries choose.
#include "support/catch.hpp"
#include "support/injected_failure.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/keyed.hpp>
#include <relalg/sql.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using Catch::Matchers::ContainsSubstring;
using ra::test::failure_of;
using ra::test::listed;

struct order {
    int id;
    int customer;
    std::string symbol;
    int price;
    std::optional<int> ticket;
};

using order_book = ra::keyed_relation<order, ra::key<"id">, ra::index_on<"customer">, ra::sorted_on<"symbol", "price">,
                                      ra::unique_on<"ticket">>;

order_book some_orders() {
    return {{1, 7, "AB", 90, 100}, {2, 7, "CD", 120, {}}, {3, 8, "AB", 80, {}}};
}

TEST_CASE("a key or a unique value that is taken is refused") {
    order_book book = some_orders();
    CHECK(!book.insert({1, 9, "EF", 1, {}}));
    CHECK(!book.insert({4, 9, "EF", 1, 100}));
    CHECK(book.insert({{5, 9, "EF", 1, {}}, {5, 9, "GH", 2, {}}}) == 1);
    CHECK_THROWS_WITH(book.upsert({2, 7, "CD", 1, 100}), "duplicate key: another row has (ticket) = (100)");
    CHECK(failure_of([&] { return book.update(2, [](order& row) { row.id = 3; }); }) == ra::error_kind::constraint);
    CHECK(listed(ra::project_all(book, "id"_c, "price"_c)) == "1 90; 2 120; 3 80; 5 1");

    auto const twice = views::union_all(book, book);
    CHECK(failure_of([&] { return order_book(twice); }) == ra::error_kind::constraint);
    CHECK(failure_of(ra::to<order_book>, twice) == ra::error_kind::constraint);
}

TEST_CASE("rows stay where they are, and keys need be unique only after a whole change") {
    order_book book = some_orders();
    order const* const first = book.find(1);
    CHECK(book.update_if(true, [](order& row) { ++row.id; }) == 3);
    CHECK(book.upsert(std::vector<order>{{2, 1, "XY", 1, {}}, {9, 1, "A", 1, 100}, {9, 1, "B", 1, 100}}) == 1);
    order_book const moved = std::move(book);
    CHECK((moved.find(2) == first && first->symbol == "XY" && moved.find(9)->symbol == "B"));
    CHECK(!moved.contains(1));
}

TEST_CASE("a key may be text or have several attributes, and takes no NULL") {
    using stock = ra::row<ra::attr<"shop", std::string>, ra::attr<"item", std::optional<int>>, ra::attr<"count", int>>;
    std::string const shop = "a name that is too long to be held in place";
    ra::keyed_relation<stock, ra::key<"shop", "item">> stocks{{shop, 1, 5}, {shop, 2, 6}};
    bool is_found = false;
    CHECK(!ra::test::failing_at(0, [&] { is_found = stocks.contains(std::string_view(shop), 2L); }).reached_the_step);
    CHECK(is_found);
    CHECK(stocks.update(shop, 1, [](stock& row) { ++row["count"_c]; }));
    CHECK((*stocks.find({shop, 1}))["count"_c] == 6);
    CHECK((stocks.erase("another", 1) == 0 && stocks.erase(shop, 1) == 1));
    CHECK_THROWS_WITH(stocks.insert({shop, std::nullopt, 1}), "the key (shop, item) takes no NULL");
}

TEST_CASE("a change ends passes, and is refused within a pass or another change") {
    order_book book = some_orders();
    auto const erasing = [&](order const& row) { return book.erase(row.id) > 0; };
    CHECK(failure_of([&] { return ra::restrict(book, "id"_c == 1 && erasing); }) == ra::error_kind::constraint);
    CHECK(failure_of([&] { return book.update(1, [&](order& row) { erasing(row); }); }) == ra::error_kind::constraint);
    CHECK(book.size() == 3);

    auto const own = book.begin();
    auto const one = views::restrict(book, "id"_c == 1).begin();
    auto const several = views::restrict(book, "customer"_c == 7).begin();
    book.erase(1);
    CHECK(failure_of([&] { return own->id; }) == ra::error_kind::constraint);
    CHECK(failure_of([&] { return *one; }) == ra::error_kind::constraint);
    CHECK(failure_of([&] { return *several; }) == ra::error_kind::constraint);
}

TEST_CASE("a query reads only the rows that an index finds") {
    order_book book;
    for (int id = 0; id < 1000; ++id) {
        book.insert({id, id % 100, id % 2 == 0 ? "AB" : "CD", id, {}});
    }
    int tried = 0;
    auto const counted = book | views::restrict([&](order const& /*any*/) { return ++tried > 0; });
    auto const rows_read = [&](auto const& query) {
        tried = 0;
        CHECK_THAT(ra::explain(query), ContainsSubstring("by index("));
        CHECK(!ra::materialize(query).empty());
        return tried;
    };
    CHECK(rows_read(counted | views::rename("id"_c.as("n"_c)) | views::restrict(5 == "n"_c)) == 1);
    CHECK(rows_read(counted | views::restrict("customer"_c.in(std::vector{1, 2}))) == 20);
    CHECK(rows_read(counted | views::restrict("symbol"_c == "AB" && "price"_c.between(10, 15))) == 3);
    CHECK(rows_read(counted | views::restrict("symbol"_c.like("C%")) | views::limit(4)) == 4);
    CHECK(rows_read(counted | views::order_by(ra::desc("symbol"_c), ra::desc("price"_c)) | views::limit(3)) == 3);
    CHECK(rows_read(views::as_rows<"customer">(std::vector{4}) | views::join(counted)) == 10);
    CHECK(rows_read(ra::sql<"SELECT b.id FROM book a JOIN book b ON b.id = a.customer WHERE a.id IN (105, 7)">(
              ra::arg<"book">(counted)))
          == 4);
    auto const pairs = book | views::project_all("customer"_c, ("price"_c + 0).as("price"_c));
    CHECK(rows_read(pairs | views::join(counted)) < 3000);  // The index on part of the key would find 10,000.
    CHECK_THAT(ra::explain(book | views::restrict("price"_c > 5)), !ContainsSubstring("index"));

    tried = 0;
    CHECK(book.erase_if(ra::expr([&](order const& /*any*/) { return ++tried > 0; }) && "customer"_c == 3) == 10);
    CHECK(tried == 10);
}

TEST_CASE("a guard still guards the value that is looked up") {
    order_book const book = some_orders();
    auto const with_id_from = [&](int least_price, int divisor) {
        return ra::restrict(book, "price"_c > least_price && "id"_c == 2 / ra::lit(divisor)).size();
    };
    CHECK(with_id_from(0, 1) == 1);
    CHECK(with_id_from(1000, 0) == 0);
    CHECK(failure_of(with_id_from, 0, 0) == ra::error_kind::division_by_zero);
}

}  // namespace
