// Under seeded random changes, with a failure injected at each step, maintained results equal their queries.
// The generated test in oracle/typed does the same for random queries, without the failures.
#include "support/catch.hpp"
#include "support/fragile.hpp"
#include "support/injected_failure.hpp"
#include "support/rows.hpp"

#include <relalg/maintain.hpp>
#include <relalg/sql.hpp>

#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

struct sale {
    int id;
    std::optional<int> shop;
    std::string item;
    double amount;
    ra::test::movable_fragile tag;
};

struct shop_row {
    int shop;
    std::string town;
};

class world {
public:
    ra::keyed_relation<sale, ra::key<"id">, ra::index_on<"item">> sales;
    ra::keyed_relation<shop_row, ra::key<"shop">> shops;

    template <class Query>
    auto const& watch(Query const& query) {
        auto const result = std::make_shared<decltype(ra::maintain(query))>(ra::maintain(query));
        checks_.emplace_back([query, result] {
            INFO(ra::explain(query));
            REQUIRE(ra::materialize(query) == *result);
        });
        return *result;
    }

    /// Makes 300 changes, or `RELALG_CHANGES`. Every fourth is first tried with each of its steps failing in turn.
    void run() {
        char const* const asked = std::getenv("RELALG_CHANGES");
        int const rounds = asked != nullptr ? std::stoi(asked) : 300;
        for (int round = 0; round < rounds; ++round) {
            std::function<void()> const change = random_change();
            for (std::size_t step = 0; round % 4 == 0 && ra::test::failing_at(step, change).threw;
                 step += 1 + step / 16) {
                check();
            }
            if (round % 4 != 0) {
                change();
            }
            check();
        }
    }

private:
    void check() const {
        for (auto const& each : checks_) {
            each();
        }
    }

    int below(unsigned end) { return static_cast<int>(random_() % end); }
    std::string text() { return "text that is too long to be held in place " + std::to_string(below(3)); }
    sale any_sale() {
        return {below(16), below(6) == 0 ? std::nullopt : std::optional(below(4)), text(), below(9) / 2.0, below(4)};
    }

    std::function<void()> random_change() {
        std::vector const some{any_sale(), any_sale(), any_sale()};
        shop_row const shop{below(5), text()};
        switch (below(9)) {
        case 6: return [=, this] { sales.update_if(true, [&](sale& row) { row.shop = row.id % 3 + shop.shop; }); };
        case 0: return [=, this] { shops.upsert(shop); };
        case 1: return [=, this] { shops.erase(shop.shop); };
        case 2: return [=, this] { sales.erase_if("shop"_c == shop.shop || "id"_c == some[0].id); };
        case 3:
            return
                [=, this] { sales.update_if("item"_c == some[0].item, [&](sale& row) { row.shop = some[1].shop; }); };
        case 4: return [=, this] { sales.upsert(some); };
        case 5: return [=, this] { sales.erase(some[0].id); };
        default: return [=, this] { sales.upsert(some[0]); };
        }
    }

    std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::vector<std::function<void()>> checks_;
};

TEST_CASE_METHOD(world, "joins stay current") {
    watch(views::full_join(sales, shops));
    watch(views::left_join(sales | views::qualify("a"_c), sales | views::qualify("b"_c),
                           "a.item"_c == "b.item"_c && "a.tag"_c < "b.tag"_c));
    watch(views::anti_join(shops, sales | views::project("shop"_c, "item"_c)));
    watch(views::divide(sales | views::project_all("item"_c, "shop"_c), shops | views::project_all("shop"_c)));
    run();
}

TEST_CASE_METHOD(world, "groups, limits and results of results stay current") {
    auto const& totals =
        watch(sales
              | views::group_by(ra::by("item"_c), ra::sum("amount"_c).as("total"_c), ra::min("tag"_c).as("least"_c),
                                ra::median("amount"_c).as("middle"_c), ra::count("shop"_c).distinct().as("shops"_c),
                                ra::aggregate("id"_c, 0, std::bit_xor<>()).as("bits"_c)));
    watch(views::strict_left_join(sales, totals) | views::order_by(ra::desc("total"_c), "id"_c) | views::limit(3, 1));
    watch(views::difference(sales | views::project_all("shop"_c), shops | views::project_all("shop"_c)));
    run();
}

TEST_CASE_METHOD(world, "subqueries stay current") {
    watch(ra::sql<"SELECT town FROM shops WHERE shop NOT IN (SELECT shop FROM sales WHERE amount > 3)">(
        ra::arg<"sales">(sales), ra::arg<"shops">(shops)));
    watch(ra::sql<"SELECT id, shop IN (SELECT shop FROM shops) AS known, (SELECT max(amount) FROM sales b WHERE b.shop "
                  "= a.shop) AS most FROM sales a">(ra::arg<"sales">(sales), ra::arg<"shops">(shops)));
    run();
}

}  // namespace
