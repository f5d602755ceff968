// A name without its suffix, as an argument of an operator.
// error: name_needs_the_suffix_c
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    std::cout << (staff | ra::views::order_by("name"));
#else
    std::cout << (staff | ra::views::order_by("name"_c));
#endif
}
