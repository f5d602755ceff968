// A misspelt attribute deep in a long pipeline over wide relations, whose types would fill pages.
// error: no_such_attribute
// error: "revenu"
#include "support/wide.hpp"

#include <relalg/relalg.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

#ifdef MISTAKE
constexpr auto revenue = "revenu"_c;
#else
constexpr auto revenue = "revenue"_c;
#endif

int main() {
    ra::test::wide_relation<40> const sales;
    auto const best = views::qualify(sales, "a"_c) | views::restrict([](auto const& row) { return row["c01"_c] > 0; })
                      | views::join(views::qualify(sales, "b"_c), "a.c00"_c == "b.c02"_c)
                      | views::extend(("a.c03"_c * "b.c04"_c).as("revenue"_c)) | views::restrict(revenue > 100)
                      | views::group_by(ra::by("a.c05"_c), ra::sum("revenue"_c).as("total"_c))
                      | views::order_by(ra::desc("total"_c)) | views::limit(5);
}
