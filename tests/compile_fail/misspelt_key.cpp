// An index on an attribute that the row lacks.
// error: no_such_attribute
// error: titel
#include "support/company.hpp"

#include <relalg/keyed.hpp>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
#ifdef MISTAKE
    ra::keyed_relation<ra::test::team, ra::key<"id">, ra::index_on<"titel">> const teams;
#else
    ra::keyed_relation<ra::test::team, ra::key<"id">, ra::index_on<"title">> const teams;
#endif
    return static_cast<int>(teams.size());
}
