// A string_view of text that ends with its row.
// error: text_would_dangle
// error: "loud"
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
    auto const loud = ra::views::project_all(staff, ra::fn<"upper">("name"_c).as("loud"_c));
#ifdef MISTAKE
    ra::to<std::vector<std::string_view>>(loud);
#else
    ra::to<std::vector<std::string>>(loud);
#endif
}
