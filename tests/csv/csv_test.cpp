#include "support/catch.hpp"

#include <relalg/csv.hpp>
#include <relalg/relalg.hpp>

#include <boost/hana/adapt_struct.hpp>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <limits>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace ra = relalg;
namespace fs = std::filesystem;
using namespace relalg::literals;
using namespace std::chrono_literals;
using Catch::Matchers::ContainsSubstring;

struct pet {
    std::string name;
    std::optional<int> age;
};

enum class coat : std::uint8_t { smooth, rough };

struct tag {
    int number = 0;

    friend bool operator==(tag, tag) = default;
    friend std::size_t hash_value(tag hashed) { return static_cast<std::size_t>(hashed.number); }
    friend std::ostream& operator<<(std::ostream& out, tag written) { return out << '#' << written.number; }
    friend std::istream& operator>>(std::istream& in, tag& read) { return in.ignore(1) >> read.number; }
};

using wages = ra::bag<ra::attr<"name", std::string>, ra::attr<"pay", int>>;

template <class T>
using column = ra::bag<ra::attr<"x", T>>;

template <class T>
auto read(std::string const& text, ra::csv_options const& options = {}) {
    std::istringstream in(text);
    return ra::read_csv<T>(in, options);
}

std::string written(auto const& rows, ra::csv_options const& options = {}) {
    std::ostringstream out;
    ra::write_csv(out, rows, options);
    return out.str();
}

std::string contents(fs::path const& path) {
    std::ifstream in(path);
    return {std::istreambuf_iterator<char>(in), {}};
}

struct scratch_folder {
    fs::path path = fs::temp_directory_path() / ("relalg-csv-" + std::to_string(std::random_device()()));

    scratch_folder() { fs::create_directory(path); }
    ~scratch_folder() { fs::remove_all(path); }

    [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(path), {}); }
};

}  // namespace

BOOST_HANA_ADAPT_STRUCT(pet, name, age);

TEST_CASE("read_csv fills relations, bags and containers of structs") {
    std::string const text = "age,kind,name\n3,cat,Mio\n3,dog,Mio\n,eel,Åsa\n";
    using pets = ra::relation<ra::attr<"name", std::string>, ra::attr<"age", std::optional<int>>>;
    CHECK(read<pets>(text) == pets{{"Mio", 3}, {"Åsa", std::nullopt}});
    CHECK(read<std::deque<pet>>(text).size() == 3);

    std::vector<pet> const structs = read<pet>(text);
    REQUIRE(structs.size() == 3);
    CHECK(structs[0].age == 3);
    CHECK(structs[2].name == "Åsa");
    CHECK(read<pet>("name,age\n").empty());
}

TEST_CASE("read_csv takes files as people save them") {
    auto const* const text = GENERATE(
        "\xEF\xBB\xBFname,pay\r\nAda,90\r\nBo,60\r\n", "name,pay\rAda,90\rBo,60",
        "\nname,pay\n\nAda,90\n,\nBo,60\n\n  \n", " name , pay \nAda, 90 \nBo,\t+60\n", "pay, name\n90, Ada\n60, Bo\n",
        "NAME,Pay\nAda,90\nBo,60\n", "name,pay,,\nAda,90,,\nBo,60,,\n", "name;pay\nAda;90\nBo;60\n",
        "sep=|\nname|pay\nAda|90\nBo|60\n", "Wages, in May\nname\tpay\nAda\t90\nBo\t60\n",
        "Wages,Lyon\nname,pay\nAda,90,\nBo,60,\n", "\"name\",\"pay\"\n\"Ada\",\"90\"\n\"Bo\", \"60\"\n");
    CAPTURE(text);
    CHECK(read<wages>(text) == wages{{"Ada", 90}, {"Bo", 60}});
}

TEST_CASE("an empty cell is NULL in an optional, and empty text in a string") {
    using cells = ra::bag<ra::attr<"a", std::string>, ra::attr<"b", std::optional<std::string>>,
                          ra::attr<"c", std::optional<int>>>;
    CHECK(read<cells>("a,b,c\n,,\n\"\",\"\",\"\"\n , , \n\n", {.keep_empty_rows = true})
          == cells{{"", std::nullopt, std::nullopt}, {"", "", std::nullopt}, {" ", " ", std::nullopt}});
    CHECK(read<cells>("a,b,c\n,,\nx\n") == cells{{"x", std::nullopt, std::nullopt}});
    CHECK(read<column<std::string>>("x\na\n\n").size() == 1);
    CHECK_THROWS_WITH(read<wages>("name,pay\nAda,\n"), ContainsSubstring("empty; declare it std::optional"));
}

TEST_CASE("a header that does not fit is named") {
    CHECK_THROWS_WITH(read<wages>("id,nom\n"), ContainsSubstring(R"(lacks "name", "pay"; it has "id", "nom")"));
    CHECK_THROWS_WITH(read<wages>("pay,name,pay \n"), ContainsSubstring(R"(repeats "pay")"));
    CHECK_THROWS_WITH(read<wages>("\n"), ContainsSubstring("no header"));
    CHECK_THROWS_WITH(read<wages>("name;wage\nAda;90\n"), ContainsSubstring(R"(lacks "pay"; it has "name", "wage")"));
    CHECK(read<wages>("name:pay\nA,da:90\n", {.delimiter = ':'}) == wages{{"A,da", 90}});
    CHECK(read<wages>("Ada;90\nBo;60\n", {.header = false}) == wages{{"Ada", 90}, {"Bo", 60}});
    CHECK_THROWS_WITH(read<wages>("Ada\n", {.header = false}), ContainsSubstring(R"(no field for "pay")"));

    using twins = ra::bag<ra::attr<"n", int>, ra::attr<"N", int>>;
    CHECK(read<twins>("N,n\n1,2\n") == twins{{2, 1}});
    CHECK_THROWS_WITH(read<twins>("n\n1\n"), ContainsSubstring(R"(lacks "N")"));
}

TEST_CASE("a bad cell is reported with its file, line, column and value") {
    scratch_folder const folder;
    std::ofstream(folder.path / "wages.csv") << "name,pay\n\"A\nda\",90\nZoë,9o\n";
    try {
        static_cast<void>(ra::read_csv<wages>(folder.path / "wages.csv"));
        FAIL("the cell was accepted");
    } catch (ra::error const& error) {
        CHECK(error.kind() == ra::error_kind::value);
        CHECK(error.line() == 4);
        CHECK(error.column() == 5);
        CHECK_THAT(error.what(), ContainsSubstring(R"(wages.csv, line 4, column 5: "pay" must be an integer)"));
        CHECK_THAT(error.what(), ContainsSubstring(R"(not "9o")"));
    }
    CHECK_THROWS_WITH(ra::read_csv<wages>(folder.path / "absent.csv"), ContainsSubstring("absent.csv: No such file"));
    CHECK_THROWS_AS(ra::read_csv<wages>(folder.path), ra::error);
}

TEST_CASE("nothing that does not fit is read") {
    CHECK_THROWS_WITH(read<wages>("name,pay\nAda,1,200\n"), ContainsSubstring("line 2, column 7: this row has 3"));
    CHECK_THROWS_WITH(read<wages>("name,pay\nAda\n"), ContainsSubstring("1 field, but the header has 2"));
    CHECK_THROWS_WITH(read<column<std::uint8_t>>("x\n256\n"), ContainsSubstring("from 0 to 255"));
    CHECK_THROWS_AS(read<column<std::uint8_t>>("x\n-1\n"), ra::error);
    CHECK_THROWS_AS(read<column<float>>("x\n1e300\n"), ra::error);
    CHECK_THROWS_AS(read<column<tag>>("x\n#1 2\n"), ra::error);
    CHECK_THROWS_WITH(read<column<ra::date>>("x\n31/01/2024 10:00\n"), ContainsSubstring("2024-12-31"));
}

TEST_CASE("a later cell settles how a column's dates are written") {
    using dates = column<ra::date>;
    std::string const ambiguous = "x\n01/02/2024\n";
    CHECK(read<dates>(ambiguous + "13/02/2024\n3 Feb 2024\n")
          == dates{{2024y / 2 / 1}, {2024y / 2 / 13}, {2024y / 2 / 3}});
    CHECK(read<dates>("x\n01/02/24\n", {.date_order = ra::date_order::month_first}) == dates{{2024y / 1 / 2}});
    for (std::string const& text : {ambiguous, ambiguous + "13/02/2024\n02/13/2024\n", std::string("x\n31/01/24\n")}) {
        CHECK_THROWS_WITH(read<dates>(text), ContainsSubstring("date_order"));
    }

    // The search ahead moves the buffer while the first row is still being read.
    using diary = ra::bag<ra::attr<"x", ra::date>, ra::attr<"note", std::string>>;
    std::string text = "x,note\n01/02/2024,first\n";
    for (int row = 0; row < 200; ++row) {
        text.append("01/03/2024,").append(1000, 'a').append("\n");
    }
    diary const rows = read<diary>(text + "01/13/2024,last\n");
    CHECK((*rows.begin())["x"_c] == ra::date(2024y / 1 / 2));
    CHECK((*rows.begin())["note"_c] == "first");
}

TEST_CASE("a later cell settles how a column's numbers are written") {
    using reals = column<double>;
    CHECK(read<reals>("x;y\n1.234;a\n2,5;b\n") == reals{{1234}, {2.5}});
    CHECK(read<reals>("x;y\n1,234;a\n2,5;b\n") == reals{{1.234}, {2.5}});
    CHECK(read<column<int>>("x\n\"1,234\"\n\"1,234,567\"\n") == column<int>{{1234}, {1'234'567}});
    CHECK(read<reals>("x;y\n1,234;a\n", {.decimal_mark = '.'}) == reals{{1234}});
    for (char const* const text : {"x;y\n1,234;a\n", "x;y\n1.5;a\n2,5;b\n", "x;y\n2,5;a\n1.5;b\n"}) {
        CHECK_THROWS_WITH(read<reals>(text), ContainsSubstring("decimal_mark"));
    }
    CHECK(read<column<int>>("x\n12.0\n1.5E+03\n") == column<int>{{12}, {1500}});
    CHECK_THROWS_WITH(read<column<int>>("x\n2.000\n"), ContainsSubstring("decimal_mark"));
    CHECK_THROWS_WITH(read<column<int>>("x\n2.5\n"), ContainsSubstring("must be an integer"));
    using pairs = ra::bag<ra::attr<"x", double>, ra::attr<"y", double>>;
    CHECK_THROWS_WITH(read<pairs>("x;y\n1.234;1\n5;2,5\n"), ContainsSubstring(R"(the points in "x")"));

    std::string warnings;
    auto const note = [&](std::string_view warning) { warnings += warning; };
    CHECK(read<reals>("x;y\n1.234;a\n", {.on_warning = note}) == reals{{1.234}});
    CHECK_THAT(warnings, ContainsSubstring("decimal_mark"));
}

TEST_CASE("what write_csv writes reads back") {
    using everything = ra::bag<ra::attr<"a, b", std::optional<std::string>>, ra::attr<"flag", bool>,
                               ra::attr<"big", std::uint64_t>, ra::attr<"real", double>, ra::attr<"short", float>,
                               ra::attr<"letter", char>, ra::attr<"day", ra::date>, ra::attr<"time", ra::time_of_day>,
                               ra::attr<"at", ra::timestamp>, ra::attr<"coat", coat>, ra::attr<"tag", tag>>;
    ra::date const day = 2024y / 2 / 29;
    everything rows;
    for (auto const* const text : {"", " ", "a,b;c", "say \"hi\"", " \"x\"", "two\r\nlines", "東京"}) {
        rows.insert({text, true, std::numeric_limits<std::uint64_t>::max(), 0.1 + 0.2, 0.1F, ',', day,
                     ra::time_of_day{90min}, day + 1us, coat::rough, tag{7}});
    }
    rows.insert({std::nullopt, false, 0, std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<float>::max(),
                 ' ', day, ra::time_of_day{}, day, coat::smooth, tag{}});
    ra::csv_options const options{.delimiter = GENERATE(',', ';', '\t', '.')};
    CHECK(read<everything>(written(rows, options), options) == rows);

    column<std::optional<std::string>> const lone{{std::nullopt}, {""}, {" "}, {std::nullopt}};
    CHECK(read<column<std::optional<std::string>>>(written(lone), {.keep_empty_rows = true}) == lone);
}

TEST_CASE("write_csv takes structs and views") {
    std::vector<pet> const pets{{"Mio", 3}, {"Rex, Jr", std::nullopt}};
    CHECK(written(pets) == "name,age\nMio,3\n\"Rex, Jr\",\n");
    CHECK(written(ra::views::left_join(pets, wages{{"Mio", 5}})) == "name,age,pay\nMio,3,5\n\"Rex, Jr\",,\n");
}

TEST_CASE("write_csv replaces a file whole or not at all") {
    scratch_folder const folder;
    fs::path const file = folder.path / "out.csv";
    wages const rows{{"Ada", 90}, {"Bo", 0}};
    auto const failing = ra::views::restrict(rows, 90 / "pay"_c > 0);

    CHECK_THROWS_AS(ra::write_csv(file, failing), ra::error);
    CHECK(folder.file_count() == 0);

    ra::write_csv(file, rows);
    CHECK_THROWS_AS(ra::write_csv(file, failing), ra::error);
    CHECK(contents(file) == "name,pay\nAda,90\nBo,0\n");
    CHECK(folder.file_count() == 1);

    fs::perms const own = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, own);
    fs::create_symlink(file, folder.path / "link.csv");
    ra::write_csv(folder.path / "link.csv", wages{{"Cy", 1}});
    CHECK(contents(file) == "name,pay\nCy,1\n");
    CHECK(fs::status(file).permissions() == own);

    CHECK_THROWS_WITH(ra::write_csv(folder.path / "no" / "out.csv", rows), ContainsSubstring("out.csv: No such file"));
    CHECK_THROWS_AS(ra::write_csv(folder.path, rows), ra::error);
}
