// A step whose result does not fit its own state.
// error: narrow
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    auto const total = ra::aggregate("pay"_c, 0, [](int sum, double pay) { return sum + pay; });
#else
    auto const total = ra::aggregate("pay"_c, 0, [](double sum, double pay) { return sum + pay; });
#endif
    std::cout << ra::group_by(staff, ra::by(), total.as("total"_c));
}
