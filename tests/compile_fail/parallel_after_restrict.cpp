// Threads are asked for on what is not a source.
// error: parallel_needs_a_sized_source
#include "support/company.hpp"

#include <relalg/parallel.hpp>

namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    auto const staff = relalg::test::some_staff();
#ifdef MISTAKE
    staff | views::restrict("pay"_c > 70) | views::parallel(2);
#else
    staff | views::parallel(2) | views::restrict("pay"_c > 70);
#endif
}
