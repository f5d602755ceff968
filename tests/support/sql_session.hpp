#pragma once

#include <relalg/dialects/target.hpp>
#include <relalg/value/types.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace relalg {
class database;
}

namespace relalg::test {

using text_row = std::vector<std::string>;

/// What a statement did, as text. NULL is written `NULL`.
struct sql_outcome {
    text_row columns;
    std::vector<data_type> types;
    std::vector<text_row> rows;
    std::size_t changed = 0;
    std::vector<std::string> warnings;
    std::string error;
};

/// A database behind an interface that is cheap to include, so that the engine is compiled once for many tests.
class sql_session {
public:
    explicit sql_session(std::size_t memory_limit = 0);

    /// Makes the engine take any input of more than `chunk_rows` for a large one, to be shared among `threads`.
    sql_session& in_chunks(std::size_t chunk_rows, std::size_t threads);

    void limit_time(std::chrono::milliseconds most);

    /// Runs each statement up to the first that fails. The outcome is that of the last one run.
    sql_outcome run(std::string_view text);

    /// Runs a query once with the rules off, and once without each that changes its plan. The keys say which was off.
    [[nodiscard]] std::map<std::string, sql_outcome> run_without_rules(std::string const& query) const;

    /// Assigns the other's database to this one.
    void assign(sql_session const& other);

    /// Adds a table of one column, `word`.
    void add(std::string_view name, std::vector<std::string> const& words);

    void add_csv(std::string_view name, std::string const& path);
    void add_function(std::string_view name, std::int64_t (*function)(std::int64_t));

    /// All that the database holds, read without a query.
    [[nodiscard]] std::string contents() const;

    /// Runs one query in RelaX's algebra.
    sql_outcome run_algebra(std::string const& text);

    /// Throws where the dialect cannot say it.
    [[nodiscard]] std::string to_sql(std::string const& query, bool is_algebra, dialect other) const;

    [[nodiscard]] relalg::database& tables() const { return *database_; }

private:
    std::shared_ptr<std::vector<std::string>> warnings_;
    std::shared_ptr<relalg::database> database_;
};

}  // namespace relalg::test
