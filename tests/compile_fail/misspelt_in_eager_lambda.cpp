// A misspelt attribute in a generic lambda that is given straight to an eager operator.
// error: no_such_attribute
// error: "salry"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    ra::restrict(staff, [](auto const& row) { return row["salry"_c] > 70; });
#else
    ra::restrict(staff, [](auto const& row) { return row["pay"_c] > 70; });
#endif
}
