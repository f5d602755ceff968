// A product whose sides share a name.
// error: attribute_name_clash
// error: "name"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    ra::test::names const guests{{"Zed"}};
#ifdef MISTAKE
    ra::product(staff, guests);
#else
    ra::product(staff, ra::rename(guests, "name"_c.as("guest"_c)));
#endif
}
