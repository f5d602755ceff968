// A maintained result is searched by something other than its key.
// error: not_the_key_which_is
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> const teams;
    auto const later = ra::maintain(teams | views::restrict("id"_c > 1));
#ifdef MISTAKE
    later.find("Owls");
#else
    return later.find(2) == nullptr ? 0 : 1;
#endif
}
