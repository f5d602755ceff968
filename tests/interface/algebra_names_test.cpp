// The released interface of the typed headers. Programs rely on each line here: add to it, and change nothing.

#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"

#include <relalg/csv.hpp>
#include <relalg/output.hpp>
#include <relalg/parallel.hpp>
#include <relalg/relalg.hpp>
#include <relalg/sql.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <ranges>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace ra::literals;
using ra::test::listed;
using ra::test::printed;

using n_row = ra::row<ra::attr<"n", int>>;
using n_set = ra::relation<ra::attr<"n", int>>;
using n_bag = ra::bag<ra::attr<"n", int>>;
using m_set = ra::relation<ra::attr<"m", int>>;

constexpr int library_version = RELALG_VERSION;
static_assert(library_version / 10000 == RELALG_VERSION_MAJOR && library_version / 100 % 100 == RELALG_VERSION_MINOR);
static_assert(library_version % 100 == RELALG_VERSION_PATCH);
static_assert(std::same_as<decltype("n"_c), ra::attribute<"n">>);
static_assert(std::same_as<ra::attr<"n", int>::type, int> && ra::attr<"n", int>::name.view() == "n");
static_assert(ra::fixed_string("n").view() == "n");

template <class Node>
std::string listed_view(ra::view<Node> const& rows) {
    return listed(rows);
}

template <class Heading, class Record>
int n_of(ra::row_ref<Heading, Record> const& row) {
    return row["n"_c];
}

/// Both forms of an operator give the `expected` rows.
void check_forms(std::string const& expected, auto const& eager, auto const& lazy, auto const&... arguments) {
    CHECK(listed(eager(arguments...)) == expected);
    CHECK(listed_view(lazy(arguments...)) == expected);
}

template <class Rows>
void check_container(std::size_t copies) {
    static_assert(std::same_as<typename Rows::value_type, n_row>);
    Rows rows{{1}, {2}};
    static_assert(std::same_as<decltype(rows.begin()), typename Rows::iterator>);
    static_assert(std::same_as<decltype(std::as_const(rows).end()), typename Rows::const_iterator>);
    rows.reserve(4);
    CHECK(rows.insert(n_row{2}) == (copies == 2));
    typename Rows::size_type const size = rows.size();
    CHECK(size == 1 + copies);
    CHECK(std::cmp_equal(std::ranges::distance(rows.begin(), rows.end()), size));
    CHECK(rows.count({2}) == copies);
    CHECK(rows.erase({2}) == copies);
    CHECK_FALSE(rows.contains({2}));
    CHECK(rows == Rows(std::vector<n_row>{{1}}));
    CHECK(printed(rows) == "n\n-\n1\n");
    rows.clear();
    CHECK(rows.empty());
}

TEST_CASE("interface: rows and containers") {
    check_container<n_set>(1);
    check_container<n_bag>(2);

    n_row row{1};
    row["n"_c] = 2;
    auto const& [n] = row;
    CHECK(n == 2);
    CHECK(row.get<0>() == "n"_c(row));
    CHECK(row == n_row{2});
    CHECK(printed(row) == "(n: 2)");
}

TEST_CASE("interface: operators on one operand") {
    n_bag const some{{2}, {1}, {2}};
    check_forms("1", ra::restrict, views::restrict, some, "n"_c < 2);
    check_forms("2; 1", ra::project, views::project, some, "n"_c);
    check_forms("2; 1; 2", ra::project_all, views::project_all, some, "n"_c);
    check_forms("2 0; 1 0; 2 0", ra::extend, views::extend, some, ra::lit(0).as("m"_c));
    check_forms("2; 1; 2", ra::rename, views::rename, some, "n"_c.as("m"_c));
    check_forms("2; 1; 2", ra::qualify, views::qualify, some, "q"_c);
    check_forms("2; 1", ra::distinct, views::distinct, some);
    check_forms("2 2; 1 1", ra::group_by, views::group_by, some, ra::by("n"_c), ra::count().as("m"_c));
    check_forms("2; 2; 1", ra::order_by, views::order_by, some, ra::desc("n"_c).nulls_last());
    check_forms("1", ra::limit, views::limit, some, 1, 1);
    CHECK(listed(some | views::order_by(ra::asc("n"_c).nulls_first())) == "1; 2; 2");

    auto const small = some | views::restrict("n"_c < 2);
    CHECK(n_of(*small.begin()) == 1);
    CHECK(ra::materialize(small) == n_bag{{1}});
    CHECK(ra::to<std::vector<int>>(small) == std::vector{1});
    CHECK(ra::explain(small).starts_with("σ"));
    CHECK(ra::materialize(views::parallel(some, 2)) == some);
}

TEST_CASE("interface: operators on two operands") {
    n_set const left{{1}, {2}};
    n_set const same{{2}, {3}};
    m_set const right{{2}, {3}};
    auto const equal = "n"_c == "m"_c;
    check_forms("1 2; 1 3; 2 2; 2 3", ra::product, views::product, left, right);
    check_forms("2", ra::join, views::join, left, same);
    check_forms("1 NULL; 2 2", ra::left_join, views::left_join, left, right, equal);
    check_forms("2 2", ra::strict_left_join, views::strict_left_join, n_set{{2}}, right, equal);
    check_forms("2 2; NULL 3", ra::right_join, views::right_join, left, right, equal);
    check_forms("1 NULL; 2 2; NULL 3", ra::full_join, views::full_join, left, right, equal);
    check_forms("2", ra::semi_join, views::semi_join, left, same);
    check_forms("1", ra::anti_join, views::anti_join, left, same);
    check_forms("1; 2; 3", ra::union_, views::union_, left, same);
    check_forms("1; 2; 2; 3", ra::union_all, views::union_all, left, same);
    check_forms("2", ra::intersect, views::intersect, left, same);
    check_forms("1", ra::difference, views::difference, left, same);
    check_forms("1; 2", ra::divide, views::divide, ra::product(left, right), right);
}

TEST_CASE("interface: a padded value") {
    std::string const title = "Core";
    ra::optional_ref<std::string> const present(&title);
    ra::optional_ref<std::string> const absent;
    static_assert(std::same_as<decltype(present)::value_type, std::string>);
    CHECK((present && present.has_value() && *present == title && present->size() == 4 && present.value() == title));
    CHECK((absent == std::nullopt && absent.value_or("none") == "none"));
    CHECK(std::optional<std::string>(present) == title);
}

TEST_CASE("interface: expressions and aggregates") {
    n_bag const some{{1}, {3}, {3}, {5}};
    auto const n = "n"_c;
    auto const twice = [](auto const& row) { return 2 * row["n"_c]; };
    auto const tests = n != 0 && !(n <= 0) && (n > 9 || n >= 1) && n.in(1, 2) && n.between(1, 2) && n.is_not_null()
                       && !n.is_null() && ra::lit("ab").like("a%") && ra::lit("ab").ilike("A_");
    CHECK(listed(views::project_all(views::restrict(some, tests), (-n + 9 * n / 2 - n % 2).as("a"_c),
                                    ra::when(n == 0, 5).when(n == 1, 6).otherwise(7).as("b"_c),
                                    ra::coalesce(std::optional<int>(), n).as("c"_c), ra::fn<"upper">("d").as("d"_c),
                                    ra::expr(twice).as("e"_c)))
          == "2 6 1 D 2");

    auto const times = [](int product, int next) { return product * next; };
    CHECK(listed(views::group_by(some, ra::by(), ra::count(n).distinct().as("a"_c), ra::sum(n).as("b"_c),
                                 ra::avg(n).as("c"_c), ra::min(n).as("d"_c), ra::max(n).as("e"_c),
                                 ra::median(n).as("f"_c), ra::aggregate(n, 1, times).as("g"_c)))
          == "3 12 3.0 1 5 3.0 45");
    CHECK(listed(views::group_by(n_bag{{1}, {1}, {1}, {5}}, ra::by(), ra::variance(n).as("a"_c),
                                 ra::var_samp(n).as("b"_c), ra::stddev(n).as("c"_c), ra::stddev_samp(n).as("d"_c)))
          == "4.0 4.0 2.0 2.0");
    CHECK(listed(views::group_by(n_bag{{1}, {5}}, ra::by(), ra::var_pop(n).as("a"_c), ra::stddev_pop(n).as("b"_c)))
          == "4.0 2.0");
}

TEST_CASE("interface: ordered operators") {
    n_bag const some{{3}, {1}, {3}};
    auto const n = "n"_c;
    auto const in_order = ra::order(n);
    CHECK(listed(views::window(some, in_order, ra::row_number().as("a"_c), ra::rank().as("b"_c),
                               ra::dense_rank().as("c"_c), ra::percent_rank().as("d"_c), ra::cume_dist().as("e"_c),
                               ra::ntile(2).as("f"_c)))
          == "3 2 2 2 0.5 1.0 1; 1 1 1 1 0.0 0.3333333333333333 1; 3 3 2 2 0.5 1.0 2");
    CHECK(listed(views::window(some, in_order, ra::lag(n).as("a"_c), ra::lead(n, 1, 0).as("b"_c),
                               ra::first_value(n).over(ra::rows(-1, 0).without_current_row()).as("c"_c),
                               ra::last_value(n).over(ra::groups(ra::unbounded, 0).without_group()).as("d"_c),
                               ra::nth_value(n, 2).over(ra::range(-2, 0).without_ties()).as("e"_c)))
          == "3 1 3 1 1 3; 1 NULL 3 NULL NULL NULL; 3 3 0 3 1 3");
    CHECK(ra::window(some, ra::by(n), ra::count().as("a"_c)).size() == 3);
    CHECK(listed(views::top(some, 1, ra::by(), n)) == listed(ra::top(some, 1, ra::by(), n)));

    auto const marks = n_bag{{2}} | views::rename(n.as("m"_c));
    CHECK(listed(views::asof_join(some, marks, n > "m"_c)) == listed(ra::asof_join(some, marks, n > "m"_c)));
    CHECK(listed(views::asof_left_join(some, marks, n > "m"_c)) == "3 2; 1 NULL; 3 2");
    CHECK(ra::asof_left_join(some, marks, n > "m"_c).size() == 3);
}

TEST_CASE("interface: grouping sets, lists and aggregates of two operands") {
    n_bag const some{{3}, {1}};
    auto const n = "n"_c;
    CHECK(listed(views::group_by(some, ra::rollup(n), ra::grouping(n).as("g"_c))) == "3 0; 1 0; NULL 1");
    CHECK(listed(views::group_by(some, ra::cube(n), ra::count().as("c"_c)))
          == listed(views::group_by(some, ra::grouping_sets(ra::by(n), ra::by()), ra::count().as("c"_c))));
    auto const lists = views::group_by(some, ra::by(), ra::collect(n).order_by(n).as("all"_c));
    CHECK(listed(views::unnest(lists, "all"_c)) == "1; 3");
    CHECK(ra::unnest(lists, "all"_c).size() == 2);
    CHECK(listed(views::group_by(
              some, ra::by(), ra::corr(n, n).as("a"_c), ra::covar_samp(n, n).as("b"_c), ra::covar_pop(n, n).as("c"_c),
              ra::quantile_cont(n, 0.25).as("d"_c), ra::quantile_disc(n, 0.25).as("e"_c), ra::arg_min(n, -n).as("f"_c),
              ra::arg_max(n, -n).as("g"_c), ra::bool_and(n > 1).as("h"_c), ra::bool_or(n > 1).as("i"_c),
              ra::string_agg(ra::lit("x"), "+").filter(n > 0).as("j"_c)))
          == "1.0 2.0 1.0 1.5 1 3 1 false true x+x");
}

TEST_CASE("interface: SQL at compile time") {
    n_bag const some{{1}, {2}};
    CHECK(listed_view(ra::sql<"SELECT n FROM t WHERE n > :low">(ra::arg<"t">(some), ra::arg<"low">(1))) == "2");
}

TEST_CASE("interface: reading and writing files") {
    std::istringstream text("n\n1\n2\n");
    CHECK(ra::read_csv<n_bag>(text) == n_bag{{1}, {2}});
    CHECK(listed_view(ra::scan_csv<n_row>(std::istringstream("n\n3\n"))) == "3");

    n_bag const one{{1}};
    std::ostringstream out;
    ra::write_csv(out, one, {.delimiter = ';', .spreadsheet = true});
    ra::write_tsv(out, one);
    ra::write_json(out, one);
    CHECK(out.str() == "n\n1\nn\n1\n{\"columns\":[\"n\"],\"rows\":[[1]]}\n");
    out.str("");
    ra::write_markdown(out, one);
    CHECK(out.str() == "| n |\n| ---: |\n| 1 |\n");
}

}  // namespace
