// A natural join that would be a product.
// error: no_shared_name
// error: product
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    ra::join(staff, ra::bag<ra::attr<"floor", int>>());
#else
    ra::product(staff, ra::bag<ra::attr<"floor", int>>());
#endif
}
