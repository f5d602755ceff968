// The function of `update` takes the row by value, and so would change nothing.
// error: take the row by reference
#include "support/company.hpp"

#include <relalg/keyed.hpp>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> teams;
#ifdef MISTAKE
    teams.update(1, [](auto changed) { changed.id = 2; });
#else
    teams.update(1, [](auto& changed) { changed.id = 2; });
#endif
}
