// What only the engine runs is refused by name.
// error: sql_error
// error: "a subquery in LIMIT"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT name FROM staff LIMIT (SELECT min(id) FROM teams)">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT name FROM staff WHERE team = (SELECT min(id) FROM teams)">(staff, teams);
#endif
}
