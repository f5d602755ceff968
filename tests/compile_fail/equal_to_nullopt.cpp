// A comparison with NULL, which no row would pass.
// error: is_null
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    ra::restrict(staff, "team"_c == std::nullopt);
#else
    ra::restrict(staff, "team"_c.is_null());
#endif
}
