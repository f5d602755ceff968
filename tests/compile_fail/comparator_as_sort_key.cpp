// A sort takes a key, where std::sort takes a comparator.
// error: no comparator
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    std::cout << ra::views::order_by(staff, [](auto const& a, auto const& b) { return a["pay"_c] < b["pay"_c]; });
#else
    std::cout << ra::views::order_by(staff, [](auto const& row) { return row["pay"_c]; });
#endif
}
