// Dates in expressions, beside the standard library's durations.
#include "support/catch.hpp"

#include <relalg/relalg.hpp>

#include <chrono>
#include <optional>
#include <string>

namespace {

namespace ra = relalg;
using namespace relalg::literals;
using namespace std::chrono_literals;
using std::chrono::months;
using std::chrono::years;

template <class Moment>
std::string computed_from(Moment const& moment, auto const& expression) {
    ra::bag<ra::attr<"at", Moment>> const rows{{moment}};
    auto const result = ra::project(rows, expression.as("x"_c));
    return ra::format_value((*result.begin())["x"_c]);
}

TEST_CASE("months and years move a date by the calendar") {
    ra::date const day = 2024y / 1 / 31;
    CHECK(computed_from(day, "at"_c + months(1)) == "2024-02-29");
    CHECK(computed_from(day, months(2) + "at"_c) == "2024-03-31");
    CHECK(computed_from(day, "at"_c - years(1)) == "2023-01-31");
    CHECK(computed_from(2024y / 1 / 31, "at"_c + months(1)) == "2024-02-29");
    CHECK(computed_from(ra::timestamp(day + 9h), "at"_c + years(1)) == "2025-01-31 09:00:00");
    CHECK(computed_from(std::optional<ra::date>(), "at"_c + months(1)) == "NULL");
    CHECK(computed_from(day, "at"_c + std::chrono::weeks(1)) == "2024-02-07");
}

}  // namespace
