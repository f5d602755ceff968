// A range of structs that Hana knows nothing of.
// error: not_a_relation
// error: office
#include "support/company.hpp"

namespace ra = relalg;
using namespace relalg::literals;

struct office {
    int floor;
};

#ifndef MISTAKE
BOOST_HANA_ADAPT_STRUCT(office, floor);
#endif

int main() {
    std::vector<office> const offices{{1}, {2}};
    ra::restrict(offices, "floor"_c > 1);
}
