// CSV into a container that can refuse a row.
#include "support/catch.hpp"

#include <relalg/csv.hpp>
#include <relalg/keyed.hpp>

#include <sstream>
#include <string>

namespace {

struct city {
    int id;
    std::string name;
};

TEST_CASE("a repeated key is reported with its line") {
    using cities = relalg::keyed_relation<city, relalg::key<"id">>;
    std::istringstream text("id,name\n1,Ash\n2,Elm\n1,Oak\n");
    CHECK_THROWS_WITH(relalg::read_csv<cities>(text), Catch::StartsWith("CSV input, line 4, column 1: duplicate key"));
}

}  // namespace
