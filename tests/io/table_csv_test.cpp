#include "support/catch.hpp"

#include <relalg/table/read_table.hpp>
#include <relalg/table/write_table.hpp>

#include <sstream>
#include <string>
#include <string_view>

namespace {

namespace ra = relalg;
using Catch::Matchers::ContainsSubstring;

struct loaded {
    ra::table rows;
    std::string written;
    std::string warnings;
};

loaded load(std::string const& text, ra::csv_options options = {}) {
    loaded result;
    options.on_warning = [&](std::string_view warning) { result.warnings.append(warning).append("\n"); };
    std::istringstream in(text);
    result.rows = ra::read_csv(in, options);
    std::ostringstream out;
    ra::write_csv(out, result.rows);
    result.written = out.str();
    return result;
}

ra::data_type type_of_cells(std::string const& lines) {
    return load("x\n" + lines, {.delimiter = ';'}).rows.columns().front().type;
}

TEST_CASE("a column takes the type that holds all its cells") {
    CHECK(type_of_cells("1\n\n\"\"\n-9223372036854775808\n\"3\"") == ra::data_type::integer);
    CHECK(type_of_cells("1\n.5\n1e-05\n0.30000000000000004\n0.10000000000000001\nNaN") == ra::data_type::real);
    CHECK(type_of_cells("TRUE\nfalse") == ra::data_type::boolean);
    CHECK(type_of_cells("2024-02-29") == ra::data_type::date);
    CHECK(type_of_cells("2024-02-29\n2024-03-01T10:00:00Z") == ra::data_type::timestamp);
    CHECK(type_of_cells("09:30\n9:30:15") == ra::data_type::time);
    CHECK(type_of_cells("\n\n") == ra::data_type::text);
}

TEST_CASE("a column stays text, as it is spelt, where a type would lose something") {
    for (std::string const lines :
         {"007\n1\n", "+4420\n", "100000000000000000000\n", "9007199254740993\n0.5\n", "0.12345678901234567890123\n",
          "12E3\n", "1.0e999\n", "Nan\n", "NA\n1.50\n", "true\n1\n", "3:45\n", "2023-02-29\n", "1.\n"}) {
        CAPTURE(lines);
        CHECK(type_of_cells(lines) == ra::data_type::text);
        CHECK(load("x\n" + lines).written == "x\n" + lines);
    }
}

TEST_CASE("local spellings are read only where they can mean one thing") {
    CHECK(load("d\n31.01.2024\n2.3.2024\n").written == "d\n2024-01-31\n2024-03-02\n");
    CHECK(load("d\n1/31/2024\n\n2/3/2024\n").written == "d\n2024-01-31\n\n2024-02-03\n");
    CHECK(load("d\n2024/01/02\n").written == "d\n2024-01-02\n");
    CHECK(load("n\n1,50\n1,234\n7\n", {.delimiter = ';'}).written == "n\n1.5\n1.234\n7.0\n");

    loaded const doubtful = load("d;n\n01/02/2024;1,234\n", {.delimiter = ';'});
    CHECK(doubtful.written == "d,n\n01/02/2024,\"1,234\"\n");
    CHECK_THAT(doubtful.warnings, ContainsSubstring("day first") && ContainsSubstring("thousands"));
}

TEST_CASE("the layout of a file does not change its table") {
    for (std::string const text : {"\xEF\xBB\xBFk,v\r\n1,a\r\n2,b", "\nk,v\n\n1,a\n\n2,b\n\n", "k, v\n1, a\n2, b\n",
                                   "k,v,,\n1,a,,\n2,b,,\n", "\"k\",\"v\"\n\"1\",\"a\"\n\"2\",\"b\"\n"}) {
        CAPTURE(text);
        loaded const result = load(text);
        CHECK(result.written == "k,v\n1,a\n2,b\n");
        CHECK(result.warnings.empty());
    }
}

TEST_CASE("what is skipped, padded or renamed gets a warning") {
    loaded const untidy = load("Stock,,\n,,\nx,X,x_2\n1,2,3\n,,\n4\n5\n");
    CHECK(untidy.written == "x,X_3,x_2\n1,2,3\n4,,\n5,,\n");
    for (char const* const remark : {"line 1: this row is taken for a title", "line 5: this row is empty",
                                     "line 6: this row has too few", "1 more", "repeats \"X\""}) {
        CHECK_THAT(untidy.warnings, ContainsSubstring(remark));
    }
    CHECK(load(",a\n\n0,1\n").written == "column_1,a\n0,1\n");
    CHECK_THAT(load("n\n1\n2\nTotal\n").warnings, ContainsSubstring("because of \"Total\""));
}

TEST_CASE("a file that is no table is refused with its cause") {
    CHECK_THROWS_WITH(load(""), ContainsSubstring("no header"));
    CHECK_THROWS_WITH(load("a,b\n1,2\n1,2,3\n"), ContainsSubstring("line 3"));
    CHECK_THROWS_WITH(load("Stock\na,b\n1,2\n"), ContainsSubstring("title"));
    CHECK_THROWS_WITH(load("a;b\n1;2\n"), ContainsSubstring("delimiter"));
}

TEST_CASE("a table that is written reads back the same") {
    std::string const text =
        "i,r,b,at,t\n1,1e+300,true,2024-02-29 10:00:00.5,\"\"\n,-Infinity,,,\"a,\"\"\nb\"\n2,,,,\n";
    CHECK(load(text).written == text);
    CHECK(load("x\n\n\n1\n\n").written == "x\n\n\n1\n\n");
}

}  // namespace
