// The parts of a pair have no names.
// error: parts_have_no_names_write_as_rows
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    std::vector<std::pair<int, int>> const sizes{{1, 2}};
#ifdef MISTAKE
    ra::restrict(sizes, "id"_c > 1);
#else
    ra::restrict(ra::views::as_rows<"id", "size">(sizes), "id"_c > 1);
#endif
}
