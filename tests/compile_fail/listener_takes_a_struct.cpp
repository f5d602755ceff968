// A listener is given a row, and not the struct of the source.
// error: a listener takes a row
#include "support/company.hpp"

#include <relalg/maintain.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::keyed_relation<ra::test::team, ra::key<"id">> const teams;
    auto const later = ra::maintain(teams | views::restrict("id"_c > 1));
#ifdef MISTAKE
    auto const listening = later.on_change([](ra::test::team const&, std::ptrdiff_t) {});
#else
    auto const listening = later.on_change([](auto const&, std::ptrdiff_t) {});
#endif
}
