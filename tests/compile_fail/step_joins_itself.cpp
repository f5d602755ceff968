// Paths that double in each round would miss those of odd lengths.
// error: step_joins_its_input_with_itself
#include <relalg/relalg.hpp>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

int main() {
    ra::relation<ra::attr<"from", int>, ra::attr<"to", int>> const roads{{1, 2}, {2, 3}, {3, 4}};
    auto const onwards = views::rename("from"_c.as("to"_c), "to"_c.as("end"_c));
    auto const ends = views::project("from"_c, "end"_c.as("to"_c));
#ifdef MISTAKE
    auto const step = [&](auto const& latest) { return views::join(latest, latest | onwards) | ends; };
#else
    auto const step = [&](auto const& latest) { return views::join(latest, roads | onwards) | ends; };
#endif
    return ra::fixpoint(roads, step).empty() ? 1 : 0;
}
