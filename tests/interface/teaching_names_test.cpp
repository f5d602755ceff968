// The released interface of plans and comparisons. Programs rely on each line here: add to it, and change nothing.

#include "support/catch.hpp"

#include <relalg/compare.hpp>
#include <relalg/teach.hpp>
#include <relalg/to_sql.hpp>

#include <chrono>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace ra::literals;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;

ra::database one_and_two() {
    ra::database db;
    db.execute("CREATE TABLE t(n INTEGER NOT NULL); INSERT INTO t VALUES (1), (2)");
    return db;
}

TEST_CASE("interface: a plan as text") {
    ra::database const db = one_and_two();
    ra::query_plan const plan = ra::plan_of(db, "SELECT * FROM t WHERE n > 1");
    CHECK(plan.columns() == db.columns("t"));
    CHECK(plan.run() == db.query("SELECT 2 AS n"));
    CHECK(ra::to_text(plan) == ra::to_text(plan, ra::notation::unicode));
    CHECK(ra::to_text(plan, ra::notation::unicode) == "σ n > 1 (t)");
    CHECK(ra::to_text(plan, ra::notation::ascii) == "sigma n > 1 (t)");
    CHECK_THAT(ra::to_text(plan, ra::notation::latex), ContainsSubstring("\\sigma"));
    CHECK(ra::to_text(plan, ra::notation::tree) == "σ n > 1\n└─ t");
    CHECK_THAT(ra::to_text(plan, ra::notation::dot), ContainsSubstring("digraph"));

    ra::bag<ra::attr<"n", int>> const typed{{1}};
    auto const view = typed | views::named("t"_c) | views::restrict("n"_c > 1);
    CHECK(ra::to_text(ra::plan_of(view)) == ra::to_text(plan));
    CHECK_THAT(ra::to_sql(view, ra::dialect::sqlite), ContainsSubstring("FROM \"t\""));
    CHECK_THAT(ra::to_sql(plan, ra::dialect::postgresql), ContainsSubstring("FROM \"t\""));
    CHECK_THAT(ra::to_sql(db, "SELECT n FROM t", ra::dialect::spark), ContainsSubstring("FROM `t`"));
}

TEST_CASE("interface: steps and rewrites") {
    ra::database const db = one_and_two();
    std::vector<ra::step> const steps = ra::steps(ra::plan_of(db, "SELECT * FROM t WHERE n > 0"), 1);
    REQUIRE(steps.size() == 2);
    CHECK((steps[1].label == "σ n > 0" && steps[1].inputs == std::vector<std::size_t>{0} && steps[1].error.empty()));
    CHECK((steps[1].row_count == 2 && steps[1].first_rows.size() == 1));

    std::vector<ra::rewrite> const changes = ra::rewrites(ra::plan_of(db, "SELECT a.n FROM t a, t b WHERE a.n > 1"));
    REQUIRE_FALSE(changes.empty());
    ra::rewrite const& change = changes.front();
    CHECK_THAT(change.law, ContainsSubstring("Selection"));
    CHECK_THAT(change.formula, ContainsSubstring("σ"));
    CHECK(change.rows_after < change.rows_before);
    CHECK((change.plan.run().size() == 2 && change.steps.back().row_count == 2));
}

TEST_CASE("interface: causes, assumptions and inferred keys") {
    ra::database db;
    db.add("t", one_and_two().query("SELECT n, 0 AS m FROM t"));
    auto const sql = [](char const* text) { return ra::parse(text, ra::language::sql); };
    ra::compare_options options{.most_databases = 200, .time_limit = 1h};
    auto const cause = [&](char const* reference, char const* answer) {
        return ra::grade(db, sql(reference), answer, ra::language::sql, options).counterexample.value().cause;
    };
    CHECK(cause("SELECT m FROM t", "SELECT DISTINCT m FROM t") == ra::difference_cause::duplicates);
    CHECK(cause("SELECT n, m FROM t", "SELECT m, n FROM t") == ra::difference_cause::column_order);
    CHECK(cause("SELECT n FROM t ORDER BY m, n", "SELECT n FROM t ORDER BY m") == ra::difference_cause::ties);
    CHECK(cause("SELECT n FROM t ORDER BY n", "SELECT n FROM t") == ra::difference_cause::missing_sort);
    CHECK(cause("SELECT n FROM t", "SELECT m FROM t") == ra::difference_cause::other);

    ra::statement const bag = ra::parse("π n t", ra::language::relax_bags);
    CHECK(ra::steps(ra::plan_of(db, bag)).back().keeps_duplicates);
    CHECK(ra::compare(db, bag, sql("SELECT DISTINCT n FROM t"), options).counterexample);
    CHECK(ra::infer_keys(db) == std::vector<std::string>{"t: the key is (n); no NULL"});
    CHECK(!ra::compare(db, bag, sql("SELECT DISTINCT n FROM t"), options).counterexample);

    options.assumptions = {sql("SELECT * FROM t")};
    CHECK(!ra::compare(db, sql("SELECT 1"), sql("SELECT DISTINCT 1 FROM t"), options).counterexample);
}

TEST_CASE("interface: comparing and grading") {
    ra::database const db = one_and_two();
    ra::compare_options const options{.seed = 7, .most_databases = 20, .time_limit = 1h};
    ra::statement const reference = ra::parse("SELECT n FROM t ORDER BY n", ra::language::sql);
    auto const against = [&](char const* text) {
        return ra::compare(db, reference, ra::parse(text, ra::language::sql), options);
    };

    ra::compare_result const same = against("SELECT n + 0 AS m FROM t ORDER BY m");
    CHECK((!same.counterexample && same.databases_tried == 20));
    CHECK(ra::summary(same, "one", "another") == "no difference found in 20 databases");

    ra::counterexample const found = against("SELECT n FROM t WHERE n <> 2").counterexample.value();
    ra::named_table const& table = found.tables.at(0);
    ra::query_outcome const& first = found.first;
    CHECK((found.kind == ra::difference_kind::rows && table.name == "t" && std::get<ra::table>(first) == table.rows));
    CHECK(std::get<ra::table>(found.second).empty());
    CHECK(ra::insert_statements(found) == "INSERT INTO t VALUES (2);\n");
    CHECK(against("SELECT n FROM t ORDER BY n DESC").counterexample.value().kind == ra::difference_kind::order);
    CHECK(against("SELECT n, n FROM t").counterexample.value().kind == ra::difference_kind::columns);
    CHECK(against("SELECT n / 0 FROM t").counterexample.value().kind == ra::difference_kind::error);

    auto const graded = [&](char const* text) { return ra::grade(db, reference, text, ra::language::sql, options); };
    ra::assessment const wrong = graded("SELECT n + 1 FROM t");
    CHECK((wrong.verdict == ra::verdict::wrong && wrong.counterexample && !wrong.reason.empty()));
    CHECK(graded("SELECT * FROM t ORDER BY 1").verdict == ra::verdict::pass);
    CHECK(graded("SELECT").verdict == ra::verdict::error);
}

}  // namespace
