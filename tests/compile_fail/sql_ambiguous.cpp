// A column that two tables have.
// error: sql_error
// error: "name"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT name FROM staff a, staff b">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT a.name FROM staff a, staff b">(staff, teams);
#endif
}
