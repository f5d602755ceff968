// A union whose sides have different attributes.
// error: headings_differ_at
// error: "team"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    ra::test::names const guests{{"Zed"}};
#ifdef MISTAKE
    ra::union_(staff, guests);
#else
    ra::union_(ra::project(staff, "name"_c), guests);
#endif
}
