// Scans of CSV as sources. The texts are too long to be held in place and the input is many blocks, so under the
// address sanitizer a value that outlives its owner fails the test.
#include "support/catch.hpp"
#include "support/company.hpp"
#include "support/rows.hpp"

#include <relalg/csv.hpp>
#include <relalg/sql.hpp>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <ranges>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace ra = relalg;
namespace views = relalg::views;
using namespace relalg::literals;
using namespace relalg::test;
using Catch::Matchers::ContainsSubstring;
using texts = std::vector<std::string>;

constexpr int row_count = 5000;

/// Titles sort as their numbers do.
std::string title(int number) {
    return "a title that is too long to be held in place, \"" + std::to_string(100'000 + number) + '"';
}

texts titles(int first, int end, int step = 1) {
    texts all;
    for (int number = first; number != end; number += step) {
        all.push_back(title(number));
    }
    return all;
}

/// Ids count from 0, and titles repeat after `period` rows.
std::string csv_text(int rows = row_count, int period = row_count) {
    std::vector<team> teams;
    teams.reserve(static_cast<std::size_t>(rows));
    for (int id = 0; id < rows; ++id) {
        teams.push_back({id, title(id % period)});
    }
    std::ostringstream out;
    ra::write_csv(out, teams);
    return out.str();
}

auto scan(int rows = row_count, int period = row_count) {
    return ra::scan_csv<team>(std::istringstream(csv_text(rows, period)));
}

auto scan_titles(int rows = row_count, int period = row_count) {
    return scan(rows, period) | views::project_all("title"_c);
}

auto other_scan(int rows) {
    return scan(rows) | views::rename("id"_c.as("n"_c), "title"_c.as("other"_c));
}

/// Checks a view of one text attribute, both pushed and iterated. Rows are read only after the pass has ended.
void check_texts(auto const& make_view, texts const& expected) {
    CHECK(ra::to<texts>(make_view()) == expected);

    std::vector<std::ranges::range_value_t<decltype(make_view())>> rows;
    for (auto const& each : make_view()) {
        rows.push_back(each);
    }
    texts iterated;
    for (auto const& each : rows) {
        iterated.push_back(ra::detail::present(each.template get<0>()));
    }
    CHECK(iterated == expected);
}

class scratch_file {
public:
    explicit scratch_file(std::string const& text) { write(text); }
    scratch_file(scratch_file const&) = delete;
    scratch_file& operator=(scratch_file const&) = delete;
    ~scratch_file() { std::filesystem::remove(path); }

    void write(std::string const& text) const { std::ofstream(path, std::ios::binary) << text; }

    std::filesystem::path const path =
        std::filesystem::temp_directory_path() / ("relalg-scan-" + std::to_string(std::random_device()()));
};

TEST_CASE("a scan's text outlives its block in sorts, groups and sets") {
    check_texts([] { return scan_titles() | views::order_by(ra::desc("title"_c)); }, titles(row_count - 1, -1, -1));
    check_texts([] { return scan_titles() | views::order_by("title"_c) | views::limit(3); }, titles(0, 3));
    check_texts([] { return views::union_(scan_titles(row_count, 2000), scan_titles(3000)); }, titles(0, 3000));
    check_texts([] { return views::intersect(scan_titles(), scan_titles(3000)); }, titles(0, 3000));
    check_texts([] { return views::difference(scan_titles(), scan_titles(3000)); }, titles(3000, row_count));
    check_texts([] { return views::divide(scan(), scan(1) | views::project_all("id"_c)); }, titles(0, 1));
    check_texts([] { return scan(row_count, 2000) | views::group_by(ra::by("title"_c)); }, titles(0, 2000));

    auto const extremes = views::group_by(scan(row_count, 2000), ra::by(), ra::min("title"_c).as("least"_c),
                                          ra::max("title"_c).as("most"_c), ra::count("title"_c).distinct().as("n"_c));
    CHECK(listed(extremes) == title(0) + ' ' + title(1999) + " 2000");
}

TEST_CASE("a scan's text outlives its block on both sides of a join") {
    auto const on = "title"_c == "other"_c;
    check_texts([&] { return scan() | views::join(other_scan(3000), on) | views::project_all("other"_c); },
                titles(0, 3000));
    check_texts([&] { return scan_titles() | views::anti_join(other_scan(3000), on); }, titles(3000, row_count));
    check_texts(
        [&] { return scan(3000) | views::full_join(other_scan(row_count), on) | views::project_all("other"_c); },
        titles(0, row_count));
}

TEST_CASE("a view of a scan's text is copied before its row ends") {
    auto const viewed = ra::expr([](auto const& row) {
        std::string const& padded = *row["other"_c];
        return std::string_view(padded);
    });
    auto const padded = [] { return scan() | views::left_join(other_scan(row_count), "id"_c == "n"_c); };
    check_texts([&] { return padded() | views::project(ra::fn<"trim">(viewed).as("text"_c)); }, titles(0, row_count));

    auto const rows = padded();
    auto at = rows.begin();
    auto const kept = [row = *at] { return row["other"_c]; }();
    ++at;
    CHECK(kept == title(0));
}

TEST_CASE("compile-time SQL reads scans") {
    auto const query = [] {
        return ra::sql<"SELECT DISTINCT substr(b.title, 1) AS text FROM a JOIN b USING (id) WHERE id >= 10 ORDER BY 1">(
            ra::arg<"a">(scan()), ra::arg<"b">(scan(3000, 1000)));
    };
    check_texts(query, titles(0, 1000));
}

TEST_CASE("a stream is read no further than is needed") {
    std::istringstream in(csv_text(20'000));
    auto const position = [&] {
        return static_cast<std::size_t>(in.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    };
    auto const rows = ra::scan_csv<team>(in);
    std::vector<team> const teams = some_teams();
    auto const joined = rows | views::restrict("id"_c > 0) | views::extend(("id"_c % 2 + 1).as("half"_c))
                        | views::project_all("half"_c) | views::join(teams, "half"_c == "id"_c);

    CHECK(ra::explain(rows) == "relation(id, title)");
    CHECK(ra::limit(joined, 0).empty());
    CHECK(position() == 0);

    SECTION("a limit stops it") {
        CHECK(listed(ra::limit(joined, 2)) == "2 2 Docs; 1 1 Core");
        CHECK(position() < in.view().size() / 4);
    }
    SECTION("rows come out while it is being read") {
        std::optional<std::size_t> at_first_row;
        auto const note = [&](auto const& /*row*/) { return (at_first_row = at_first_row.value_or(position())) > 0; };
        CHECK(ra::restrict(joined, note).size() == 19'999);
        CHECK(at_first_row < in.view().size() / 4);
    }
}

TEST_CASE("a second pass over a stream throws") {
    auto const twice = ContainsSubstring("can be read only once");
    auto const rows = scan(1);
    SECTION("after printing, which is one pass") {
        auto const copy = rows;  // NOLINT(performance-unnecessary-copy-initialization): the copy is what is tested
        CHECK_THAT(printed(rows), ContainsSubstring(title(0)));
        CHECK_THROWS_WITH(rows.begin(), twice);
        CHECK_THROWS_WITH(ra::materialize(copy), twice);
    }
    SECTION("within one query") {
        CHECK_THROWS_WITH(ra::semi_join(rows, rows), twice);
    }
}

TEST_CASE("each pass opens a file again") {
    scratch_file const file("title;id\nCore;1\nCore;1\n");
    auto const rows = ra::scan_csv<ra::relation<ra::attr<"id", int>>>(file.path, {.delimiter = ';'});
    auto const first = rows.begin();
    CHECK(listed(rows) == "1; 1");
    CHECK((*first)["id"_c] == 1);

    file.write("id;title\n2;Docs\nthree;Ops\n");
    CHECK(listed(rows | views::limit(1)) == "2");
    CHECK_THROWS_WITH(listed(rows), ContainsSubstring(file.path.string()) && ContainsSubstring("line 3"));

    std::filesystem::remove(file.path);
    CHECK_THROWS_WITH(listed(rows), ContainsSubstring("cannot open"));
}

}  // namespace
