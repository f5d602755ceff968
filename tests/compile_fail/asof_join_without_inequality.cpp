// An as-of join needs an inequality to say what is nearest.
// error: asof_join_needs_one_inequality
#include "support/company.hpp"

#include <relalg/relalg.hpp>

#include <vector>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    std::vector<ra::test::team> const teams;
#ifdef MISTAKE
    ra::asof_join(teams, teams | views::project_all("id"_c.as("other"_c)), "id"_c == "other"_c);
#else
    ra::asof_join(teams, teams | views::project_all("id"_c.as("other"_c)), "id"_c > "other"_c);
#endif
}
