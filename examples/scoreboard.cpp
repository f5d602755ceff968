// A game's scoreboard. The queries are the only code that keeps its totals and its leaders.
#include <relalg/maintain.hpp>
#include <relalg/sql.hpp>

#include <cstddef>
#include <iostream>
#include <string>

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;

// [rows]
struct player {
    std::string name;
    std::string team;
};

struct goal {
    int id;
    std::string name;
    int points;
};
// [/rows]

int main() {
    // [maintain]
    ra::keyed_relation<player, ra::key<"name">> players{{"Ada", "Owls"}, {"Bo", "Owls"}, {"Cy", "Foxes"}};
    ra::keyed_relation<goal, ra::key<"id">> goals{{1, "Ada", 3}, {2, "Cy", 2}};

    auto const scores = ra::maintain(goals | views::join(players)
                                     | views::group_by(ra::by("team"_c), ra::sum("points"_c).as("score"_c)));
    auto const leader =
        ra::maintain(ra::sql<"SELECT team FROM scores ORDER BY score DESC, team LIMIT 1">(ra::arg<"scores">(scores)));

    ra::subscription const announcing = leader.on_change([](auto const& row, std::ptrdiff_t count) {
        std::cout << "The " << row["team"_c] << (count > 0 ? " take the lead\n" : " fall behind\n");
    });

    goals.insert({3, "Bo", 1});  // The Owls stay ahead, so nothing is announced.
    players.update("Ada", [](player& moved) { moved.team = "Foxes"; });  // Her points go with her.
    std::cout << "The Foxes have " << (*scores.find("Foxes"))["score"_c] << '\n';
    // [/maintain]
}
