// The shortest way to each town, by a fixpoint.
#include <relalg/relalg.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

struct road {
    std::string town;
    std::string to;
    int miles;
};

int main() {
    std::vector<road> const roads{{"Ash", "Elm", 9}, {"Ash", "Oak", 2}, {"Oak", "Elm", 3}, {"Elm", "Ash", 1}};

    // [shortest]
    ra::relation<ra::attr<"town", std::string>, ra::attr<"far", int>> const start{{"Ash", 0}};
    auto const one_road_on = [&](auto const& latest) {
        return latest | views::join(roads) | views::project_all("to"_c.as("town"_c), ("far"_c + "miles"_c).as("far"_c));
    };
    std::cout << ra::fixpoint(start, one_road_on, ra::keep_min("far"_c));
    // [/shortest]
}
