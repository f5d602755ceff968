// An eager operator as a stage of a pipe.
// error: eager_operator_in_a_pipe_write_views
#include "support/company.hpp"

#include <iostream>

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    auto const staff = ra::test::some_staff();
#ifdef MISTAKE
    std::cout << (staff | ra::restrict("pay"_c > 70));
#else
    std::cout << (staff | ra::views::restrict("pay"_c > 70));
#endif
}
