// A user's smallest program.
#include <relalg/relalg.hpp>

#include <cstdlib>
#include <string>

#if RELALG_VERSION < 100
#error "this program needs relalg 0.1"
#endif

namespace ra = relalg;
using namespace relalg::literals;

int main() {
    ra::relation<ra::attr<"name", std::string>, ra::attr<"pay", int>> const staff{{"Ada", 90}, {"Bo", 60}};
    return ra::restrict(staff, "pay"_c > 70).size() == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
