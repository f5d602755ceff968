// The C++ of docs/course.md.
#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>

#include <iostream>
#include <optional>
#include <string>
#include <string_view>

// [names]
namespace ra = relalg;
using namespace relalg::literals;
using namespace relalg::views;
using ra::attr;
using text = std::string;
// [/names]

namespace {

// [heading]
using birds = ra::relation<attr<"bird", text>, attr<"family", text>, attr<"span", int>>;
// [/heading]
using members =
    ra::relation<attr<"member", text>, attr<"town", text>, attr<"joined", int>, attr<"mentor", std::optional<text>>>;
using sites = ra::relation<attr<"site", text>, attr<"town", text>, attr<"habitat", text>>;
using sightings = ra::relation<attr<"member", text>, attr<"bird", text>, attr<"site", text>, attr<"flock", int>>;

/// Between tags, by which the page quotes the rows and a test matches them with those of the other languages.
void show(std::string_view lesson, auto const& rows) {
    std::cout << "# [" << lesson << "]\n" << rows << "# [/" << lesson << "]\n";
}

}  // namespace

int main() {
    // [read]
    auto const bird = ra::read_csv<birds>("course/club/bird.csv");
    // [/read]
    auto const member = ra::read_csv<members>("course/club/member.csv");
    auto const site = ra::read_csv<sites>("course/club/site.csv");
    auto const sighting = ra::read_csv<sightings>("course/club/sighting.csv");
    show("bird", bird);

    // [select]
    auto const large = bird | restrict("span"_c > 80 && "family"_c != "owl") | project("bird"_c, "span"_c);
    // [/select]
    show("select", large);

    // [project]
    auto const towns = member | project("town"_c);
    // [/project]
    show("project", towns);

    // [null]
    auto const known = member | restrict("mentor"_c == "Ida" || "mentor"_c != "Ida") | project("member"_c);
    // [/null]
    show("null", known);

    // [sets]
    auto const without_site = difference(project(member, "town"_c), project(site, "town"_c));
    // [/sets]
    show("sets", without_site);

    // [join]
    auto const owls = join(sighting, bird) | restrict("family"_c == "owl") | project("member"_c, "bird"_c);
    // [/join]
    show("join", owls);

    // [rename]
    auto const pairs =
        join(qualify(bird, "a"_c), qualify(bird, "b"_c), "a.span"_c == "b.span"_c && "a.bird"_c < "b.bird"_c)
        | project("a.bird"_c, "b.bird"_c);
    // [/rename]
    show("rename", pairs);

    // [outer]
    auto const nearby = left_join(member, site) | project("member"_c, "town"_c, "site"_c);
    // [/outer]
    show("outer", nearby);

    // [anti]
    auto const unseen = anti_join(bird, sighting) | project("bird"_c);
    // [/anti]
    show("anti", unseen);

    // [group]
    auto const common =
        sighting | group_by(ra::by("bird"_c), ra::sum("flock"_c).as("total"_c)) | restrict("total"_c > 4);
    // [/group]
    show("group", common);

    // [divide]
    auto const ducks = bird | restrict("family"_c == "duck") | project("bird"_c);
    auto const saw_all = divide(project(sighting, "member"_c, "bird"_c), ducks);
    // [/divide]
    show("divide", saw_all);

    // [optimize]
    auto const early = join(sighting, restrict(bird, "span"_c > 150)) | project("member"_c);
    // [/optimize]
    show("optimize", early);
}
