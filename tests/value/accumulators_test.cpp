#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/value/aggregate_table.hpp>

#include <chrono>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>

using namespace relalg;
using namespace relalg::detail;
using namespace std::literals;

namespace {

constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <fixed_string Name, class T = std::int64_t>
auto aggregate_of(std::initializer_list<std::type_identity_t<T>> values) {
    typename aggregate_at<find_aggregate(Name.view())>::template accumulator<T> accumulator;
    for (T const& value : values) {
        accumulator.add(value);
    }
    return accumulator.result();
}

}  // namespace

TEST_CASE("of no values, the count is 0 and every other aggregate is NULL") {
    CHECK(aggregate_of<"count">({}) == 0);
    CHECK_FALSE(aggregate_of<"sum">({}));
    CHECK_FALSE(aggregate_of<"avg">({}));
    CHECK_FALSE(aggregate_of<"min">({}));
    CHECK_FALSE(aggregate_of<"median">({}));
    CHECK_FALSE(aggregate_of<"var_pop">({}));
}

TEST_CASE("a sum overflows only if its total does") {
    CHECK(aggregate_of<"sum">({largest, largest, -largest}) == largest);
    CHECK(aggregate_of<"sum", std::int8_t>({100, 100}) == 200);
    CHECK(aggregate_of<"avg">({largest, largest}) == 0x1p63);
    CHECK(test::failure_of([] { return aggregate_of<"sum">({largest, 1}); }) == error_kind::overflow);
    CHECK(test::failure_of([] { return aggregate_of<"sum">({-largest, -2}); }) == error_kind::overflow);
}

TEST_CASE("min and max follow the sort order") {
    CHECK(aggregate_of<"min", double>({not_a_number, 2, 1}) == 1.0);
    CHECK(std::isnan(aggregate_of<"max", double>({1, not_a_number, 2}).value()));
    CHECK(aggregate_of<"max", std::string>({"z", "é", "a"}) == "é");
}

TEST_CASE("the median is the middle value, or the mean of the middle two") {
    CHECK(aggregate_of<"median">({9, 1, 5}) == 5.0);
    CHECK(aggregate_of<"median">({9, 2, 1, 5}) == 3.5);
    CHECK(aggregate_of<"median", double>({not_a_number, 1, 2}) == 2.0);
    CHECK(aggregate_of<"median", double>({1.5e308, 1.5e308}) == 1.5e308);
}

TEST_CASE("variance is of a sample unless its name says otherwise") {
    CHECK(aggregate_of<"variance">({1, 3, 5}) == 4.0);
    CHECK(aggregate_of<"STDDEV">({1, 3, 5}) == 2.0);
    CHECK(aggregate_of<"var_pop">({1, 7}) == 9.0);
    CHECK(aggregate_of<"stddev_pop">({1, 7}) == 3.0);
    CHECK(aggregate_of<"var_pop">({7}) == 0.0);
    CHECK_FALSE(aggregate_of<"variance">({7}));
}

TEST_CASE("variance keeps its digits beside a large mean") {
    CHECK(aggregate_of<"variance", double>({1e12 + 1, 1e12 + 3, 1e12 + 5}) == 4.0);
}

TEST_CASE("a user's type is summed and averaged by its own operators") {
    CHECK(aggregate_of<"sum", std::chrono::seconds>({1s, 5s}) == 6s);
    CHECK(aggregate_of<"avg", std::chrono::seconds>({1s, 5s}) == 3s);
    STATIC_REQUIRE(!aggregate_at<find_aggregate("sum")>::takes<std::string>);
}
