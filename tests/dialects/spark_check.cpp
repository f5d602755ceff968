// The query cases on Spark, in local mode and in one session. The target `check_spark` runs this.

#include "../../examples/spark/spark_sql.hpp"
#include "dialects/cases.hpp"

#include <iomanip>
#include <iostream>

namespace {

using relalg::data_type;
using relalg::test::answer;
using relalg::test::sql_outcome;
using relalg::test::text_row;

class spark_session final : public relalg::test::other_database {
public:
    void load(std::string const& table, sql_outcome const& contents) override {
        std::string view = "CREATE TEMPORARY VIEW " + name_of(table) + " AS SELECT ";
        for (std::size_t i = 0; i < contents.columns.size(); ++i) {
            view += (i > 0 ? ", CAST(col" : "CAST(col") + std::to_string(i + 2) + " AS " + type_of(contents, i)
                    + ") AS " + name_of(contents.columns[i]);
        }
        // A first row that is left out gives an empty table its width.
        view += " FROM VALUES " + row_of(text_row(contents.columns.size()), false);
        for (text_row const& row : contents.rows) {
            view += ", " + row_of(row, true);
        }
        statements_.push_back(view + " WHERE col1");
    }

    /// A query that succeeds prints its heading and its rows, with tabs between the cells. One that fails prints
    /// nothing.
    std::vector<answer> run(std::vector<std::string> const& queries) override {
        for (std::string const& query : queries) {
            statements_.insert(statements_.end(), {"SELECT 1 AS `next case` WHERE FALSE", query});
        }
        spark::scratch_folder const work(std::filesystem::temp_directory_path());
        spark::run(statements_, "local[1]", work.path(),
                   "--hiveconf hive.cli.errors.ignore=true --hiveconf hive.cli.print.header=true"
                   " --conf spark.sql.adaptive.enabled=false --conf spark.sql.codegen.wholeStage=false");
        std::vector<answer> answers;
        std::ifstream output(work.path() / "stdout");
        for (std::string line; std::getline(output, line);) {
            if (line == "next case") {
                answers.push_back({{}, {}, "it failed"});
            } else if (!answers.empty()) {
                answer& last = answers.back();
                (last.error.empty() ? last.rows.emplace_back() : last.columns) = cells_of(line);
                last.error.clear();
            }
        }
        std::ifstream messages(work.path() / "stderr");
        for (std::string line; std::getline(messages, line);) {
            if (line.starts_with('[') || answers.size() != queries.size()) {
                std::cerr << "Spark: " << line.substr(0, 200) << '\n';
            }
        }
        return answers;
    }

private:
    static std::string name_of(std::string const& name) {
        std::string text;
        relalg::detail::append_quoted(text, name, '`');
        return text;
    }

    static std::string type_of(sql_outcome const& table, std::size_t column) {
        switch (table.types[column]) {
        case data_type::integer: return relalg::test::fits_32_bits(table, column) ? "int" : "bigint";
        case data_type::timestamp: return "timestamp_ntz";
        case data_type::text:
        case data_type::time: return "string";
        case data_type::decimal: return "decimal(28, 10)";
        default: return relalg::detail::full_type_name(table.types[column]);
        }
    }

    /// In hexadecimal, which needs no escapes.
    static std::string row_of(text_row const& row, bool is_kept) {
        std::ostringstream text;
        text << (is_kept ? "(TRUE" : "(FALSE") << std::hex << std::setfill('0');
        for (std::string const& cell : row) {
            if (!is_kept || cell == "NULL") {
                text << ", string(NULL)";
                continue;
            }
            text << ", string(X'";
            for (char const byte : cell) {
                text << std::setw(2) << int{static_cast<unsigned char>(byte)};
            }
            text << "')";
        }
        return text.str() + ")";
    }

    static text_row cells_of(std::string const& line) {
        text_row cells(1);
        for (char const c : line) {
            c == '\t' ? void(cells.emplace_back()) : cells.back().push_back(c);
        }
        return cells;
    }

    std::vector<std::string> statements_;
};

}  // namespace

TEST_CASE("the listed queries, and random ones, give the same rows on Spark") {
    relalg::test::case_set cases = relalg::test::listed_cases();
    relalg::test::case_set const random = relalg::test::random_cases(1, 20);
    cases.tables += random.tables;
    cases.table_names.insert(cases.table_names.end(), random.table_names.begin(), random.table_names.end());
    cases.queries.insert(cases.queries.end(), random.queries.begin(), random.queries.end());
    spark_session session;
    std::size_t const compared = check_cases(cases, relalg::dialect::spark, session);
    std::cout << "Spark ran " << compared << " of " << cases.queries.size() << " queries. The rest were refused.\n";
    CHECK(compared > 100);
}
