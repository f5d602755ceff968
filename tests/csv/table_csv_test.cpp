#include "support/catch.hpp"

#include <relalg/csv/inference/read_table.hpp>
#include <relalg/table/write_table.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace ra = relalg;
using namespace std::literals;
using Catch::Matchers::ContainsSubstring;
using type = ra::data_type;

std::string written(ra::table const& rows, ra::csv_options const& options = {}) {
    std::ostringstream out;
    ra::write_csv(out, rows, options);
    return out.str();
}

struct loaded {
    ra::table rows;
    std::string written;
    std::string warnings;
};

loaded load(std::string const& csv, ra::csv_options options = {}, std::size_t chunk_size = 1000) {
    loaded result;
    options.on_warning = [&](std::string_view warning) { result.warnings.append(warning).append("\n"); };
    std::istringstream in(csv);
    result.rows = ra::detail::read_table(in, "t.csv", options, chunk_size);
    result.written = written(result.rows);
    return result;
}

/// With no quotes in the header, where the writer may have put them to mark the file.
std::string without_mark(std::string csv) {
    auto const header_end = std::ranges::find(csv, '\n');
    csv.erase(std::remove(csv.begin(), header_end, '"'), header_end);
    return csv;
}

/// `warning` is a part of the warnings, or empty if there must be none.
void check_load(std::string const& csv, std::string const& expected, std::string const& warning = "",
                ra::csv_options const& options = {}) {
    CAPTURE(csv);
    loaded const result = load(csv, options);
    CHECK(without_mark(result.written) == without_mark(expected));
    if (warning.empty()) {
        CHECK(result.warnings == warning);
    } else {
        CHECK_THAT(result.warnings, ContainsSubstring(warning));
    }
}

/// For one column, whose cells are the lines of `cells`. They are quoted in `expected` only where they have a comma.
void check_column(std::string const& cells, type wanted, std::string const& expected, std::string const& warning = "",
                  ra::csv_options options = {}) {
    options.delimiter = options.delimiter.value_or('\t');
    options.header = true;
    check_load("x\n" + cells, "x\n" + expected + "\n", warning, options);
    CHECK(load("x\n" + cells, options).rows.columns().front().type == wanted);
}

template <class Choices>
auto const& pick(Choices const& choices, std::mt19937& random) {
    return choices.at(random() % choices.size());
}

TEST_CASE("a column takes the type that holds all its cells") {
    check_column("1\n\"\"\n-9223372036854775808\n\"3\"\n 4 ", type::integer, "1\n\n-9223372036854775808\n3\n4");
    check_column("1\n.5\n1e-05\n0.10000000000000001\n1.5E+03\nNaN", type::real, "1.0\n0.5\n1e-05\n0.1\n1500.0\nNaN");
    check_column("1e3\n+2\n2.5", type::real, "1000.0\n2.0\n2.5");
    check_column("+1\n-2", type::integer, "1\n-2");
    check_column("TRUE\nfalse", type::boolean, "true\nfalse");
    check_column("2024-02-29", type::date, "2024-02-29");
    check_column("2024-02-29\n2024-03-01T10:00:00Z", type::timestamp, "2024-02-29 00:00:00\n2024-03-01 10:00:00");
    check_column("09:30\n9:30:15\n12:05 AM\n12:05pm", type::time, "09:30:00\n09:30:15\n00:05:00\n12:05:00");
    check_column("\"\"", type::text, "\"\"");
}

TEST_CASE("a column stays text, as it is spelt, where a type would lose something") {
    for (std::string const cells : {"1\n007", "12E3", "1.0e999", "Nan", "NaN", "2023-02-29", "555 123 456",
                                    "192.168.100.200", "1.2.10", "SEPT2"}) {
        check_column(cells, type::text, cells);
    }
    for (std::string const cells :
         {"1\n\"\"\n-0\n1.50\n0.30000000000000004\n1e+300\n2\ntbc", "true\n1\n2\ntbc",
          "2024-01-02\n2024-01-02 03:04:05\ntbc", "0001-01-02\n9999-12-31\ntbc",
          "2024-01-02T03:04:05Z\n\"\"\n2024-01-02 03:04:05Z\n2024-01-02T03:04:05\n2024-01-02 03:04:05\ntbc"}) {
        check_column(cells, type::text, cells, "is text because of");
    }
}

TEST_CASE("dates are read in their usual spellings") {
    for (std::string const day :
         {"2024/1/31", "31.01.2024", "31. 1. 2024", "1/31/2024", "31-01-2024", "31 Jan 2024", "31-JAN-2024",
          "31jan2024", "January 31st, 2024", "Wed, Jan. 31 2024", "2024-Jan-31"}) {
        check_column(day, type::date, "2024-01-31");
        check_column(day + " 2:05 PM", type::timestamp, "2024-01-31 14:05:00");
    }
    check_column("2.3.2024\n31.01.2024", type::date, "2024-03-02\n2024-01-31");
    check_column("2/3/2024\n1/31/2024", type::date, "2024-02-03\n2024-01-31");
    check_column("2024-01-31 14:05:00+00:00\n2024-01-31 14:05 UTC", type::timestamp,
                 "2024-01-31 14:05:00\n2024-01-31 14:05:00");
}

TEST_CASE("ambiguous dates stay text until an option settles them") {
    using enum ra::date_order;
    check_column("01/02/2024", type::text, "01/02/2024", "--date-order");
    check_column("01/02/2024\n2024-05-06", type::date, "2024-02-01\n2024-05-06", "", {.date_order = day_first});
    check_column("01/02/2024", type::date, "2024-01-02", "", {.date_order = month_first});
    check_column("31/01/2024", type::text, "31/01/2024", "not all its dates are month first",
                 {.date_order = month_first});
    check_column("31/01/2024\n01/31/2024", type::text, "31/01/2024\n01/31/2024", "some month first");
    check_column("31-Jan-24", type::date, "2024-01-31", "two digits");
    check_column("31-Jan-24\n01/02/69", type::date, "2024-01-31\n1969-02-01", "", {.date_order = day_first});
    check_column("31-Jan-24\n68/02/03", type::date, "2031-01-24\n2068-02-03", "", {.date_order = year_first});
    check_column("2024-01-31T01:00+02:00", type::timestamp, "2024-01-30 23:00:00", "",
                 {.types = {{"x", type::timestamp}}});
}

TEST_CASE("numbers are read with either decimal mark, and with groups") {
    check_column("1,50\n1,234\n7", ra::decimal_type(18, 3), "1.500\n1.234\n7.000");
    check_column("1,234.5\n2,500\n−3", ra::decimal_type(18, 1), "1234.5\n2500.0\n-3.0");
    check_column("1.234,5\n2.500", ra::decimal_type(18, 1), "1234.5\n2500.0");
    check_column("1 234,5\n1\u00A0234", ra::decimal_type(18, 1), "1234.5\n1234.0");
    check_column("1,234,567\n1'000\n2,500", type::integer, "1234567\n1000\n2500");
    check_load("a,b\n\"1,50\",x\n", "a,b\n1.50,x\n", "is read with a decimal comma");
}

TEST_CASE("ambiguous numbers stay text until an option settles them") {
    check_column("1,234\n5", type::text, "\"1,234\"\n5", "--decimal-mark");
    check_column("1,234\n5", type::integer, "1234\n5", "", {.decimal_mark = '.'});
    check_column("1,234\n5", ra::decimal_type(18, 3), "1.234\n5.000", "", {.decimal_mark = ','});
    check_column("1.5\n1,5", type::text, "1.5\n\"1,5\"", "because of \"1,5\"");
    check_column("1.234", ra::decimal_type(18, 3), "1.234");
    check_column("1.234", type::text, "1.234", "--decimal-mark", {.delimiter = ';'});
    check_column("1.234", type::integer, "1234", "", {.delimiter = ';', .decimal_mark = ','});
    check_column("555.123.456", type::text, "555.123.456", "--decimal-mark");
    check_column("1.234.567\n2.500", type::integer, "1234567\n2500", "", {.delimiter = ';'});
    check_load("a;b\n1.234;0.5\n", "a,b\n1.234,0.5\n");
    check_load("a|b\n1.234|0,5\n", "a,b\n1.234,0.5\n", "--decimal-mark");
}

TEST_CASE("amounts are decimals, however they are dressed, and measurements are doubles") {
    type const cents = ra::decimal_type(18, 2);
    check_column("9.5\n-37.25\n4", cents, "9.50\n-37.25\n4.00");
    check_column("$1,400.00\n($30.00)\n-$5\n$ (2.5)", cents, "1400.00\n-30.00\n-5.00\n-2.50");
    check_column("-1.200,00 €\n85,50\u00A0€", cents, "-1200.00\n85.50");
    check_column("2,34,567.00\n9,500.00", cents, "234567.00\n9500.00");
    check_column("89014103211118510720\n1", ra::decimal_type(38), "89014103211118510720\n1");
    check_column("9007199254740993\n0.5", ra::decimal_type(18, 1), "9007199254740993.0\n0.5");
    check_column("+5\n0\n5.\n(12)", type::integer, "5\n0\n5\n-12");
    check_column("9.5\n33.3333333333333333", type::real, "9.5\n33.333333333333336");
    check_column("1.5\n-inf", type::real, "1.5\n-Infinity");
    check_column("+44\n+1", type::text, "+44\n+1", "signs may be parts of codes");
    check_column("$5\n€6", type::text, "$5\n€6", "several currencies");
    check_column("+442079460000\n12", type::text, "+442079460000\n12");
}

TEST_CASE("a placeholder is NULL among numbers and dates, and a word among words") {
    check_load("a,b,c\nNA,--,NA\n8,2024-01-31,FR\n", "a,b,c\n,,NA\n8,2024-01-31,FR\n",
               "has \"NA\", which is read as NULL");
    check_load("a,b\n-999,x\n8,gone\n", "a,b\n,x\n8,\n", "", {.null_words = {"-999", "gone"}});
    check_load("\"a\",\"b\"\n\"x\",\"\"\n\"y\",\"z\"\n", "a,b\nx,\ny,z\n");
    CHECK(load("a,b\n").rows.columns()[0].type == type::null);
}

TEST_CASE("text that would sort otherwise than its numbers or dates is named") {
    for (std::string const cells : {"9.00 EUR\n100.00 EUR", "USD 9.00\nUSD 100.00", "9 kg\n10 kg",
                                    "9007199254740993\ninf", "Withheld\nWithheld\n96\nWithheld\n148\nWithheld"}) {
        check_column(cells, type::text, cells, "seems to hold numbers");
    }
    for (std::string const cells : {"1/15/2024 9:00 AM EST", "Mon Jan 15 10:00:00 2024", "15/01/2024 10.30"}) {
        check_column(cells, type::text, cells, "seems to hold dates");
    }
    for (std::string const cells : {"RFC 822\nISO 9001", "12 Monkeys\n9 Songs", "10.10.20.5", "a\na\nb\nb\nc\n1"}) {
        check_column(cells, type::text, cells);
    }
}

TEST_CASE("times are read with offsets, long fractions, short hours and short years") {
    check_column("2024-10-27T02:30:00+02:00\n2025-04-01T07:00:00.069866160Z", type::timestamp,
                 "2024-10-27 00:30:00\n2025-04-01 07:00:00.069866");
    check_column("8:10\n1:05 p.m.", type::time, "08:10:00\n13:05:00");
    check_column("12/31/23\n2/1/24", type::date, "2023-12-31\n2024-02-01", "two digits");
    check_column("31/12/23\n15/01/24", type::date, "2023-12-31\n2024-01-15", "two digits");
    check_column("23/12/31\n24/01/15", type::text, "23/12/31\n24/01/15", "may come first or last");
}

TEST_CASE("a bank's remarks are not rows, and odd headers are headers") {
    check_load("Day,Sum\nPending items:\n2026-01-22,5\nTotal,5\n\nDownloaded 01/24/2026\n", "Day,Sum\n2026-01-22,5\n",
               "taken for a note");
    check_load("Day,What,Sum\n2026-01-22,tea,5\n,Total,5\nClosing balance,,80\n", "Day,What,Sum\n2026-01-22,tea,5\n",
               "taken for a note");
    check_load("who,n\nAnn,5\nAnn Lee\n\nThis file is not financial advice\n", "who,n\nAnn,5\nAnn Lee,\n",
               "taken for a note");
    check_load("team,0,1,2\nowls,5,3,8\n", "team,0,1,2\nowls,5,3,8\n", "taken for the header");
    check_load("town,dose\u00A0\nOslo,1\n", "town,dose\nOslo,1\n");
    check_load("id\ttitle\n1\t\"Big\" thing\n2\t\"a\tb\"\n", "id,title\n1,\"\"\"Big\"\" thing\"\n2,a\tb\n");
}

TEST_CASE("a type that is given replaces the guess") {
    check_load("a,b\n1.50,007\n", "a,b\n1.50,7\n", "", {.types = {{"B", type::integer}}, .all_text = true});
    check_load("a\n1.50\n", "a\n1.50\n", "no column is named so", {.types = {{"b", type::text}}});
    check_column("1,234\n0,5", type::real, "1.234\n0.5", "", {.types = {{"x", type::real}}});
    check_column("20240131", type::date, "2024-01-31", "", {.types = {{"x", type::date}}});
    CHECK_THROWS_WITH(load("a\n1\nx\n", {.types = {{"a", type::integer}}}),
                      ContainsSubstring(R"(data row 2: "a" must be an integer)"));
    CHECK_THROWS_WITH(load("a\n1/2/2024\n", {.types = {{"a", type::date}}}), ContainsSubstring("--date-order"));
}

TEST_CASE("the layout of a file does not change its table") {
    for (std::string const csv :
         {"\xEF\xBB\xBFk,v\r\n1,a\r\n2,b", "\nk,v\r1,a\r2,b\r\r", "k, v\n1, a\n2, b\n", "k,v,,\n1,a,,\n2,b,,\n",
          "k,v\n1,a,\n2,b,\n", "\"k\";\"v\"\n\"1\";\"a\"\n\"2\";\"b\"\n", "k\tv\n1\ta\n2\tb\n", "k|v\n1|a\n2|b\n",
          "sep=:\r\nk:v\r\n1:a\r\n2:b\r\n", "\"sep=,\"\nk,v\n1,a\n2,b\n"}) {
        check_load(csv, "k,v\n1,a\n2,b\n");
    }
}

TEST_CASE("the delimiter is the one that makes a table") {
    check_load("Name, first;Price, EUR\nA, b;1,5\n", "\"Name, first\",\"Price, EUR\"\n\"A, b\",1.5\n");
    check_load("a,\"b;c;d\"\n\"x;y;z\",2\n", "a,\"b;c;d\"\nx;y;z,2\n");
    check_load("a|b,c,d\nx|y,3,4\n", "\"a|b\",c,d\nx|y,3,4\n");
    check_load("a,tags\nx,p;q;r\ny,s;t;u\n", "a,tags\nx,p;q;r\ny,s;t;u\n");
    check_load("tags\na;b\nc;d\n", "tags\n\"a;b\"\n\"c;d\"\n", "taken for one column");
    check_load("net; gross\n1\n2\n", "\"net; gross\"\n1\n2\n");
    check_load("price\n1,50\n2,75\n3\n", "price\n1.50\n2.75\n3.00\n", "--delimiter");
    check_load("1,5;2,5\n3,5;4,5\n", "column_1,column_2\n1.5,2.5\n3.5,4.5\n", "--header");
    check_load("a,b;c\nx,y;z\n", "\"a,b\",c\n\"x,y\",z\n", "though ',' fits as well");
    check_load("a,b;c\nx,y;z\n", "a,\"b;c\"\nx,y;z\n", "", {.delimiter = ','});
    check_load("a\tb\n\"x\" y\t\"\n", "a,b\n\"\"\"x\"\" y\",\"\"\"\"\n", "", {.quotes = false});
}

TEST_CASE("titles above the header are skipped, with a warning") {
    for (std::string const title :
         {"Stock\n", "Stock\n\n", "Stock;;\n;;\n", "Stock;;\n", "Stock, spring, all shops\n", "Stock; spring\n\n",
          "# made; by; a; tool\n# today\n", "\"Stock\nin spring\"\r\n", "Shop;Lyon\nFrom;2024-01-01\nTo;2024-02-01\n\n",
          "Goods in stock;Place;Count\n\n", "Stock\n\"\";\"\"\n", "2024-01-31\n"}) {
        check_load(title + "item;shelf;n\ntea;a;1,5\njam;b;2\n", "item,shelf,n\ntea,a,1.5\njam,b,2.0\n",
                   "line 1: this row is taken for a title");
    }
    check_load("Stock list\nitem,shelf\ntea,a\n", "item,shelf\ntea,a\n", "title");
    check_load("Our shops\n\ncity\nLyon\n", "city\nLyon\n", "title");
    check_load("# Shops\n# today\ncity\nLyon\n", "city\nLyon\n", "title");
    check_load("Counts\n\nn\n1\n2\n", "n\n1\n2\n", "title");
    check_load("\"Best\" shops\nby,me\na,b\nx,y\n", "a,b\nx,y\n", "", {.skip = 2});
    check_load("Stock,\nitem,n\ntea,1\n", "Stock,column_2\nitem,n\ntea,1\n", "no name", {.skip = 0});
}

TEST_CASE("data is not taken for a title") {
    check_load("a,b\n\nx,NA\ny,1\n", "a,b\nx,\ny,1\n", "line 2: this row is empty");
    check_load(",a\n\nx,y\n\nz,w\n", "column_1,a\nx,y\nz,w\n", "is empty");
    check_load("a,b\n\nx,many\ny,1\n", "a,b\nx,many\ny,1\n", "because of \"many\"");
    check_load("#,name\n1,x\n", "#,name\n1,x\n");
    check_load("a,b,c\n1,2\n3,4\n", "a,b,c\n1,2,\n3,4,\n", "too few fields");
    for (std::string const csv : {"a,b\n1,2,3\n4,5,6\n", "a,b\nx,y,z\np,q,r\n", "full name\nSmith, J\nDoe, K\n"}) {
        CHECK_THROWS_WITH(load(csv), ContainsSubstring("t.csv, line 2") && ContainsSubstring("--skip"));
    }
    CHECK_THROWS_WITH(load("a,b\n1,2\n\nx,y,z\n3,4,5\n"), ContainsSubstring("line 4"));
}

TEST_CASE("a first row that is like the rest is data") {
    check_load("Ada,36\nBo,41\n", "column_1,column_2\nAda,36\nBo,41\n", "--header");
    check_load("1|x|\n2|y|\n", "column_1,column_2\n1,x\n2,y\n", "--header");
    check_load("Ada,36\nBo,41\n", "Ada,36\nBo,41\n", "", {.header = true});
    check_load("land,2020,2021\nFR,1,2\n", "land,2020,2021\nFR,1,2\n", "--no-header");
    check_load("Ada,x\nBo,y\n", "column_1,column_2\nAda,x\nBo,y\n", "", {.header = false});
}

TEST_CASE("what is skipped, padded or renamed gets a warning") {
    CHECK(load("a,A,a_3,a,,a\n1,2,3,4,5,6\n").written == "a,A_2,a_3,a_4,column_5,a_5\n1,2,3,4,5,6\n");
    loaded const untidy = load("Stock,,\n,,\nx,X,x_2\n1,2,3\n,,\n4\n5\n");
    CHECK(untidy.written == "x,X_3,x_2\n1,2,3\n4,,\n5,,\n");
    for (char const* const remark : {"line 1: this row is taken for a title", "line 5: this row is empty",
                                     "line 6: this row has too few", "1 more", "repeats \"X\""}) {
        CHECK_THAT(untidy.warnings, ContainsSubstring(remark));
    }
    check_load("a,n\nx,1\nTotal,1\n", "a,n\nx,1\nTotal,1\n", "line 3: this row looks like a total");
    check_load("a,b\nx,b\n\uFEFFa,b\n", "a,b\nx,b\n\"\uFEFFa\",b\n", "line 3: this row repeats the header");
    check_load("n\n1\n\n2\n\n", "n\n1\n2\n", "--keep-empty-rows");
    check_load("n\n1\n\n2\n\n", "n\n1\n\n2\n\n", "", {.keep_empty_rows = true});
    check_load("a,b\n,\n1,2\n\n", "a,b\n,\n1,2\n", "", {.keep_empty_rows = true});
}

TEST_CASE("a file that is no table is refused with its cause") {
    CHECK_THROWS_WITH(load(""), ContainsSubstring("no header"));
    CHECK_THROWS_WITH(load("a\n1\n", {.skip = 9}), ContainsSubstring("no header"));
    CHECK_THROWS_WITH(load("a,b\n1,2\n1,2,\n"), ContainsSubstring("line 3"));
    CHECK_THROWS_WITH(load("a;b\n1;\"2\n3;4\n"), ContainsSubstring("line 2, column 3: the quote"));
    CHECK_THROWS_WITH(load("\"a\";\"caf\xE9\"\n"), ContainsSubstring("--encoding NAME"));
    CHECK_THROWS_WITH(load("a\n", {.decimal_mark = ';'}), ContainsSubstring("decimal mark"));
}

/// Columns whose spelling changes now and then, and rows of every odd kind.
std::string untidy_text(std::mt19937& random) {
    static constexpr auto cells = std::to_array<std::string_view>(
        {"1", "-20", "1.50", "2024-01-31", "31.01.2024", "", "\"\"", "\"a\n1,2\n\"", "5\" disk", "\uFEFF", "-0",
         "Total", "\"\"\"\r\n\"", "9007199254740993", "2024-01-31 01:02:03", "2024-01-31T01:02:03Z"});
    static constexpr std::array line_ends = {"\n"sv,   "\n"sv,     "\r\n"sv,  "\r"sv,
                                             "\n\n"sv, "\n,,\n"sv, "\n7\n"sv, "\na,b,c\n"sv};
    static constexpr std::array faults = {"1,2,3,4\n"sv, "\"open\n"sv, "\xE9\n"sv};
    std::array const usual = {pick(cells, random), pick(cells, random), pick(cells, random)};
    std::string csv = "a,b,c\n";
    for (int row = 0; row < 50; ++row) {
        for (std::size_t i = 0; i < usual.size(); ++i) {
            csv.append(i == 0 ? "" : ",").append(random() % 60 == 0 ? pick(cells, random) : usual.at(i));
        }
        csv.append(pick(line_ends, random)).append(random() % 200 == 0 ? pick(faults, random) : "");
    }
    return csv;
}

std::string outcome(std::string const& csv, std::size_t threads, std::size_t chunk_size) {
    try {
        loaded const result = load(csv, {.threads = threads}, chunk_size);
        std::string types;
        for (ra::table_column const& column : result.rows.columns()) {
            types += ra::detail::type_name(column.type);
        }
        return types + result.written + result.warnings;
    } catch (ra::error const& failure) {
        return failure.what();
    }
}

TEST_CASE("no row, warning or error depends on threads or chunks") {
    std::mt19937 random(1);
    for (int round = 0; round < 100; ++round) {
        std::string const csv = untidy_text(random);
        std::size_t const chunk_size = 1 + random() % 150;
        CAPTURE(csv, chunk_size);
        REQUIRE(outcome(csv, 2 + random() % 2, chunk_size) == outcome(csv, 1, csv.size()));
    }
}

TEST_CASE("a long load reports its progress") {
    std::string csv = "x\n";
    while (csv.size() < 2'500'000) {
        csv.append(999, 'a').append("\n");
    }
    std::vector<std::uint64_t> reports;
    auto const note = [&](std::uint64_t bytes) { reports.push_back(bytes); };
    CHECK(load(csv, {.on_progress = note, .threads = GENERATE(1U, 2U)}, 100'000).rows.size() == 2500);
    REQUIRE(reports.size() == 2);
    CHECK(reports[0] < reports[1]);
    CHECK(reports[1] < csv.size());
}

/// Texts that a reader might take for something else.
constexpr std::array awkward_texts = {""sv,    " "sv,      " a"sv,    "a"sv,      "A"sv,        "1"sv,   "007"sv,
                                      "1,5"sv, "1.234"sv,  "a;b"sv,   "a\tb|c"sv, R"(")"sv,     "\r"sv,  "x\n\ny"sv,
                                      "\0"sv,  "\uFEFF"sv, "sep=;"sv, "# x"sv,    "1/2/2024"sv, "東京"sv};

ra::value random_value(type wanted, std::mt19937& random) {
    constexpr std::array reals = {
        1.234, -0.0, 0.1 + 0.2, 1e300, 5e-324, 100.0, -std::numeric_limits<double>::infinity()};
    constexpr std::array<std::int64_t, 4> integers = {0, 2024, -1, std::numeric_limits<std::int64_t>::min()};
    ra::date const day(std::chrono::days(random() % 30'000));
    std::chrono::microseconds const since_midnight = 1s * (random() % 86'400) + 250us * (random() % 2);
    switch (random() % 4 == 0 ? type::null : wanted) {
    case type::boolean: return random() % 2 == 0;
    case type::integer: return pick(integers, random);
    case type::real: return pick(reals, random);
    case type::text: return std::string(pick(awkward_texts, random));
    case type::date: return day;
    case type::time: return ra::time_of_day{since_midnight};
    case type::timestamp: return day + since_midnight;
    default: return {};
    }
}

ra::table random_table(std::mt19937& random) {
    constexpr std::array types = {type::null, type::boolean, type::integer, type::real, type::text,
                                  type::text, type::text,    type::date,    type::time, type::timestamp};
    std::vector<ra::table_column> columns(1 + random() % 3);
    for (ra::table_column& column : columns) {
        column = {std::string(pick(awkward_texts, random)), pick(types, random)};
    }
    std::vector<std::vector<ra::value>> rows(random() % 5);
    for (std::vector<ra::value>& row : rows) {
        for (ra::table_column const& column : columns) {
            row.push_back(random_value(column.type, random));
        }
    }
    return {columns, rows};
}

TEST_CASE("what the writer wrote reads back the same, given its heading and the option that keeps empty rows") {
    std::mt19937 random(1);
    for (int round = 0; round < 1000; ++round) {
        ra::table const original = random_table(random);
        std::string const csv = written(original, {.delimiter = pick(",;\t|"sv, random)});
        CAPTURE(csv);
        loaded const copy = load(csv, {.keep_empty_rows = true, .types = original.columns()});
        REQUIRE(copy.rows.columns() == original.columns());
        REQUIRE(copy.written == written(original));
    }
}

}  // namespace
