// What needs C++. The text of each notation is tested through the shell, in shell/show_test.sh.

#include "oracle/query_writer.hpp"
#include "oracle/seed_count.hpp"
#include "support/catch.hpp"
#include "support/company.hpp"
#include "value/failure.hpp"

#include <relalg/compare.hpp>
#include <relalg/notations.hpp>
#include <relalg/sql.hpp>
#include <relalg/teach.hpp>
#include <relalg/to_sql.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>
#include <ranges>
#include <set>
#include <sstream>
#include <stop_token>
#include <string>
#include <vector>

namespace {

namespace ra = relalg;
using namespace ra::literals;

/// Text, so that a column's type may differ where it holds only NULL.
std::set<std::vector<std::optional<std::string>>> as_set(ra::table const& rows) {
    std::vector<std::vector<std::optional<std::string>>> texts(rows.size());
    for (ra::detail::column_view const& column : ra::detail::data_of(rows).rows->views()) {
        for (ra::detail::row_id row = 0; row < rows.size(); ++row) {
            std::optional<std::string> const text = ra::detail::text_at_row(column, row);
            texts[row].push_back(text == "-0.0" ? "0.0" : text);
        }
    }
    return {texts.begin(), texts.end()};
}

ra::database company() {
    ra::database db;
    db.add("staff", ra::test::some_staff());
    db.add("teams", ra::test::some_teams());
    return db;
}

bool relax_can_say(std::string const& algebra) {
    auto const has = [&](char const* sign) { return algebra.find(sign) != std::string::npos; };
    return std::ranges::none_of(std::array{"limit ", "π_all", "∪_all", "∩_all", "-_all", "_mark", "_recursive", "ω",
                                           "top ", "_asof", " order "},
                                has);
}

/// Returns whether the notation can say the query.
bool check_round_trip(ra::database const& db, ra::query_plan const& query, ra::table const& expected) {
    if (!relax_can_say(ra::to_text(query))) {
        return false;
    }
    for (ra::notation const spelling : {ra::notation::unicode, ra::notation::ascii}) {
        std::string const algebra = ra::to_text(query, spelling);
        INFO(algebra);
        CHECK(as_set(db.query(ra::parse(algebra, ra::language::relax))) == as_set(expected));
    }
    return true;
}

void check_view(auto const& view, std::string const& algebra) {
    ra::query_plan const query = ra::plan_of(view);
    ra::table const expected = ra::materialize(ra::table(view));
    CHECK(ra::to_text(query) == algebra);
    CHECK(query.run() == expected);
    CHECK(ra::steps(query).back().row_count == expected.size());
    if (algebra.find("λ") == std::string::npos) {
        check_round_trip(company(), query, expected);
    }
}

/// The algebra takes a table for a set.
ra::database without_duplicates(std::string const& tables) {
    ra::database bags;
    bags.execute(tables);
    ra::database sets;
    for (std::string const& name : bags.names()) {
        sets.add(name, bags.query("SELECT DISTINCT * FROM " + name));
    }
    return sets;
}

using ra::test::failure_of;

}  // namespace

TEST_CASE("the manual's plans") {
    ra::database const db = company();
    // [plan]
    ra::query_plan const query = ra::plan_of(db, "SELECT name FROM staff, teams WHERE team = id AND title = 'Core'");
    std::string const algebra = ra::to_text(query, ra::notation::unicode);
    std::vector<ra::step> const steps = ra::steps(query, 2);
    std::vector<ra::rewrite> const rewrites = ra::rewrites(query);
    // [/plan]
    CHECK(algebra == "π name (σ staff.team = teams.id ∧ teams.title = 'Core' (staff ⨯ teams))");
    REQUIRE(steps.size() == 5);
    CHECK(steps[2].label == "⨯");
    CHECK(steps[2].inputs == std::vector<std::size_t>{0, 1});
    CHECK(steps[2].row_count == 12);
    CHECK(steps[2].first_rows.size() == 2);
    CHECK(steps[2].first_rows.columns().back().name == "teams.title");
    REQUIRE(rewrites.size() >= 2);
    CHECK(rewrites[0].law == "Selection over a product is a join");
    CHECK(rewrites[0].rows_before == 4 + 3 + 12);
    CHECK(rewrites[0].rows_after == 4 + 3 + 2);
    CHECK(rewrites[1].rows_after == 4 + 1 + 2);

    auto const staff = ra::test::some_staff();
    // [typed]
    auto const well_paid = staff | ra::views::named("staff"_c) | ra::views::restrict("pay"_c > 70);
    CHECK(ra::to_text(ra::plan_of(well_paid)) == "σ pay > 70 (staff)");
    // [/typed]
}

TEST_CASE("a plan keeps its tables, text and parameters") {
    std::optional<ra::database> db = company();
    ra::query_plan const query = ra::plan_of(*db, "SELECT name AS who FROM staff WHERE pay > ?", {{70.5}, {}});
    db->execute("DELETE FROM staff");
    db.reset();
    CHECK(ra::to_text(query) == "π name → who (σ pay > 70.5 (staff))");
    CHECK(query.columns().at(0).name == "who");
    CHECK(query.run().size() == 2);
    CHECK(failure_of([] { ra::plan_of(company(), "DROP TABLE staff"); }) == ra::error_kind::unsupported);
}

TEST_CASE("typed views print as algebra") {
    namespace v = ra::views;
    auto const staff = v::named(ra::test::some_staff(), "staff"_c);
    auto const teams = v::named(ra::test::some_teams(), "teams"_c);
    auto const by_team = teams | v::rename("id"_c.as("team"_c));

    check_view(v::full_join(staff, by_team) | v::project("team"_c, "title"_c),
               "π team, title (staff ⟗ ρ team ← id (teams))");
    check_view(v::anti_join(staff | v::qualify("s"_c), teams, "s.team"_c == "id"_c),
               "ρ s (staff) ▷ (s.team = teams.id) teams");
    check_view(staff | v::group_by(ra::by("team"_c), ra::max("pay"_c).as("most"_c)) | v::order_by(ra::desc("most"_c))
                   | v::limit(2),
               "limit 2 (τ most desc nulls last (γ team; max(pay) → most (staff)))");
    auto const used = staff | v::project("team"_c) | v::named("used"_c);
    check_view(v::union_(used, v::difference(by_team | v::project("team"_c), used)),
               "used = π team (staff)\nused ∪ (π team (ρ team ← id (teams)) - used)");
    check_view(v::divide(staff | v::project("name"_c, "team"_c), used | v::restrict("team"_c.between(0, 1))),
               "used = π team (staff)\nπ name, team (staff) ÷ σ team ≥ 0 ∧ team ≤ 1 (used)");
    check_view(ra::test::some_teams() | v::extend(("id"_c / 2).as("half"_c))
                   | v::restrict([](auto const& row) { return row["half"_c] > 0; }),
               "σ λ (π id, title, quotient(id, 2) → half (R1))");
    check_view(
        ra::sql<"SELECT title, count(*) AS n FROM staff s JOIN teams ON team = id WHERE pay > :least GROUP BY title">(
            ra::arg<"staff">(ra::test::some_staff()), ra::arg<"teams">(ra::test::some_teams()), ra::arg<"least">(55)),
        "γ title; count(*) → n (σ pay > 55 (ρ s (staff)) ⋈ (s.team = teams.id) teams)");
}

TEST_CASE("operators on run-time tables print as algebra") {
    namespace v = ra::views;
    ra::table_view const staff = v::named(ra::table(ra::test::some_staff()), ra::col("staff"));
    ra::table_view const others = staff | v::project("team"_c, "name"_c.as("other"_c));
    ra::query_plan const query = ra::plan_of(v::join(staff, others) | v::restrict("name"_c < "other"_c));
    CHECK(ra::to_text(query) == "σ name < other (staff ⋈ π team, name → other (staff))");
    CHECK(check_round_trip(company(), query, query.run()));
}

TEST_CASE("random queries keep their rows when they are printed, stepped through and rewritten") {
    std::size_t queries = 0;
    std::size_t parsed_back = 0;
    for (unsigned seed = 0; seed < relalg::test::oracle::seed_count(10); ++seed) {
        ra::test::oracle::dice rolled(seed);
        ra::test::oracle::schema const tables = ra::test::oracle::small_tables(rolled);
        ra::database const db = without_duplicates(script_of(tables));
        for (int i = 0; i < 30; ++i, ++queries) {
            std::string const text = ra::test::oracle::query_writer(tables, {}, rolled).next().text.ours;
            INFO("seed " << seed << ": " << text);
            ra::query_plan const query = ra::plan_of(db, text);
            ra::table const expected = db.query(text);
            parsed_back += check_round_trip(db, query, expected) ? 1U : 0U;
            if (text.size() > 250) {
                continue;
            }
            CHECK(as_set(ra::steps(query, expected.size()).back().first_rows) == as_set(expected));
            for (ra::rewrite const& made : ra::rewrites(query, 0)) {
                CHECK(made.steps.back().row_count == expected.size());
                check_round_trip(db, made.plan, expected);
            }
        }
    }
    CHECK(parsed_back > queries / 6);
}

TEST_CASE("a step that fails alone spoils nothing, unless the query fails too") {
    ra::database const db = company();
    std::vector<ra::step> const steps =
        ra::steps(ra::plan_of(db, "SELECT (SELECT 1 / (id - 1) FROM teams) FROM staff WHERE pay < 0"));
    CHECK(std::ranges::count(steps, "division by zero", &ra::step::error) > 0);
    CHECK(steps.back().error.empty());
    CHECK(failure_of([&] { ra::steps(ra::plan_of(db, "SELECT 1 / (id - 1) FROM teams")); })
          == ra::error_kind::division_by_zero);
}

TEST_CASE("steps and rewrites keep within the database's limits") {
    std::atomic<bool> const cancel = true;
    std::string const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";
    auto const check = [&](ra::database_options const& limits, ra::error_kind expected) {
        ra::query_plan const query = ra::plan_of(ra::database(limits), endless);
        CHECK(failure_of([&] { ra::steps(query); }) == expected);
        CHECK(failure_of([&] { ra::rewrites(query); }) == expected);
    };
    check({.cancel = &cancel}, ra::error_kind::cancelled);
    check({.memory_limit = 10'000}, ra::error_kind::limit);
    check({.time_limit = std::chrono::milliseconds(20)}, ra::error_kind::limit);
}

TEST_CASE("a counterexample can be put into the database, which then shows it") {
    // [compare]
    ra::database db;
    db.execute("CREATE TABLE bird (bird TEXT PRIMARY KEY, span INTEGER NOT NULL)");
    ra::statement const reference = ra::parse("SELECT bird FROM bird WHERE span >= 100", ra::language::sql);
    ra::statement const answer = ra::parse("π bird σ span > 100 bird", ra::language::relax);

    ra::compare_result const result = ra::compare(db, reference, answer, {.seed = 7});
    REQUIRE(result.counterexample);
    CHECK(ra::insert_statements(*result.counterexample) == "INSERT INTO bird VALUES ('bird1', 100);\n");
    CHECK(ra::grade(db, reference, "π bird σ size ≥ 100 bird", ra::language::relax).verdict == ra::verdict::error);
    // [/compare]

    CHECK(db.query("SELECT * FROM bird").empty());
    db.execute(ra::insert_statements(*result.counterexample));
    CHECK(db.query(reference) == std::get<ra::table>(result.counterexample->first));
    CHECK(db.query(answer) == std::get<ra::table>(result.counterexample->second));
}

TEST_CASE("grading throws only for the reference, and when it is cancelled") {
    ra::database db = company();
    auto const sql = [](std::string text) { return ra::parse(std::move(text), ra::language::sql); };
    CHECK_THROWS_AS(ra::grade(db, sql("SELECT * FROM absent"), "SELECT 1", ra::language::sql), ra::error);

    std::stop_source stop;
    db.options().stop_token = stop.get_token();
    stop.request_stop();
    CHECK_THROWS_WITH(ra::grade(db, sql("SELECT 1"), "SELECT 1", ra::language::sql), "the query was cancelled");
}

TEST_CASE("a typed view becomes SQL, unless it has a lambda") {
    auto const staff = ra::views::named(ra::test::some_staff(), "staff"_c);
    CHECK(ra::to_sql(staff | ra::views::restrict("team"_c > 1) | ra::views::project("name"_c), ra::dialect::spark)
          == "SELECT DISTINCT `staff`.`name`\nFROM `staff`\nWHERE `staff`.`team` > 1");
    auto const opaque = staff | ra::views::restrict([](auto const& row) { return row["team"_c] > 1; });
    CHECK_THROWS_WITH(ra::to_sql(opaque, ra::dialect::sqlite), "SQLite cannot express a C++ function");
}

TEST_CASE("writing a typed view's SQL reads no row") {
    int reads = 0;
    auto const counted = std::views::iota(0, 3) | std::views::transform([&](int n) {
                             ++reads;
                             return ra::row<ra::attr<"n", int>>{n};
                         });
    auto const query = ra::views::named(counted, "t"_c) | ra::views::restrict("n"_c.between(1, 2));
    CHECK_THAT(ra::to_sql(query, ra::dialect::spark),
               Catch::Matchers::ContainsSubstring("FROM `t`\nWHERE `t`.`n` >= 1"));
    CHECK(reads == 0);
    CHECK(ra::plan_of(query).run().size() == 2);
    CHECK(reads == 3);
}

TEST_CASE("a CSV stream becomes SQL unread, and a plan once it is read") {
    std::istringstream text("n\n1\n2\n");
    auto const rows = ra::views::named(ra::scan_csv<ra::row<ra::attr<"n", int>>>(text), "t"_c);
    CHECK(ra::to_sql(rows, ra::dialect::spark) == "SELECT `t`.`n`\nFROM `t`");
    CHECK(text.tellg() == 0);
    CHECK(ra::plan_of(rows).run().size() == 2);
}
