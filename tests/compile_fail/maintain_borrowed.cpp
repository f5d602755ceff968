// A vector cannot report its changes.
// error: cannot_maintain_a_borrowed_container
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    auto teams = ra::test::some_teams();
#ifdef MISTAKE
    ra::maintain(teams | views::restrict("id"_c > 1));
#else
    ra::maintain(std::move(teams) | views::restrict("id"_c > 1));
#endif
}
