#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/value/compare.hpp>
#include <relalg/value/convert.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/hash.hpp>
#include <relalg/value/names.hpp>
#include <relalg/value/parse.hpp>

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <variant>
#include <vector>

using namespace relalg;
using namespace relalg::detail;
using namespace std::literals;
using relalg::test::failure_of;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t smallest = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t two_to_53 = std::int64_t{1} << 53;

/// Checks every rule on two values whose places in ascending order are known.
template <class A, class B>
void check_agreement(A const& a, B const& b, std::size_t rank_of_a, std::size_t rank_of_b) {
    CAPTURE(rank_of_a, rank_of_b);
    CHECK(same(a, b) == (rank_of_a == rank_of_b));
    CHECK((sort_position(a, b, {}) < 0) == (rank_of_a < rank_of_b));
    CHECK((sort_position(a, b, sort_order::with_default_nulls(true)) < 0) == (rank_of_a > rank_of_b));
    if (rank_of_a == rank_of_b) {
        CHECK(hash_word(a) == hash_word(b));
    }
}

}  // namespace

TEST_CASE("sameness, order and hash agree across NULL and every kind of number") {
    using any_number = std::variant<std::int64_t, std::uint64_t, std::optional<double>>;
    auto const real = [](std::optional<double> value) { return any_number(value); };
    std::vector<std::vector<any_number>> const ascending = {
        {real(std::nullopt)},
        {real(-infinity)},
        {smallest, real(-0x1p63)},
        {smallest + 1},
        {std::int64_t{-1}, real(-1.0)},
        {std::int64_t{0}, std::uint64_t{0}, real(0.0), real(-0.0)},
        {real(0.5)},
        {two_to_53, real(0x1p53)},
        {two_to_53 + 1},
        {largest, static_cast<std::uint64_t>(largest)},
        {std::uint64_t{1} << 63U, real(0x1p63)},
        {std::numeric_limits<std::uint64_t>::max()},
        {real(0x1p64)},
        {real(infinity)},
        {real(not_a_number), real(-not_a_number)},
    };
    std::vector<std::pair<any_number, std::size_t>> ranked;
    for (std::size_t place = 0; place < ascending.size(); ++place) {
        for (any_number const& value : ascending[place]) {
            ranked.emplace_back(value, place);
        }
    }
    for (auto const& left : ranked) {
        for (auto const& right : ranked) {
            auto const check = [&](auto a, auto b) { check_agreement(a, b, left.second, right.second); };
            std::visit(check, left.first, right.first);
        }
    }
}

TEST_CASE("text and dates compare and hash by value, whatever holds them") {
    using namespace std::chrono;
    std::string const held = "a";
    date const day = 2024y / 2 / 29;
    check_agreement('a', "a"sv, 0, 0);
    check_agreement(optional_ref(&held), "a"s, 0, 0);
    check_agreement(optional_ref<std::string>(), ""s, 0, 1);
    check_agreement("z"s, "é"s, 0, 1);
    check_agreement(2024y / 2 / 29, timestamp(day), 0, 0);
    check_agreement(day, day + 1us, 0, 1);
    STATIC_REQUIRE(!equatable<int, std::string>);
    STATIC_REQUIRE(!equatable<bool, int>);
    CHECK(same(U'é', U'é'));
}

TEST_CASE("every byte of a text counts in its hash") {
    std::set<std::uint64_t> hashes;
    std::size_t texts = 0;
    for (std::size_t size = 1; size <= 25; ++size) {
        for (std::size_t changed = 0; changed < size; ++changed, ++texts) {
            std::string text(size, 'a');
            text[changed] = 'b';
            hashes.insert(hash_word(text));
        }
    }
    CHECK(hashes.size() == texts);
}

TEST_CASE("NULL is neither true nor false, and sorts where it is asked to") {
    CHECK(known_to_be(false, std::optional(false)));
    CHECK_FALSE(known_to_be(true, std::optional<bool>()));
    CHECK_FALSE(known_to_be(false, std::optional<bool>()));
    CHECK_FALSE(known_to_be(false, std::optional<untyped>()));
    CHECK(sort_position(std::optional<int>(), 1, {.descending = false, .nulls_first = false}) > 0);
    CHECK(sort_position(std::optional<int>(), 1, {.descending = true, .nulls_first = true}) < 0);
}

TEST_CASE("a conversion keeps the value or throws") {
    CHECK(convert<std::int8_t>(127) == 127);
    CHECK(convert<std::optional<double>>(3) == 3.0);
    CHECK(failure_of(convert<std::int8_t, int>, 128) == error_kind::overflow);
    CHECK(failure_of(convert<std::int64_t, std::uint64_t>, std::uint64_t{1} << 63U) == error_kind::overflow);
    CHECK(failure_of(convert<int, std::optional<int>>, std::nullopt) == error_kind::value);
    CHECK(failure_of(convert<char, std::string>, "ab"s) == error_kind::value);
}

TEST_CASE("values have one plain spelling") {
    CHECK(to_text(true) == "true");
    CHECK(to_text(smallest) == "-9223372036854775808");
    CHECK(to_text(std::int8_t{65}) == "65");
    CHECK(to_text(3.0) == "3.0");
    CHECK(to_text(0.1F) == "0.1");
    CHECK(to_text(0.1 + 0.2) == "0.30000000000000004");
    CHECK(to_text(1e16) == "1e+16");
    CHECK(to_text(-infinity) == "-Infinity");
    CHECK(to_text(not_a_number) == "NaN");
    CHECK(to_text(time_of_day{9h + 5min + 250ms}) == "09:05:00.25");
    CHECK(to_text(timestamp(-1us)) == "1969-12-31 23:59:59.999999");
}

TEST_CASE("what is formatted parses back to the same value") {
    timestamp const first = parse_timestamp("0001-01-01").value();
    timestamp const last = parse_timestamp("9999-12-31T23:59:59.999999Z").value();
    std::uniform_int_distribution<std::int64_t> offset(0, (last - first).count());
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i) {
        auto const integer = static_cast<std::int64_t>(random());
        auto const real = std::bit_cast<double>(random());
        timestamp const moment = first + std::chrono::microseconds(offset(random));
        CAPTURE(integer, to_text(real), to_text(moment));
        REQUIRE(same(parse_integer(to_text(integer)), integer));
        REQUIRE(same(parse_real(to_text(real)), real));
        REQUIRE(same(parse_timestamp(to_text(moment)), moment));
    }
    for (double const real : {-0.0, 5e-324, 1e-4, 9999999999999998.0, infinity, -infinity, not_a_number}) {
        CHECK(to_text(parse_real(to_text(real)).value()) == to_text(real));
    }
    CHECK(parse_integer(to_text(smallest)) == smallest);
}

TEST_CASE("a double is read as the nearest, with few digits or many") {
    CHECK(parse_real("0.1") == 0.1);
    CHECK(parse_real("-.5") == -0.5);
    CHECK(parse_real("5.") == 5.0);
    CHECK(parse_real("123456789.012345") == 123456789.012345);
    CHECK(parse_real("9007199254740993") == 9007199254740992.0);
    CHECK(parse_real("9007199254740993.0000000001") == 9007199254740994.0);
    CHECK(parse_real("1.5E+23") == 1.5e23);
    CHECK(parse_real("5e-324") == 5e-324);
    CHECK(parse_real("0.0e-999") == 0.0);
    CHECK_FALSE(parse_real("1e-999").has_value());
    CHECK(to_text(parse_real("-0").value()) == "-0.0");
    CHECK(parse_real("-Infinity") == -std::numeric_limits<double>::infinity());
}

TEST_CASE("a parser takes the whole text or nothing") {
    CHECK(parse<data_type::integer>(" +42\t") == 42);
    CHECK(parse<data_type::boolean>("TRUE") == true);
    CHECK(same(parse<data_type::time>("9:05"), time_of_day{9h + 5min}));
    auto const refuses = [](auto parser, std::initializer_list<std::string_view> texts) {
        for (std::string_view const text : texts) {
            CAPTURE(text);
            CHECK_FALSE(parser(text).has_value());
        }
    };
    refuses(parse_integer, {"", "-", "1.0", "1 2", "+-1", "9223372036854775808", "-9223372036854775809"});
    refuses(parse_real, {"", ".", "1,5", "1e", "+-1", "0x10", "1e999", "Nan(ny)"});
    refuses(parse_date, {"2023-02-29", "1900-02-29", "2024-13-01", "0000-01-01", "24-01-01", "2024-01-01x"});
    refuses(parse_time, {"24:00", "12:60", "12", "12:00:", "12:00:00.", "12:00:00.1234567890"});
    refuses(parse_timestamp, {"2024-01-01T", "2024-01-01Z", "2024-01-01 10:00+2", "0001-01-01 00:00+02:00"});
}

TEST_CASE("a bare name resolves when only one attribute has it") {
    std::array const names = {"e.id"sv, "e.pay"sv, "d.id"sv, "d.name"sv, "name"sv};
    CHECK(find_name(names, "d.id") == 2);
    CHECK(find_name(names, "pay") == 1);
    CHECK(find_name(names, "name") == 4);
    CHECK(find_name(names, "id") == found_twice);
    CHECK(find_name(names, "d.pay") == not_found);
    CHECK(qualifier_is_needless(names, 1));
    CHECK_FALSE(qualifier_is_needless(names, 0));
    CHECK(find_clash(names) == not_found);
    CHECK(find_clash(std::array{"a"sv, "b"sv, "b"sv}) == 1);
}

TEST_CASE("attributes pair by their spelling first, then without qualifiers") {
    std::array const two_ids = {"e.id"sv, "d.id"sv};
    CHECK(find_partner(two_ids, 0, std::array{"d.id"sv, "e.id"sv}) == 1);
    CHECK(find_partner(two_ids, 0, std::array{"d.id"sv, "x.id"sv}) == 1);
    CHECK(find_partner(two_ids, 0, std::array{"d.id"sv}) == not_found);
    CHECK(find_partner(two_ids, 0, std::array{"id"sv}) == found_twice);
    CHECK(find_partner(std::array{"id"sv}, 0, two_ids) == found_twice);
}

TEST_CASE("order words sort as their values do") {
    auto const agree = [](auto const& values) {
        for (auto const& a : values) {
            for (auto const& b : values) {
                CHECK((relalg::detail::order_word(a) < relalg::detail::order_word(b)) == relalg::detail::less(a, b));
            }
        }
    };
    using real = std::numeric_limits<double>;
    using integer = std::numeric_limits<std::int64_t>;
    agree(std::vector{-real::infinity(), -1.5, -0.0, 0.0, real::denorm_min(), real::infinity(), real::quiet_NaN()});
    agree(std::vector<std::int64_t>{integer::min(), -1, 0, 1, integer::max()});
    agree(std::vector<std::string_view>{"", std::string_view("\0", 1), "a", "ab", "abcdefg", "abcdefgh", "b", "é"});
}
