// A few headings and rows that tests share. Reusing them keeps the number of instantiations, and so the build, small.
#pragma once

#include <relalg/relalg.hpp>

#include <boost/hana/adapt_struct.hpp>

#include <optional>
#include <string>
#include <vector>

namespace relalg::test {

struct team {
    int id;
    std::string title;
};

using people = relation<attr<"name", std::string>, attr<"team", int>, attr<"pay", double>>;
using names = relation<attr<"name", std::string>>;

/// Di's team does not exist.
inline people some_staff() {
    return {{"Ada", 1, 90.0}, {"Bo", 1, 60.0}, {"Cy", 2, 75.0}, {"Di", 9, 50.0}};
}

/// Nobody is in Ops.
inline std::vector<team> some_teams() {
    return {{1, "Core"}, {2, "Docs"}, {3, "Ops"}};
}

}  // namespace relalg::test

BOOST_HANA_ADAPT_STRUCT(relalg::test::team, id, title);
