// The released interface of run-time tables and their languages. Programs rely on each line here: add to it, and change
// nothing. Options are all named in their order, on which a designated initializer depends.

#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"
#include "value/failure.hpp"

#include <relalg/database.hpp>
#include <relalg/notations.hpp>
#include <relalg/rbql.hpp>
#include <relalg/regex.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <variant>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace ra::literals;
using namespace std::chrono_literals;
using ra::test::failure_of;
using ra::test::printed;

TEST_CASE("interface: tables") {
    ra::date const day = std::chrono::year(2024) / 2 / 29;
    std::vector<ra::table_column> const heading{{.name = "a", .type = ra::data_type::null},
                                                {"b", ra::data_type::boolean},
                                                {"c", ra::data_type::integer},
                                                {"d", ra::data_type::real},
                                                {"e", ra::data_type::text},
                                                {"f", ra::data_type::date},
                                                {"g", ra::data_type::time},
                                                {"h", ra::data_type::timestamp}};
    std::vector<ra::value> const values{
        std::monostate(),       true, std::int64_t{2}, 0.5, "e", day, ra::time_of_day{.since_midnight = 1h},
        ra::timestamp(day) + 1h};
    ra::table const rows(heading, {values});
    CHECK((rows.columns() == heading && rows.size() == 1 && !rows.empty() && ra::table().empty()));
    CHECK(failure_of([&] { return ra::table({{"a", ra::data_type::other}}, {{true}}); }) == ra::error_kind::type);

    ra::table_row const row = rows[0];
    for (std::size_t i = 0; i < row.size(); ++i) {
        CHECK((row[i] == values[i] && values[i].index() == static_cast<std::size_t>(heading[i].type)));
    }
    CHECK((row["e"] == values[4] && row["e"_c] == values[4] && (*rows.begin()).get<int>("c") == 2));

    ra::table_view const lazy = rows | views::project((ra::col("c") + 1).as("sum"));
    CHECK(lazy.columns() == std::vector<ra::table_column>{{"sum", ra::data_type::integer}});
    CHECK(printed(lazy) == "sum\n---\n  3\n");
    CHECK(ra::materialize(ra::table_view(rows)) == rows);
}

TEST_CASE("interface: CSV into a table") {
    std::string warnings;
    std::istringstream text("A title\nday;price;code\n01/02/2024;1,5;\"7\n;;\n");
    ra::table const read =
        ra::read_csv(text, ra::csv_options{.delimiter = ';',
                                           .quotes = false,
                                           .skip = 1,
                                           .header = true,
                                           .keep_empty_rows = true,
                                           .decimal_mark = ',',
                                           .date_order = ra::date_order::day_first,
                                           .types = {{"day", ra::data_type::date}, {"price", ra::data_type::real}},
                                           .all_text = true,
                                           .spreadsheet = false,
                                           .on_warning = [&](std::string_view warning) { warnings += warning; },
                                           .on_progress = [](std::uint64_t /*bytes*/) {},
                                           .threads = 1});
    REQUIRE(read.size() == 2);
    CHECK(warnings.empty());
    CHECK((read[0].get<double>("price") == 1.5 && read[0].get<std::string>("code") == "\"7"));

    auto const day_by = [](ra::date_order order) {
        std::istringstream day("day\n01/02/03\n");
        return ra::read_csv(day, {.date_order = order})[0].get<ra::date>(0);
    };
    CHECK(day_by(ra::date_order::day_first) == ra::date(2003y / 2 / 1));
    CHECK(day_by(ra::date_order::month_first) == ra::date(2003y / 1 / 2));
    CHECK(day_by(ra::date_order::year_first) == ra::date(2001y / 2 / 3));
}

TEST_CASE("interface: a database") {
    std::atomic<bool> cancel = false;
    int warnings = 0;
    ra::database db(ra::database_options{.on_warning = [&](std::string_view /*text*/) { ++warnings; },
                                         .cancel = &cancel,
                                         .memory_limit = 1 << 24,
                                         .threads = 1,
                                         .time_limit = 1h,
                                         .stop_token = std::stop_token(),
                                         .double_quoted_text = true});
    db.add("staff", ra::test::some_staff());
    db.add_function("twice", [](std::int64_t n) { return 2 * n; });
    CHECK(db.execute("CREATE TABLE t(n INTEGER NOT NULL); INSERT INTO t VALUES (?), (:n)", 1, ra::arg<"n">(2)) == 2);
    CHECK(db.query("SELECT twice(n) FROM t WHERE \"text\" = ?", "text")[1].get<int>(0) == 4);
    CHECK(warnings == 1);
    CHECK(db.names() == std::vector<std::string>{"staff", "t"});
    CHECK(db.columns("t") == std::vector<ra::table_column>{{"n", ra::data_type::integer}});
    CHECK(db.schema("t") == "CREATE TABLE t(n INTEGER NOT NULL);\n");

    ra::prepared_statement const add = db.prepare("INSERT INTO t VALUES (?)");
    CHECK(add.execute(3) == 1);
    CHECK(db.prepare(ra::parse("SELECT * FROM t", ra::language::sql)).query().size() == 3);

    ra::script text("DELETE FROM t WHERE n IN (?, :n); SELECT n FROM t");
    ra::parameters const given{.positional = {std::int64_t{1}}, .named = {{"n", std::int64_t{2}}}};
    CHECK(db.run(text.next().value(), given).changed == 2);
    ra::statement const last = text.next().value();
    CHECK((last.gives_rows() && last.text() == "SELECT n FROM t" && !text.next()));
    ra::statement_result const result = db.run(last);
    CHECK(result.rows == db.query(last));

    auto const run = [&](char const* sql) { return db.execute(sql); };
    CHECK(failure_of(run, "SELECT (") == ra::error_kind::syntax);
    CHECK(failure_of(run, "SELECT m FROM t") == ra::error_kind::name);
    CHECK(failure_of(run, "SELECT n + TRUE FROM t") == ra::error_kind::type);
    CHECK(failure_of(run, "SELECT n * 9223372036854775807 FROM t") == ra::error_kind::overflow);
    CHECK(failure_of(run, "SELECT n / 0 FROM t") == ra::error_kind::division_by_zero);
    CHECK(failure_of(run, "SELECT CAST(name AS INTEGER) FROM staff") == ra::error_kind::value);
    CHECK(failure_of(run, "SELECT (SELECT name FROM staff)") == ra::error_kind::cardinality);
    CHECK(failure_of(run, "INSERT INTO t VALUES (NULL)") == ra::error_kind::constraint);
    CHECK(failure_of([&] { return db.query("DROP TABLE t"); }) == ra::error_kind::unsupported);
    CHECK(failure_of([&] { db.add_csv("u", "no/such/file.csv"); }) == ra::error_kind::file);
    db.options().memory_limit = 1;
    CHECK(failure_of(run, "SELECT * FROM staff ORDER BY name") == ra::error_kind::limit);
    cancel = true;
    CHECK(failure_of(run, "SELECT * FROM staff") == ra::error_kind::cancelled);
}

TEST_CASE("interface: an error") {
    ra::error const failure(ra::error_kind::value, "why", 2, 3);
    std::runtime_error const& base = failure;
    CHECK((failure.kind() == ra::error_kind::value && failure.line() == 2 && failure.column() == 3));
    CHECK(base.what() == std::string("why"));
}

TEST_CASE("interface: the algebra's notations") {
    ra::database db;
    ra::add_data_set(db, "group: one\nR = {\nn\n1\n2\n}\n", "one");
    ra::table const expected = db.query("SELECT 2 AS n");
    CHECK(db.query(ra::parse("σ n > 1 R", ra::language::relax)) == expected);
    CHECK(db.query(ra::parse("\\select_{n > 1} R;", ra::language::radb)) == expected);
}

TEST_CASE("interface: RBQL") {
    std::atomic<bool> const cancel = false;
    std::stop_source stop;
    ra::rbql_query query("select shout(b2) join words on a1 == b1", ra::rbql_options{.delimiter = '|',
                                                                                     .quotes = false,
                                                                                     .may_open_paths = false,
                                                                                     .spreadsheet = true,
                                                                                     .on_warning = {},
                                                                                     .cancel = &cancel,
                                                                                     .memory_limit = 1 << 24,
                                                                                     .time_limit = 1h,
                                                                                     .stop_token = stop.get_token()});
    query.add_function("shout", [](std::string const& word) { return word + "!"; });
    std::istringstream records;
    std::istringstream words;
    query.add_file("words", words);
    auto const input = [&] {
        records = std::istringstream("2\n");
        words = std::istringstream("1|one\n2|two\n");
        return ra::rbql_input(records);
    };

    std::ostringstream out;
    query.write(input(), out);
    query.for_each(input(), [&](std::span<ra::value const> record) { out << std::get<std::string>(record[0]); });
    CHECK(out.str() == "two!\ntwo!");
    CHECK(query.to_table(input())[0].get<std::string>(0) == "two!");
    stop.request_stop();
    CHECK(failure_of([&] { return query.to_table(input()); }) == ra::error_kind::cancelled);

    ra::rbql_query slow("select nap(a1)", {.time_limit = 1ms});
    slow.add_function("nap", [](std::string const& field) {
        std::this_thread::sleep_for(field == "first" ? 2ms : 0ms);
        return field;
    });
    std::string many = "first\n";
    for (int i = 0; i < 10'000; ++i) {
        many += "later\n";
    }
    records = std::istringstream(many);
    CHECK(failure_of([&] { return slow.to_table(records); }) == ra::error_kind::limit);
}

TEST_CASE("interface: intervals and regular expressions") {
    ra::database db;
    ra::add_regular_expressions(db);
    ra::table const found = db.query("SELECT TIME '10:00:00' - TIME '09:00:00' AS gap WHERE 'abc' ~ 'b.'");
    CHECK(found.columns()[0].type == ra::data_type::interval);
    CHECK(found[0].get<ra::interval>("gap").length == std::chrono::hours(1));
}

}  // namespace

TEST_CASE("decimals and their types") {
    constexpr ra::data_type cents = ra::decimal_type(8, 2);
    STATIC_REQUIRE(ra::kind_of(cents) == ra::data_type::decimal);
    STATIC_REQUIRE((ra::precision_of(cents) == 8 && ra::scale_of(cents) == 2));

    ra::decimal price = ra::decimal::from_units(1999, 2);
    price *= 2;
    CHECK((price.units() == 3998 && price.scale() == 2));
    CHECK(ra::decimal::parse("39.98") == price);

    std::istringstream text("price\n39.975\ngone\n");
    ra::table const read = ra::read_csv(text, {.types = {{"price", cents}}, .null_words = {"gone"}});
    CHECK(read == ra::table({{"price", cents}}, {{price}, {std::monostate()}}));
}
