// Text compared with a number.
// error: type_mismatch
// error: "name"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    ra::restrict(staff, "name"_c > 70);
#else
    ra::restrict(staff, "name"_c > "B");
#endif
}
