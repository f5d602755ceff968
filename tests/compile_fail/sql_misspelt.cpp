// A misspelt column.
// error: sql_error
// error: "pya"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT name FROM staff, teams WHERE team = id AND pya > 70">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT name FROM staff, teams WHERE team = id AND pay > 70">(staff, teams);
#endif
}
