// A condition of `erase_if` names an attribute that the row lacks.
// error: no_such_attribute
// error: titel
#include "support/company.hpp"

#include <relalg/keyed.hpp>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> teams;
#ifdef MISTAKE
    teams.erase_if("titel"_c == "Ops");
#else
    teams.erase_if("title"_c == "Ops");
#endif
}
