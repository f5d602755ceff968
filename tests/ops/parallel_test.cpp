#include "support/catch.hpp"

#include <relalg/parallel.hpp>
#include <relalg/sql.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using Catch::Matchers::ContainsSubstring;

using sale = ra::row<ra::attr<"n", int>, ra::attr<"shop", int>>;
using shops = ra::relation<ra::attr<"shop", int>, ra::attr<"town", std::string>>;
using numbers = std::vector<std::int64_t>;

/// A few parts, of which the last is short.
constexpr int sale_count = 100'000;

std::vector<sale> make_sales(int count) {
    std::vector<sale> sales;
    sales.reserve(static_cast<std::size_t>(count));
    for (int n = 0; n < count; ++n) {
        sales.emplace_back(n, n / 100);
    }
    return sales;
}

std::vector<sale> const& all_sales() {
    static auto const sales = make_sales(sale_count);
    return sales;
}

/// Shops that span the parts, of which one is in two towns.
shops some_shops() {
    return {{3, "Ayr"}, {327, "Bath"}, {327, "Cork"}, {655, "Ayr"}, {999, "Derry"}, {5000, "Ely"}};
}

/// Checks that a query gives the same rows in the same order with threads as without.
template <class Rows>
void check_threads(auto const& query) {
    auto const expected = ra::to<Rows>(query(all_sales()));
    CHECK(!expected.empty());
    for (int const threads : {1, 3}) {
        CHECK(ra::to<Rows>(query(views::parallel(all_sales(), threads))) == expected);
    }
}

TEST_CASE("threads keep the rows and their order") {
    check_threads<numbers>([](auto const& sales) {
        return sales | views::restrict("n"_c % 7 == 0) | views::left_join(some_shops())
               | views::anti_join(ra::relation<ra::attr<"shop", int>>{{4}})
               | views::project_all(("n"_c + 1).as("next"_c));
    });
}

TEST_CASE("an operator that must see every row follows the threads") {
    check_threads<std::vector<std::string>>([](auto const& sales) {
        return sales | views::restrict("n"_c % 50 == 0) | views::right_join(some_shops()) | views::project("town"_c);
    });
}

TEST_CASE("the parts' groups are merged in the order of their first rows") {
    check_threads<std::vector<std::pair<std::string, std::int64_t>>>([](auto const& sales) {
        return ra::sql<"SELECT town, sum(n) AS total FROM sales JOIN shops USING (shop) GROUP BY town">(
            ra::arg<"sales">(sales), ra::arg<"shops">(some_shops()));
    });
    for (int const groups : {777, 20'011}) {  // A part keeps all of the first, and hands over rows of the second.
        check_threads<std::vector<std::pair<int, int>>>([&](auto const& sales) {
            return sales | views::group_by(ra::by(("n"_c % groups).as("rest"_c)), ra::sum("shop"_c).as("sum"_c));
        });
    }
}

TEST_CASE("an aggregate that cannot be merged is given its values in order") {
    auto const mix = [](std::int64_t state, int n) { return (state * 31 + n) % 1'000'003; };
    check_threads<numbers>([&](auto const& sales) {
        return sales | views::group_by(ra::by(), ra::aggregate("n"_c, std::int64_t{0}, mix).as("mixed"_c));
    });
}

TEST_CASE("a sum of doubles does not depend on the number of threads") {
    auto const sales = make_sales(GENERATE(0, 600'000));  // One thread takes these in two rounds.
    auto const sum_on = [&](int threads) {
        return ra::to<std::vector<std::optional<double>>>(
            sales | views::parallel(threads) | views::group_by(ra::by(), ra::sum("n"_c * 0.1).as("sum"_c)));
    };
    auto const alone = sum_on(1);
    CHECK(alone.at(0).value_or(-1) == Catch::Approx(sales.empty() ? -1 : 0.1 * 600'000 * 599'999 / 2));
    CHECK(sum_on(2) == alone);
    CHECK(sum_on(0) == alone);
}

TEST_CASE("threads share the work, and the error is that of the first row to fail") {
    std::atomic<bool> later_row_failed = false;
    auto const failing = [&](auto const& row) {
        int const n = row["n"_c];
        if (n == sale_count - 1) {
            later_row_failed = true;
            later_row_failed.notify_all();
        } else if (n == 0) {
            later_row_failed.wait(false);
        } else {
            return true;
        }
        throw std::runtime_error("row " + std::to_string(n));
    };
    CHECK_THROWS_WITH(ra::restrict(views::parallel(all_sales(), 2), failing), "row 0");
    CHECK_THROWS_WITH(views::parallel(all_sales(), -1), ContainsSubstring("cannot be negative"));
}

TEST_CASE("a reader that may stop early gets no threads") {
    int tested = 0;
    auto const counted = all_sales() | views::parallel() | views::restrict([&](auto const&) { return ++tested > 0; });
    CHECK(ra::limit(counted, 2).size() == 2);
    CHECK((*counted.begin())["n"_c] == 0);
    CHECK(tested == 3);
}

TEST_CASE("a semi join on threads reads its right side once, and only if a row asks") {
    int tested = 0;
    auto const right = views::restrict(some_shops(), [&](auto const&) { return ++tested > 0; });
    auto const matches_from = [&](int first) {
        return ra::semi_join(views::parallel(all_sales(), 3) | views::restrict("n"_c >= first), right).size();
    };
    CHECK(matches_from(sale_count) == 0);
    CHECK(tested == 0);
    CHECK(matches_from(0) == 400);
    CHECK(tested == 6);
}

TEST_CASE("threads pass over the rows that a relation has erased") {
    ra::relation<ra::attr<"n", int>, ra::attr<"shop", int>> sales(all_sales());
    for (int const n : {0, 32'768, 32'769, sale_count - 1}) {
        sales.erase(sale(n, n / 100));
    }
    auto const shared = ra::materialize(views::parallel(sales, 2));
    static_assert(std::is_same_v<decltype(shared), decltype(sales) const>);
    CHECK(shared.size() == sale_count - 4);
    CHECK(std::ranges::equal(shared, sales));
}

TEST_CASE("a range that makes its rows can be shared by threads") {
    auto const made = std::views::iota(0, sale_count) | std::views::transform([](int n) { return sale(n, 1); });
    auto const total = made | views::parallel(2) | views::group_by(ra::by("shop"_c), ra::count().as("rows"_c));
    CHECK(ra::to<std::vector<std::pair<int, int>>>(total) == std::vector{std::pair(1, sale_count)});
}

}  // namespace
