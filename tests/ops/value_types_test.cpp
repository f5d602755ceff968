// Attributes whose C++ types are not SQL's own: C strings, time points, durations and large unsigned integers.

#include "support/catch.hpp"

#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>

#include <boost/hana/adapt_struct.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

struct c_fruit {
    char const* name;
    char code[4];
};
BOOST_HANA_ADAPT_STRUCT(c_fruit, name, code);

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;
using ra::attr;

using nano_time = std::chrono::sys_time<std::chrono::nanoseconds>;
using texts = std::vector<std::optional<std::string>>;

template <class T>
std::vector<T> values_of(auto const& rows, auto const& value) {
    return ra::to<std::vector<T>>(views::project_all(rows, value.as("value"_c)));
}

TEST_CASE("C strings are text, and a null one is NULL") {
    std::string const letters("pear\0apple\0pear", 15);
    std::vector<c_fruit> const all{
        {letters.data(), "b"}, {&letters[5], {'a', 'a', 'a', 'a'}}, {&letters[11], "b"}, {nullptr, ""}};
    auto const names = [](auto const& rows) { return values_of<std::optional<std::string>>(rows, "name"_c); };

    CHECK(names(views::order_by(all, "name"_c)) == texts{std::nullopt, "apple", "pear", "pear"});
    CHECK(names(ra::project(all, "name"_c)) == texts{"pear", "apple", std::nullopt});
    CHECK(names(ra::group_by(all, ra::by(), ra::min("name"_c).as("name"_c))) == texts{"apple"});
    CHECK(ra::restrict(all, "name"_c.is_null()).size() == 1);
    CHECK(ra::restrict(all, "name"_c != "pear").size() == 1);
    CHECK(values_of<std::string>(all, ra::coalesce(ra::fn<"upper">("name"_c), "?")).back() == "?");

    ra::bag<attr<"name", std::string>, attr<"price", int>> const prices{{"pear", 3}, {"", 9}};
    CHECK(ra::join(all, prices).size() == 2);
    CHECK(names(views::right_join(views::qualify(all, "f"_c), views::rename(prices, "name"_c.as("sold"_c)),
                                  "f.name"_c == "sold"_c))
          == texts{"pear", "pear", std::nullopt});
    CHECK(ra::union_(ra::project(all, "name"_c), ra::project(prices, "name"_c)).size() == 4);

    std::ostringstream out;
    ra::write_csv(out, views::project(views::order_by(all, "code"_c), "code"_c, "name"_c));
    CHECK(out.str() == "code,name\n\"\",\naaaa,apple\nb,pear\n");

    char const* const nothing = nullptr;
    CHECK_THROWS_AS("name"_c == nothing, ra::error);
    CHECK_THROWS_AS(values_of<std::string>(all, ra::expr([](c_fruit const& each) { return each.name; })), ra::error);
}

TEST_CASE("time points of two precisions keep the finer") {
    std::chrono::sys_seconds const start = ra::date(2024y / 1 / 1);
    ra::bag<attr<"at", std::chrono::sys_seconds>> const bars{{start}};
    ra::bag<attr<"at", nano_time>> const ticks{{start}, {start + 1ns}, {start + 2ns}};

    CHECK(ra::union_(bars, ticks).size() == 3);
    CHECK(ra::full_join(bars, ticks).size() == 3);
    CHECK(ra::difference(ticks, bars).size() == 2);
    CHECK(values_of<nano_time>(ticks, ra::coalesce("at"_c, start)).back() == start + 2ns);
    CHECK(values_of<nano_time>(ticks, ra::fn<"add_days">("at"_c, 1)).back() == start + 24h + 2ns);
    CHECK(values_of<int>(ticks, ra::fn<"year">("at"_c)).back() == 2024);
    CHECK(values_of<std::string>(ticks, ra::fn<"text">("at"_c)).back() == "2024-01-01 00:00:00.000000002");
    CHECK_THROWS_WITH(ra::to<std::vector<ra::timestamp>>(ticks), ContainsSubstring("floor"));

    std::stringstream file;
    ra::write_csv(file, ticks);
    CHECK(ra::read_csv<ra::bag<attr<"at", nano_time>>>(file) == ticks);

    ra::bag<attr<"at", ra::date>> const far{{ra::date(9999y / 12 / 31)}};
    CHECK(ra::restrict(ticks, "at"_c < ra::date(9999y / 12 / 31)).size() == 3);
    CHECK(ra::join(far, ticks).empty());
    CHECK_THROWS_WITH(ra::union_(far, ticks), ContainsSubstring("range"));
}

TEST_CASE("durations and the time points of any clock are keys") {
    ra::relation<attr<"wait", std::chrono::seconds>> const coarse{{1s}, {1s}, {2s}};
    ra::bag<attr<"wait", std::chrono::milliseconds>> const fine{{1000ms}, {1500ms}, {1000ms}};
    CHECK(coarse.size() == 2);
    CHECK(values_of<int>(ra::group_by(fine, ra::by("wait"_c), ra::count().as("n"_c)), "n"_c) == std::vector{2, 1});
    CHECK(ra::join(fine, coarse).size() == 2);
    CHECK(values_of<std::chrono::milliseconds>(ra::union_(coarse, fine), "wait"_c)
          == std::vector{1000ms, 2000ms, 1500ms});

    std::chrono::steady_clock::time_point const zero{};
    CHECK(ra::relation<attr<"at", std::chrono::steady_clock::time_point>>{{zero}, {zero + 1ns}, {zero}}.size() == 2);
}

TEST_CASE("an unsigned integer past 63 bits takes part wherever the result fits") {
    constexpr std::uint64_t large = 0x9e37'79b9'7f4a'7c15;
    ra::bag<attr<"h", std::optional<std::uint64_t>>> const hashes{{large}};
    CHECK(values_of<int>(hashes, "h"_c % 16).front() == 5);
    CHECK(values_of<std::uint64_t>(hashes, "h"_c / 2U).front() == large / 2);
    CHECK(values_of<int>(hashes, (large - 3) - "h"_c).front() == -3);
    CHECK(values_of<std::uint64_t>(hashes, ra::coalesce("h"_c, 0U)).front() == large);
    CHECK(values_of<std::string>(hashes, ra::fn<"text">("h"_c)).front() == std::to_string(large));
    CHECK_THROWS_WITH(values_of<std::uint64_t>(hashes, "h"_c + 1), ContainsSubstring("overflow"));
    CHECK_THROWS_WITH(values_of<int>(hashes, "h"_c % 0), ContainsSubstring("zero"));
}

TEST_CASE("a user's aggregate does not narrow its step's result") {
    ra::bag<attr<"x", int>> const rows{{2'000'000'000}, {2'000'000'001}};
    auto const total = [&]<class T>(T /*type*/, auto const& call) {
        return ra::to<std::vector<T>>(views::group_by(rows, ra::by(), call.as("total"_c))).front();
    };
    auto const add = [](auto sum, auto x) { return sum + x; };

    CHECK(total(0.0, ra::aggregate("x"_c * 0.25, 0, add)) == 1'000'000'000.25);
    CHECK(total(0L, ra::aggregate("x"_c * 1, 0, add)) == 4'000'000'001);
    CHECK(total(0.0, ra::aggregate("x"_c * 0.25, 0, [](double& sum, double x) { sum += x; })) == 1'000'000'000.25);
    CHECK(total(0L, ra::aggregate("x"_c, 0L, [](auto&& sum, auto&& x) { sum += x; })) == 4'000'000'001);
    CHECK_THROWS_AS(total(0L, ra::aggregate("x"_c, 0, [](int sum, long x) { return sum + x; })), ra::error);
    CHECK_THROWS_AS(total(0L, ra::aggregate("x"_c * 2, 0L, [](long sum, int x) { return sum + x; })), ra::error);
}

}  // namespace
