// The code of docs/rbql.md.
#include <relalg/rbql.hpp>

#include <chrono>
#include <cstdint>
#include <iostream>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>

namespace ra = relalg;

namespace {

void run_three_ways() {
    // [query]
    ra::rbql_query query("select b2, with_tax(SUM(a2)) as gross join lands on a4 == b1 group by b2");
    query.add_function("with_tax", [](double net) { return net * 1.25; });
    query.add_file("lands", "data/rbql/lands.tsv");

    query.write("data/rbql/trades.tsv", std::cout);

    std::istringstream more("buy\t2\ttea\tPT\n");
    std::cout << query.to_table(more);

    query.for_each("data/rbql/trades.tsv",
                   [](std::span<ra::value const> record) { std::cout << std::get<std::string>(record[0]) << '\n'; });
    // [/query]
}

void print_outcome(ra::rbql_query const& query) {
    try {
        ra::write_json(std::cout, query.to_table("data/rbql/trades.tsv"));
    } catch (ra::error const& error) {
        std::cout << error.what() << '\n';
    }
}

/// A query opens a path of its own only where the caller allows it.
void join_by_path() {
    std::string const text = "select top 1 b2 join data/rbql/lands.tsv on a4 == b1";
    print_outcome(ra::rbql_query(text));
    print_outcome(ra::rbql_query(text, {.may_open_paths = true}));
}

/// A function is given None only through a `std::optional`. Dates come and go as text.
void call_functions() {
    ra::rbql_query query(
        "select top 1 or_dash(a5), or_dash(a1), week.after(a5), week.after('2024-02-28'), twice(a5 or 4)",
        {.on_warning = [](std::string_view warning) { std::cout << warning << '\n'; }});
    query.add_function("or_dash", [](std::optional<std::string> const& text) { return text.value_or("-"); });
    query.add_function("week.after", [](ra::date day) { return day + std::chrono::weeks(1); });
    query.add_function("twice", [](std::int64_t n) { return 2 * n; });
    print_outcome(query);

    ra::rbql_query mistaken("select twice(a1 or 4)");
    mistaken.add_function("twice", [](std::int64_t n) { return 2 * n; });
    print_outcome(mistaken);
}

}  // namespace

int main() {
    run_three_ways();
    join_by_path();
    call_functions();
}
