// A step that returns nothing and takes its state by value.
// error: by reference
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    auto const total = ra::aggregate("pay"_c, 0.0, [](auto sum, auto const& pay) { sum += pay; });
#else
    auto const total = ra::aggregate("pay"_c, 0.0, [](auto& sum, auto const& pay) { sum += pay; });
#endif
    std::cout << ra::group_by(staff, ra::by(), total.as("total"_c));
}
