// A window is not maintained.
// error: cannot_maintain_a_window
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> const teams;
#ifdef MISTAKE
    ra::maintain(teams | views::window(ra::order("id"_c), ra::rank().as("place"_c)));
#else
    ra::maintain(teams | views::top(1, ra::by(), "id"_c));
#endif
}
