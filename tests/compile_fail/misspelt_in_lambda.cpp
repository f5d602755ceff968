// A misspelt attribute in a generic lambda, where the compiler also says how it came to be called.
// error: no_such_attribute
// error: "salry"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    auto const teams = ra::test::some_teams();
    auto const joined = staff | ra::views::join(teams, "team"_c == "id"_c);
#ifdef MISTAKE
    joined | ra::views::restrict([](auto const& row) { return row["salry"_c] > 70; });
#else
    joined | ra::views::restrict([](auto const& row) { return row["pay"_c] > 70; });
#endif
}
