#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/value/scalar/function_table.hpp>

#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>

using namespace relalg::detail::scalar;
using relalg::data_type;
using relalg::error_kind;
using relalg::detail::to_text;
using relalg::test::failure_of;

namespace {

constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t smallest = std::numeric_limits<std::int64_t>::min();
constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr auto on = cast_from_text<data_type::date>;
constexpr auto at = cast_from_text<data_type::timestamp>;

/// The type that a call gives, or "none" where no row of the table takes it.
std::string_view result_of(std::string_view name, std::initializer_list<data_type> arguments) {
    using namespace relalg::detail;
    std::size_t const row = find_function(name, arguments.begin(), arguments.size());
    return row == not_found ? "none" : type_name(function_signatures.at(row).result);
}

}  // namespace

TEST_CASE("integer overflow is an error") {
    CHECK(add_integers(largest, smallest) == -1);
    CHECK(failure_of(add_integers, largest, 1) == error_kind::overflow);
    CHECK(failure_of(subtract_integers, smallest, 1) == error_kind::overflow);
    CHECK(failure_of(multiply_integers, largest, 2) == error_kind::overflow);
    CHECK(failure_of(negate_integer, smallest) == error_kind::overflow);
    CHECK(failure_of(integer_magnitude, smallest) == error_kind::overflow);
    CHECK(failure_of(divide_integers, smallest, -1) == error_kind::overflow);
    CHECK(failure_of(round_integer_to_places, largest, -1) == error_kind::overflow);
}

TEST_CASE("division truncates, and no number divides by zero") {
    CHECK(divide_integers(-7, 2) == -3);
    CHECK(integer_remainder(-7, 2) == -1);
    CHECK(integer_remainder(smallest, -1) == 0);
    CHECK(real_remainder(-7.5, 2) == -1.5);
    CHECK(failure_of(divide_integers, 0, 0) == error_kind::division_by_zero);
    CHECK(failure_of(integer_remainder, 1, 0) == error_kind::division_by_zero);
    CHECK(failure_of(divide_reals, 1.0, -0.0) == error_kind::division_by_zero);
    CHECK(failure_of(real_remainder, 1.0, 0.0) == error_kind::division_by_zero);
}

TEST_CASE("an argument outside a function's domain is an error") {
    CHECK(power(-2, 3) == -8);
    CHECK(failure_of(square_root, -1.0) == error_kind::value);
    CHECK(failure_of(natural_logarithm, 0.0) == error_kind::value);
    CHECK(failure_of(power, -8.0, 0.5) == error_kind::value);
    CHECK(failure_of(power, 0.0, -1.0) == error_kind::division_by_zero);
}

TEST_CASE("halves round away from zero, as the number is written") {
    CHECK(round_nearest(-2.5) == -3);
    CHECK(round_to_places(1.005, 2) == 1.01);
    CHECK(round_to_places(-0.285, 2) == -0.29);
    CHECK(round_to_places(1.0049999, 2) == 1);
    CHECK(round_to_places(1250, -2) == 1300);
    CHECK(round_to_places(1250, smallest) == 0);
    CHECK(round_integer_to_places(-25, -1) == -30);
    CHECK(round_integer_to_places(149, -2) == 100);
    CHECK(round_integer_to_places(149, 2) == 149);
}

TEST_CASE("rounding to more places than a number has changes nothing") {
    CHECK(round_to_places(123456.789, 15) == 123456.789);
    CHECK(round_to_places(2.5, 31) == 2.5);
    CHECK(round_to_places(0, largest) == 0);
    CHECK(round_to_places(infinity, 400) == infinity);
    CHECK(round_to_places(infinity, -400) == infinity);
}

TEST_CASE("a cast truncates a double, and names text that it cannot read") {
    CHECK(truncate_to_integer(-2.9) == -2);
    CHECK(truncate_to_integer(-0x1p63) == smallest);
    CHECK(failure_of(truncate_to_integer, 0x1p63) == error_kind::overflow);
    CHECK(failure_of(truncate_to_integer, std::nan("")) == error_kind::value);
    CHECK_THROWS_WITH(on("2023-02-29"), "\"2023-02-29\" is not a valid date");
}

TEST_CASE("positions and lengths count code points") {
    CHECK(length("é東😀") == 3);
    CHECK(position_of("東京都", "都") == 3);
    CHECK(position_of("東京都", "x") == 0);
    CHECK(reverse("aé東") == "東éa");
    CHECK(leftmost("héllo", 2) == "hé");
    CHECK(leftmost("héllo", -9).empty());
    CHECK(rightmost("héllo", -1) == "éllo");
    CHECK(trim_of("éèaé", "é") == "èa");
    CHECK(pad_start("é", 4, "東京") == "東京東é");
    CHECK(pad_end("héllo", 2, "x") == "hé");
    CHECK(pad_end("héllo", -1, "x").empty());
}

TEST_CASE("substr counts from 1, or back from the end") {
    CHECK(substring("héllo", 2, 3) == "éll");
    CHECK(substring("héllo", 0, 2) == "h");
    CHECK(substring("héllo", -4, 2) == "él");
    CHECK(substring("héllo", -7, 3) == "h");
    CHECK(substring("héllo", largest, largest).empty());
    CHECK(substring("héllo", smallest, 0).empty());
    CHECK(substring_to_end("héllo", smallest) == "héllo");
    CHECK(failure_of(substring, "héllo", 3, -1) == error_kind::value);
}

TEST_CASE("replace and repeat always end") {
    CHECK(replace("aaa", "aa", "aaa") == "aaaa");
    CHECK(replace("abc", "", "x") == "abc");
    CHECK(repeat("ab", 2) == "abab");
    CHECK(repeat("", largest).empty());
    CHECK(failure_of(repeat, "ab", largest) == error_kind::limit);
}

TEST_CASE("case changes beyond ASCII, and malformed bytes pass through") {
    CHECK(upper("école ÿ οδός київ trường 東😀") == "ÉCOLE Ÿ ΟΔΌΣ КИЇВ TRƯỜNG 東😀");
    CHECK(lower("ÉCOLE Ÿ ŁÓDŹ КИЇВ VIỆT ×") == "école ÿ łódź київ việt ×");
    CHECK(upper("a\x80z\xC3") == "A\x80Z\xC3");
    CHECK(pad_start("a", 3, "\x80") == "a");
}

TEST_CASE("LIKE respects case and ILIKE does not") {
    CHECK(like("héllo", "h_llo"));
    CHECK(like("", "%"));
    CHECK(like("abcabd", "%ab_"));
    CHECK(like("a\\b", "a\\_"));
    CHECK_FALSE(like("é", "__"));
    CHECK_FALSE(like("abc", "ab"));
    CHECK_FALSE(like("École", "é%"));
    CHECK(ilike("École", "é%"));
    CHECK_FALSE(like(std::string(500, 'a'), "%a%a%a%a%a%a%a%a%a%a%a%a%b"));
}

TEST_CASE("ESCAPE makes a wildcard literal") {
    CHECK(like_escaped("50%", "%!%", "!"));
    CHECK(like_escaped("a_é", "aé_éé", "é"));
    CHECK(ilike_escaped("x%\\", "Xx%\\", "x"));
    CHECK_FALSE(ilike_escaped("x0", "Xx%", "x"));
    CHECK_FALSE(like_escaped("500", "%!%", "!"));
    CHECK_FALSE(like_escaped("a", "a!", "!"));
    CHECK(failure_of(like_escaped, "a", "a", "!!") == error_kind::value);
}

TEST_CASE("adding months stops at the month's end") {
    CHECK(to_text(add_months(on("2024-01-31"), 1)) == "2024-02-29");
    CHECK(to_text(add_months(on("2024-02-29"), 12)) == "2025-02-28");
    CHECK(to_text(add_months(on("2024-01-31"), -2)) == "2023-11-30");
    CHECK(to_text(keeping_time<add_months>(at("1969-03-31 10:30"), -1)) == "1969-02-28 10:30:00");
    CHECK(to_text(last_day(on("1900-02-01"))) == "1900-02-28");
}

TEST_CASE("the parts of dates and times") {
    CHECK(quarter(on("2024-10-01")) == 4);
    CHECK(day_of_week(on("2021-01-03")) == 0);
    CHECK(day_of_year(on("2024-12-31")) == 366);
    CHECK(week(on("2021-01-03")) == 53);
    CHECK(week(on("2024-12-30")) == 1);
    CHECK(on_day_of<year>(at("1969-12-31 23:59:58.5")) == 1969);
    CHECK(on_time_of<second>(at("1969-12-31 23:59:58.5")) == 58);
    CHECK(days_between_timestamps(at("2024-03-01 00:01"), at("2024-02-28 23:59")) == 2);
    CHECK(to_text(add_seconds_to_time({}, -1)) == "23:59:59");
}

TEST_CASE("dates stay between the years 1 and 9999") {
    CHECK(failure_of(add_days, on("9999-12-31"), 1) == error_kind::overflow);
    CHECK(failure_of(subtract_days, on("2024-01-01"), smallest) == error_kind::overflow);
    CHECK(failure_of(add_months, on("0001-01-31"), -1) == error_kind::overflow);
    CHECK(failure_of(add_seconds, at("2024-01-01"), largest) == error_kind::overflow);
    CHECK(failure_of(make_date, 2023, 2, 29) == error_kind::value);
}

TEST_CASE("a call takes the first signature that its arguments widen to") {
    CHECK(result_of("+", {data_type::integer, data_type::integer}) == "integer");
    CHECK(result_of("+", {data_type::integer, data_type::real}) == "double");
    CHECK(result_of("-", {data_type::date, data_type::date}) == "integer");
    CHECK(result_of("Year", {data_type::date}) == "integer");
    CHECK(result_of("UCASE", {data_type::null}) == "text");
    CHECK(result_of("+", {data_type::integer, data_type::text}) == "none");
    CHECK(result_of("upper", {}) == "none");
}
