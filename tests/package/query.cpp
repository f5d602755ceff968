// A user's smallest program with SQL at run time.
#include <relalg/database.hpp>

#include <cstdlib>

int main() {
    relalg::database const db;
    return db.query("SELECT 1 + 1 AS n")[0].get<int>("n") == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
