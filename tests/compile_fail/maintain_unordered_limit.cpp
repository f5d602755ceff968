// Nothing says which rows the limit is to keep.
// error: cannot_maintain_a_limit_with_no_order
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> const teams;
#ifdef MISTAKE
    ra::maintain(teams | views::limit(2));
#else
    ra::maintain(teams | views::order_by("id"_c) | views::limit(2));
#endif
}
