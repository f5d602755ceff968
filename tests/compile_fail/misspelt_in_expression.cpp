// A misspelt attribute in a condition.
// error: no_such_attribute
// error: "salry"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    ra::restrict(staff, "salry"_c > 70 && "team"_c == 1);
#else
    ra::restrict(staff, "pay"_c > 70 && "team"_c == 1);
#endif
}
