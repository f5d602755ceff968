// Recursion on run-time tables, and the plans of typed views that have it or a subquery.
#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/database.hpp>
#include <relalg/sql.hpp>
#include <relalg/to_sql.hpp>

#include <optional>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using ra::test::failure_of;

struct road {
    int from;
    int to;
    std::optional<double> miles;
};

std::vector<road> const roads{{1, 2, 5}, {1, 3, 1}, {3, 2, 1.5}, {2, 1, 1}, {2, 4, std::nullopt}};

TEST_CASE("fixpoint and closure give on tables what they give on structs") {
    ra::table const stored(roads);
    CHECK(ra::closure(stored, ra::col("from"), "to"_c) == ra::table(views::closure(roads, "from"_c, "to"_c)));

    ra::relation<ra::attr<"from", int>, ra::attr<"far", int>> const start{{1, 0}};
    auto const along = [](auto const& network) {
        return [&](auto const& latest) {
            return latest | views::join(network)
                   | views::project_all(("far"_c + "miles"_c).as("far"_c), "to"_c.as("from"_c));
        };
    };
    auto const check = [&](auto const&... options) {
        CHECK(ra::fixpoint(ra::table(start), along(stored), options...)
              == ra::table(views::fixpoint(start, along(roads), options...)));
    };
    check(ra::keep_min("far"_c));
    check(ra::keep_max("far"_c), ra::max_rounds(3));
    check(ra::max_rounds(2));
    check(ra::keep_all, ra::max_rounds(4));

    auto const bounded = views::closure(stored, "from"_c, "to"_c, ra::max_rounds(1));
    CHECK(failure_of([&] { return ra::to_sql(bounded, ra::dialect::sqlite); }) == ra::error_kind::unsupported);
    auto const eager = [&](auto const& latest) { return ra::distinct(latest); };
    CHECK(failure_of(ra::fixpoint, stored, eager) == ra::error_kind::unsupported);
    auto const with_itself = [](auto const& latest) { return views::semi_join(latest, latest); };
    CHECK(failure_of(ra::fixpoint, stored, with_itself) == ra::error_kind::unsupported);
    CHECK(ra::fixpoint(stored, [](auto const& latest) { return views::union_(latest, latest); }) == stored);
}

template <ra::fixed_string Text>
void check_every_route() {
    ra::database db;
    db.add("roads", roads);
    auto const typed = ra::sql<Text>(ra::arg<"roads">(roads));
    ra::table const expected = db.query(Text.view());
    CHECK(ra::table(typed) == expected);
    CHECK(db.query(ra::to_sql(typed, ra::dialect::postgresql)) == expected);
}

TEST_CASE("compile-time recursion, VALUES and subqueries agree with the engine, and can be written as SQL") {
    check_every_route<R"(WITH RECURSIVE reach (town, depth) AS (
        VALUES (3, 0), (4, NULL) UNION ALL SELECT "to", depth + 1 FROM roads JOIN reach ON "from" = town WHERE depth < 3)
        SELECT town, depth FROM reach)">();
    check_every_route<
        R"(SELECT "to", "to" IN (SELECT miles FROM roads) AS listed, (SELECT max(miles) FROM roads) AS most FROM roads)">();
}

TEST_CASE("a compile-time subquery runs only for the rows that reach it, and gives one row") {
    auto const with = [](int least) {
        return ra::materialize(
                   ra::sql<
                       R"(SELECT CASE WHEN "to" > :least THEN (SELECT 1 / ("to" - 4) FROM roads) END AS n FROM roads)">(
                       ra::arg<"roads">(roads), ra::arg<"least">(least)))
            .size();
    };
    CHECK(with(9) == 5);
    CHECK(failure_of(with, 0).has_value());
    CHECK(failure_of(ra::materialize, ra::sql<R"(SELECT (SELECT miles FROM roads) AS n)">(ra::arg<"roads">(roads)))
          == ra::error_kind::cardinality);
}

}  // namespace
