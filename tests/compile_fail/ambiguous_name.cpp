// A bare name that both sides of a self-join have.
// error: ambiguous_attribute
// error: "pay"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    auto const pairs = ra::views::product(ra::views::qualify(staff, "a"_c), ra::views::qualify(staff, "b"_c));
#ifdef MISTAKE
    ra::project(pairs, "pay"_c);
#else
    ra::project(pairs, "a.pay"_c);
#endif
}
