// A mistake in a lambda of a view that is then printed.
// error: no_such_attribute
// error: "nmae"
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    std::cout << ra::views::restrict(staff, [](auto const& row) { return row["nmae"_c].empty(); });
#else
    std::cout << ra::views::restrict(staff, [](auto const& row) { return row["name"_c].empty(); });
#endif
}
