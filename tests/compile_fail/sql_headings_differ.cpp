// The sides of a union differ in width.
// error: sql_error
// error: "UNION"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT team, name FROM staff UNION SELECT id FROM teams">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT team FROM staff UNION SELECT id FROM teams">(staff, teams);
#endif
}
