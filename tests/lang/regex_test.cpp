#include "support/catch.hpp"
#include "value/failure.hpp"

#include <relalg/lang/rbql/python/regex.hpp>

#include <string>

namespace {

TEST_CASE("a match that backtracks without end can be stopped, and the matcher is still usable") {
    namespace detail = relalg::detail;
    int checks = 0;
    auto const check = [&] {
        if (++checks == 2) {
            detail::fail(relalg::error_kind::cancelled, "stopped");
        }
    };
    detail::scalar::search_watch watch(check);
    detail::python::pattern_matcher matcher({.only_at_start = true});
    std::string const pattern = "(.|b)*$c";

    auto const runaway = [&] { return matcher.matches(pattern, std::string(5000, 'b')); };
    CHECK(relalg::test::failure_of(runaway) == relalg::error_kind::cancelled);
    CHECK_FALSE(matcher.matches(pattern, "abab"));
    CHECK(matcher.matches("(.|b)*c", "ababc"));
}

}  // namespace
