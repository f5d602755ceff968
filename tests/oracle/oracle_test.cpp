// The share of the random queries that every run has. tests/oracle/run examines more.
#include "oracle/seed_count.hpp"
#include "oracle/shrink.hpp"
#include "oracle/trial.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

namespace oracle = relalg::test::oracle;

TEST_CASE("random queries have the same rows in every way that they are answered") {
    oracle::tally counts;
    for (unsigned seed = 0; seed < oracle::seed_count(oracle::usual_seeds); ++seed) {
        std::string const fault = oracle::first_fault(seed, counts);
        INFO(fault);
        CHECK(fault.empty());
    }
    std::size_t const queries = counts["queries"];
    CHECK(counts["SQLite"] > queries * 8 / 10);
    CHECK(counts["two threads"] > queries * 9 / 10);
    CHECK(counts["three parts"] > queries * 7 / 10);
    CHECK(counts["with rows"] > queries / 3);
    auto const is_of_a_rule = [](auto const& entry) { return entry.first.starts_with("without "); };
    CHECK(std::ranges::count_if(counts, is_of_a_rule) >= 18);
}

TEST_CASE("a failing query shrinks to little more than its cause") {
    auto const has_cause = [](oracle::specimen const& tried) {
        return tried.query().text.ours.find("FULL JOIN") != std::string::npos && tried.tables[0].rows.size() >= 2;
    };
    oracle::dice rolled(1);
    oracle::specimen large;
    large.tables = oracle::small_tables(rolled);
    oracle::fill(large.tables, rolled, 100);
    std::string text;
    while (text.size() < 600 || !has_cause(large)) {
        rolled.take_recording();
        text = oracle::query_writer(large.tables, large.allowed, rolled).next().text.ours;
        large.recording = rolled.take_recording();
    }
    REQUIRE(large.query().text.ours == text);

    oracle::specimen const small = oracle::shrunk(large, has_cause);
    CHECK(has_cause(small));
    CHECK(small.query().text.ours.size() < 150);
    CHECK(small.tables[0].rows.size() == 2);
    CHECK(small.tables[1].rows.empty());
}
