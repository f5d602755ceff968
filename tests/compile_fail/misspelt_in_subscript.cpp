// A misspelt attribute read from the row of a view.
// error: no_such_attribute
// error: "titel"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    auto const teams = ra::test::some_teams();
    auto const joined = ra::views::join(staff, teams, "team"_c == "id"_c);
#ifdef MISTAKE
    return (*joined.begin())["titel"_c].empty() ? 1 : 0;
#else
    return (*joined.begin())["title"_c].empty() ? 1 : 0;
#endif
}
