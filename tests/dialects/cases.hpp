#pragma once

#include "oracle/query_writer.hpp"
#include "support/catch.hpp"
#include "support/sql_session.hpp"

#include <relalg/dialects/grammar.hpp>
#include <relalg/value/parse.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

// The query cases, and how another database's answer is judged.
namespace relalg::test {

inline std::string case_file(std::string const& name) {
    std::ifstream in(std::filesystem::path(__FILE__).parent_path() / "cases" / name);
    REQUIRE(in);
    return {std::istreambuf_iterator<char>(in), {}};
}

struct query_case {
    std::string text;
    bool is_algebra = false;
    std::string notes;  ///< cases/queries.sql explains them.

    [[nodiscard]] bool is_noted(std::string_view word) const { return notes.find(word) != std::string::npos; }
};

struct case_set {
    std::string tables;  ///< SQL that makes them.
    std::vector<std::string> table_names;
    std::vector<query_case> queries;
};

inline case_set listed_cases() {
    case_set cases{case_file("tables.sql"),
                   {"bill", "staff", "dept", "skill", "need", "nums", "edge", "words", "spelt", "moments", "clock",
                    "se\"lect'; --"},
                   {}};
    for (bool const is_algebra : {false, true}) {
        std::istringstream lines(case_file(is_algebra ? "algebra.ra" : "queries.sql"));
        for (std::string line; std::getline(lines, line);) {
            std::size_t const notes =
                std::min({line.rfind(" -- ordered"), line.rfind(" -- fails"), line.rfind(" -- not on"), line.size()});
            if (!line.empty() && !line.starts_with("--")) {
                cases.queries.push_back({line.substr(0, notes), is_algebra, line.substr(notes)});
            }
        }
    }
    return cases;
}

inline case_set random_cases(unsigned seed, std::size_t count) {
    oracle::dice rolled(seed);
    oracle::schema const tables = oracle::small_tables(rolled);
    case_set cases{oracle::script_of(tables), {"t0", "t1", "t2", "t3"}, {}};
    while (cases.queries.size() < count) {
        oracle::random_query const query = oracle::query_writer(tables, {}, rolled).next();
        cases.queries.push_back({query.text.ours, false, query.is_ordered ? "random, ordered" : "random"});
    }
    return cases;
}

/// What a database gave. NULL is written `NULL`.
struct answer {
    text_row columns;
    std::vector<text_row> rows;
    std::string error;
};

/// A database under test. It is given its rows without the help of the writer that is being tested.
class other_database {
public:
    virtual ~other_database() = default;

    virtual void load(std::string const& table, sql_outcome const& contents) = 0;
    virtual std::vector<answer> run(std::vector<std::string> const& queries) = 0;
};

/// Whether a column fits 32 bits, as most databases' INTEGER needs.
inline bool fits_32_bits(sql_outcome const& table, std::size_t column) {
    return table.types[column] == data_type::integer && std::ranges::all_of(table.rows, [=](text_row const& row) {
               return row[column] == "NULL" || std::in_range<std::int32_t>(std::stoll(row[column]));
           });
}

/// Booleans and decimals get one spelling, and doubles 13 digits, since libraries differ in the last few.
inline std::vector<text_row> comparable(std::vector<text_row> rows, std::vector<data_type> const& types,
                                        bool is_ordered) {
    for (text_row& row : rows) {
        for (std::size_t i = 0; i < row.size() && i < types.size(); ++i) {
            if (types[i] == data_type::boolean) {
                row[i] = row[i] == "1" || row[i] == "t" ? "true" : row[i] == "0" || row[i] == "f" ? "false" : row[i];
            } else if (auto const exact = detail::is_decimal(types[i]) ? decimal::parse(row[i]) : std::nullopt) {
                row[i] = detail::to_text(detail::trimmed(*exact));
            } else if (auto const real = types[i] == data_type::real ? detail::parse_real(row[i]) : std::nullopt) {
                std::ostringstream text;
                text.precision(13);
                text << *real + 0.0;
                row[i] = text.str();
            }
        }
    }
    if (!is_ordered) {
        std::ranges::sort(rows);
    }
    return rows;
}

/// Returns whether the database could be asked. `sent` is the SQL that it was given, where that is known.
inline bool check_answer(query_case const& query, sql_outcome const& ours, answer const& theirs,
                         std::string const& sent = {}) {
    // SQLite before 3.46 has a parser of fixed depth, which a few random queries pass.
    if (query.is_noted("random") && theirs.error == "parser stack overflow") {
        return false;
    }
    // PostgreSQL computes a constant even where a guard excludes it, as docs/dialects.md says.
    std::string const texts = query.text + sent;
    bool const has_literal_zero_divisor =
        texts.find(" / 0") != std::string::npos || texts.find(" % 0") != std::string::npos;
    if (query.is_noted("random") && has_literal_zero_divisor && theirs.error.find("by zero") != std::string::npos) {
        return false;
    }
    INFO("relalg: " << ours.error << "\nThe database: " << theirs.error);
    CHECK(ours.error.empty() == !query.is_noted("fails"));
    CHECK(theirs.error.empty() == ours.error.empty());
    if (ours.error.empty() && theirs.error.empty()) {
        bool const is_ordered = query.is_noted("ordered");
        CHECK(theirs.columns == ours.columns);
        CHECK(comparable(theirs.rows, ours.types, is_ordered) == comparable(ours.rows, ours.types, is_ordered));
    }
    return true;
}

/// Runs each query here and there, and returns how many were compared. A listed query must be refused just
/// where its notes say so.
inline std::size_t check_cases(case_set const& cases, dialect language, other_database& other) {
    sql_session ours;
    REQUIRE(ours.run(cases.tables).error.empty());
    for (std::string const& table : cases.table_names) {
        std::string select = "SELECT * FROM ";
        detail::append_quoted(select, table, '"');
        other.load(table, ours.run(select));
    }
    std::vector<query_case> sayable;
    std::vector<std::string> statements;
    for (query_case const& query : cases.queries) {
        INFO(query.text);
        bool const must_refuse = query.is_noted(detail::dialects::grammar_of(language).title);
        try {
            statements.push_back(ours.to_sql(query.text, query.is_algebra, language));
            sayable.push_back(query);
            CHECK_FALSE(must_refuse);
        } catch (error const& refused) {
            INFO(refused.what());
            CHECK((refused.kind() == error_kind::unsupported && (must_refuse || query.is_noted("random"))));
        }
    }
    std::vector<answer> const answers = other.run(statements);
    REQUIRE(answers.size() == sayable.size());
    std::size_t compared = 0;
    for (std::size_t i = 0; i < sayable.size(); ++i) {
        query_case const& query = sayable[i];
        INFO(query.text << "\n" << statements[i]);
        sql_outcome const expected = query.is_algebra ? ours.run_algebra(query.text) : ours.run(query.text);
        compared += check_answer(query, expected, answers[i], statements[i]) ? 1U : 0U;
    }
    return compared;
}

}  // namespace relalg::test
