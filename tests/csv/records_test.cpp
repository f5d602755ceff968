#include "support/catch.hpp"

#include <relalg/csv/reader.hpp>
#include <relalg/output/csv_writer.hpp>
#include <relalg/output/text_table.hpp>
#include <relalg/value/display_width.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using namespace relalg;
using namespace relalg::detail;
using namespace std::literals;
using Catch::Matchers::ContainsSubstring;

namespace {

using record = std::vector<std::optional<std::string>>;
using records = std::vector<record>;

constexpr std::nullopt_t null = std::nullopt;

/// Small blocks put a block's end inside every quote pair, line end and code point.
constexpr std::array<std::size_t, 7> block_sizes = {1, 4, 5, 6, 7, 9, csv_reader::default_block_size};

records read_all(std::istream& in, char delimiter = ',', std::size_t block_size = csv_reader::default_block_size) {
    csv_reader reader(in, "t.csv", delimiter, csv_quotes::enclose_fields, block_size);
    records result;
    while (reader.next()) {
        record& fields = result.emplace_back();
        for (csv_field const& field : reader.fields()) {
            fields.push_back(field.is_null() ? null : std::optional<std::string>(field.text));
        }
    }
    return result;
}

void check_reads(std::string const& text, records const& expected, char delimiter = ',') {
    for (std::size_t const block_size : block_sizes) {
        CAPTURE(text, block_size);
        std::istringstream in(text);
        CHECK(read_all(in, delimiter, block_size) == expected);
    }
}

void check_refuses(std::string const& text, std::string const& place, std::string const& cause) {
    for (std::size_t const block_size : block_sizes) {
        CAPTURE(text, block_size);
        std::istringstream in(text);
        CHECK_THROWS_WITH(read_all(in, ',', block_size),
                          ContainsSubstring("t.csv, " + place + ":") && ContainsSubstring(cause));
    }
}

std::string written(records const& table, char delimiter = ',') {
    std::ostringstream out;
    csv_writer writer(out, "out.csv", delimiter);
    for (record const& fields : table) {
        for (auto const& field : fields) {
            writer.add_field(field);
        }
        writer.end_record();
    }
    writer.flush();
    return out.str();
}

std::string printed(text_table table, record const& cells = {}) {
    std::ostringstream out;
    table.print(out, cells);
    return out.str();
}

}  // namespace

TEST_CASE("line ends, a byte-order mark and needless quotes make no difference") {
    for (char const* text : {"a,b\n1,é\n", "a,b\r\n1,é\r\n", "a,b\r1,é\r", "a,b\r\n1,é", "\uFEFF\"a\",b\n1,\"é\"",
                             "\"a\" , \"b\"\n1,é\n"}) {
        check_reads(text, {{"a", "b"}, {"1", "é"}});
    }
    check_reads("", {});
    check_reads("\uFEFF", {});
}

TEST_CASE("quotes hold delimiters, line ends and doubled quotes") {
    check_reads("\"a,b\",\"c\r\nd\"\n", {{"a,b", "c\r\nd"}});
    check_reads(R"("say ""hi""","""",5" disk)", {{"say \"hi\"", "\"", "5\" disk"}});
}

TEST_CASE("an empty field is NULL, and a blank line is a record of one") {
    check_reads(",\"\", \n\nx,", {{null, "", " "}, {null}, {"x", null}});
    std::istringstream in("\n\"\"\n");
    csv_reader reader(in, "t.csv");
    CHECK((reader.next() && reader.is_blank()));
    CHECK((reader.next() && !reader.is_blank()));
    CHECK_FALSE(reader.next());
}

TEST_CASE("the delimiter is a choice") {
    check_reads("1,5;\"a;b\"\n", {{"1,5", "a;b"}}, ';');
    check_reads("a\t\t\"b\"\n", {{"a", null, "b"}}, '\t');
    check_reads("a  \"b\" c\n", {{"a", null, "b", "c"}}, ' ');
    CHECK_THROWS_WITH(written({}, '"'), ContainsSubstring("delimiter"));
}

TEST_CASE("a field knows its line, and its column in code points") {
    std::istringstream in("x\r\n東京,\"a\r\né\",z\n");
    csv_reader reader(in, "t.csv");
    std::string places;
    while (reader.next()) {
        for (csv_field const& field : reader.fields()) {
            places += std::to_string(field.start.line) + ":" + std::to_string(field.start.column) + " ";
        }
    }
    CHECK(places == "1:1 2:1 2:4 3:4 ");
}

TEST_CASE("malformed CSV is refused with its place and cause") {
    check_refuses("a,b\n1,2\n3,\"x\n4,y\n", "line 3, column 3", "never closed");
    check_refuses("a\n\"x\n\"y\n", "line 3, column 2", "closing quote of the field that starts on line 2");
    check_refuses("a\ncaf\xE9,1\n", "line 2, column 4", "\\xE9 is not UTF-8");
    check_refuses("\xFF\xFEx\0"s, "line 1, column 1", "UTF-16");
    check_refuses("a\0,\0"s, "line 1, column 2", "UTF-16");
    check_refuses({'"', '\0', 'a', '\0', '"', '\0'}, "line 1, column 6", "UTF-16");
    for (char const* bytes : {"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\x9D"}) {
        check_refuses("é"s + bytes, "line 1, column 2", "not UTF-8");
        check_refuses("\""s + bytes + "\"", "line 1, column 2", "not UTF-8");
    }
}

TEST_CASE("a failed stream is an error, but one set to throw may reach its end") {
    std::ifstream unopened("");
    CHECK_THROWS_WITH(read_all(unopened), "cannot read t.csv");

    std::ofstream closed;
    csv_writer writer(closed, "out.csv");
    CHECK_THROWS_WITH(writer.end_record(), "cannot write out.csv");

    std::istringstream strict("a\n");
    strict.exceptions(std::ios::failbit | std::ios::badbit);
    CHECK(read_all(strict) == records{{"a"}});
}

TEST_CASE("the reader takes one block at a time") {
    std::istringstream in(std::string(1000, '\n'));
    csv_reader reader(in, "t.csv", ',', csv_quotes::enclose_fields, 16);
    for (int line = 1; line <= 500; ++line) {
        REQUIRE(reader.next());
        REQUIRE(static_cast<std::streamoff>(in.tellg()) <= line + 16);
    }
}

TEST_CASE("the writer quotes only what it must") {
    CHECK(written({{"a b", null, "", "x,y", "q\"", "l\n", "1;2"}}) == "a b,,\"\",\"x,y\",\"q\"\"\",\"l\n\",1;2\n");
    CHECK(written({{"x,y", "1;2"}}, ';') == "x,y;\"1;2\"\n");
}

TEST_CASE("what is written reads back the same") {
    std::array const pieces = {"a"sv, " "sv, ","sv, R"(")"sv, "\n"sv, "\r"sv, "\0"sv, "é"sv, "😀"sv, "\uFEFF"sv};
    std::mt19937 random(1);
    auto const random_field = [&]() -> std::optional<std::string> {
        std::string text;
        while (random() % 3 != 0) {
            text += pieces.at(random() % pieces.size());
        }
        return random() % 5 == 0 ? null : std::optional(text);
    };
    for (int round = 0; round < 300; ++round) {
        records table(1 + random() % 4, record(1 + random() % 3));
        for (record& fields : table) {
            std::ranges::generate(fields, random_field);
        }
        check_reads(written(table), table);
    }
}

TEST_CASE("width is counted in a terminal's columns") {
    CHECK(display_width("") == 0);
    CHECK(display_width("héllo") == 5);
    CHECK(display_width("e\u0301") == 1);
    CHECK(display_width("東京ｱＡ") == 7);
    CHECK(display_width("한\u1112\u1161\u11AB") == 4);
    CHECK(display_width("น้ำ") == 2);
    for (char const* emoji : {"😀", "❤\uFE0F", "👍\U0001F3FD", "👩\u200D💻", "🇫🇷"}) {
        CAPTURE(emoji);
        CHECK(display_width(emoji) == 2);
    }
}

TEST_CASE("a table lines up its columns and tells NULL from text") {
    text_table table;
    table.add_column("city", data_type::text);
    table.add_column("n", data_type::integer);
    record const cells{"東京", "12345", "", "7", "left", "0", "out", "0", "NULL", null, null, "-1"};
    std::ostringstream out;
    table.print(out, 6, 4, [&](std::size_t row, std::size_t column) { return cells[2 * row + column]; });
    CHECK(out.str()
          == "city   |     n\n"
             "-------+------\n"
             "東京   | 12345\n"
             "       |     7\n"
             "⋮      |     ⋮\n"
             "\"NULL\" |  NULL\n"
             "NULL   |    -1\n");
}

TEST_CASE("a table escapes what a terminal would act on") {
    text_table table;
    CHECK(printed(table).empty());
    table.add_column("a\tb", data_type::text);
    CHECK(printed(table) == "a\\tb\n----\n");
    CHECK(printed(table, {"\r\n\x1B[m\u009B\xFF"}) == "a\\tb\n--------------------\n\\r\\n\\x1B[m\\u009B\\xFF\n");
}

TEST_CASE("a record with no end is refused at its limit") {
    struct endless_source : std::streambuf {
        int_type underflow() override { return 'x'; }
        std::streamsize xsgetn(char* /*to*/, std::streamsize size) override { return size; }
    } source;
    std::istream in(&source);
    block_buffer buffer(in, "the pipe", std::size_t{1} << 26U);
    auto const read_on = [&] {
        while (!buffer.is_final()) {
            buffer.read_more();
        }
    };
    CHECK_THROWS_WITH(read_on(), ContainsSubstring("the pipe has a record past the limit of 256 MiB"));
}
