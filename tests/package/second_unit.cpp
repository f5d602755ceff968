// Linked beside app.cpp, with which it shares the library's definitions. Its query runs before `main`.
#include <relalg/relalg.hpp>
#include <relalg/sql.hpp>

#include <cstdlib>
#include <string>

namespace {

namespace ra = relalg;

bool run_query() {
    ra::relation<ra::attr<"name", std::string>, ra::attr<"pay", int>> const staff{{"Ada", 90}, {"Bo", 60}};
    if (ra::materialize(ra::sql<"SELECT name FROM staff WHERE pay > 70">(ra::arg<"staff">(staff))).size() != 1) {
        std::abort();
    }
    return true;
}

[[maybe_unused]] bool const has_run = run_query();

}  // namespace
