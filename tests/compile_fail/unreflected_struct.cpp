// A struct with a base class, which only Hana can describe.
// error: cannot_reflect_adapt_it_to_hana
// error: office
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

struct room {
    int floor;
};

struct office : room {
    int desks;
};

#ifndef MISTAKE
BOOST_HANA_ADAPT_STRUCT(office, floor, desks);
#endif

int main() {
    std::vector<office> const offices{{{1}, 4}, {{2}, 6}};
    ra::restrict(offices, "floor"_c > 1);
}
