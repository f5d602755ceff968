#include "support/catch.hpp"

#include <relalg/value/decimal.hpp>
#include <relalg/value/decimal_encoding.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/hash.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace relalg::detail;
using relalg::data_type;
using relalg::decimal;

std::string read(std::string const& text) {
    return to_text(decimal(text));
}

}  // namespace

static_assert(decimal("120.10") - decimal("40.20") - decimal("79.90") == 0);

TEST_CASE("a decimal keeps its places, and rounds only past 38 digits") {
    CHECK(read("-0.50") == "-0.50");
    CHECK(read("+5.") == "5");
    CHECK(read("1.5e3") == "1500");
    CHECK(read("15e-3") == "0.015");
    CHECK(read("1e-999") == "0." + std::string(38, '0'));
    CHECK(read("0." + std::string(37, '0') + "05") == "0." + std::string(37, '0') + "1");
    CHECK(read("1." + std::string(40, '6')) == "1." + std::string(36, '6') + "7");
    CHECK(read(std::string(38, '9')) == std::string(38, '9'));
    for (std::string const& text : {std::string("1e38"), std::string(39, '1'), std::string("."), std::string("NaN")}) {
        CHECK_FALSE(decimal::parse(text).has_value());
    }
}

TEST_CASE("decimal arithmetic gives up places before it overflows") {
    decimal const most(std::string(38, '9'));
    CHECK(to_text(decimal("1.10") * decimal("3.0")) == "3.300");
    CHECK(decimal("1e30") + decimal("1e-20") == decimal("1e30"));
    CHECK(decimal("2." + std::string(30, '0')) * decimal("1.5" + std::string(30, '0')) == 3);
    CHECK_THROWS_AS(most + 1, relalg::error);
    CHECK_THROWS_AS(most * 2, relalg::error);
}

TEST_CASE("decimals order, hash and are stored by their values") {
    std::vector<std::string> const ascending{
        "-9e37", "-1234567890123456789.5", "-10", "-9.99", "-1e-38", "0", "1e-38", "0.1", "0.11", "1", "9.5", "10",
        "9e37"};
    for (std::size_t i = 0; i < ascending.size(); ++i) {
        CAPTURE(ascending[i]);
        decimal const value(ascending[i]);
        held_decimal const held(value, data_type::decimal);
        CHECK(held_decimal::read(held.bytes(), data_type::decimal) == value);
        CHECK(static_cast<double>(value) == parse_real(ascending[i]));
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            CHECK(decimal(ascending[earlier]) < value);
            CHECK(held_decimal(decimal(ascending[earlier]), data_type::decimal).bytes() < held.bytes());
        }
    }
    CHECK(hash_word(decimal("1.50")) == hash_word(decimal("1.5")));
    CHECK(hash_word(decimal("-7.00")) == hash_word(std::int64_t{-7}));
    CHECK(hash_word(decimal("89014103211118510720")) != hash_word(decimal("89014103211118510721")));
    CHECK_THROWS_WITH(held_decimal(decimal("1.005"), relalg::decimal_type(5, 2)),
                      "1.005 does not fit in a decimal(5,2)");
}
