// A recursion is not maintained.
// error: cannot_maintain_recursion
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> const teams;
    auto const links = teams | views::project_all("id"_c, ("id"_c + 1).as("next"_c));
#ifdef MISTAKE
    ra::maintain(views::closure(links, "id"_c, "next"_c));
#else
    ra::maintain(links);
#endif
}
