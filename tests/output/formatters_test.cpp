// Rows, views and containers print with fmt, and with `std::format`, as they do with `<<`.
#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"

namespace {

using namespace relalg::literals;

void check_formats(auto const& value) {
    CHECK(fmt::format("{}", value) == relalg::test::printed(value));
#ifdef __cpp_lib_format
    CHECK(std::format("{}", value) == relalg::test::printed(value));
#endif
}

TEST_CASE("rows, views and containers are formatted as they are printed") {
    auto const staff = relalg::test::some_staff();
    auto const rich = staff | relalg::views::restrict("pay"_c > 80);
    check_formats(staff);
    check_formats(rich);
    check_formats(*staff.begin());
    CHECK(fmt::format("{:.<34}", *rich.begin()) == "(name: Ada, team: 1, pay: 90.0)...");
}

}  // namespace
