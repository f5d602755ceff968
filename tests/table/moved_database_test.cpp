// What copying and moving leave of a database.
#include "support/catch.hpp"

#include <relalg/database.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace {

using names = std::vector<std::string>;

TEST_CASE("a database that was moved from is empty, and can be used again") {
    auto const first = std::make_unique<relalg::database>();
    first->execute("CREATE TABLE a (n INTEGER)");
    relalg::database const second = std::move(*first);
    CHECK(second.names() == names{"a"});
    CHECK(first->names().empty());
    first->execute("CREATE TABLE b (n INTEGER)");
    CHECK(first->names() == names{"b"});
}

TEST_CASE("a reference to the options outlasts an assignment") {
    relalg::database tables;
    relalg::database_options const& options = tables.options();
    tables = relalg::database({.threads = 3});
    CHECK(options.threads == 3);
}

}  // namespace
