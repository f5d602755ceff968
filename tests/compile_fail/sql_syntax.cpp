// A clause out of place.
// error: sql_error
// error: "WHERE"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT name FROM staff ORDER BY pay WHERE pay > 70">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT name FROM staff WHERE pay > 70 ORDER BY pay">(staff, teams);
#endif
}
