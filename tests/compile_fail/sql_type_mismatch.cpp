// Text added to a number.
// error: sql_error
// error: "title"
#include "support/company.hpp"

#include <relalg/sql.hpp>

namespace ra = relalg;

int main() {
    auto const staff = ra::arg<"staff">(ra::test::some_staff());
    auto const teams = ra::arg<"teams">(ra::test::some_teams());
#ifdef MISTAKE
    auto const rows = ra::sql<"SELECT title + 1 FROM teams">(staff, teams);
#else
    auto const rows = ra::sql<"SELECT id + 1 FROM teams">(staff, teams);
#endif
}
