// A name without its suffix, as the operand of an aggregate.
// error: name_needs_the_suffix_c
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    std::cout << ra::group_by(staff, ra::by(), ra::max("name").as("last"_c));
#else
    std::cout << ra::group_by(staff, ra::by(), ra::max("name"_c).as("last"_c));
#endif
}
