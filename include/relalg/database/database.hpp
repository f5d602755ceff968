#pragma once

#include <relalg/csv/inference/read_table.hpp>
#include <relalg/database/options.hpp>
#include <relalg/database/parameters.hpp>
#include <relalg/database/script.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/table.hpp>
#include <relalg/table/user_function.hpp>
#include <relalg/value/api.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace relalg {

/// What a statement did: a query has `rows`, and any other statement the number of rows that it `changed`.
struct statement_result {
    std::optional<table> rows;
    std::size_t changed = 0;
};

class prepared_statement;
class remote_table;

namespace detail {
class external_table;
struct database_access;
struct database_contents;
}  // namespace detail

/// Named tables, views and functions, in memory. A statement that fails changes nothing. A copy is cheap and
/// independent, and threads may share a const one.
///
/// The arguments after SQL text are its parameters: a value for each `?`, or `arg<"name">(value)` for `:name`.
class database {
public:
    RELALG_API database();
    RELALG_API explicit database(database_options options);

    RELALG_API database(database const& other);
    RELALG_API database(database&& other) noexcept;
    RELALG_API database& operator=(database const& other);
    RELALG_API database& operator=(database&& other) noexcept;
    RELALG_API ~database();

    /// A change applies from the next statement on.
    [[nodiscard]] RELALG_API database_options& options();
    [[nodiscard]] RELALG_API database_options const& options() const;

    /// Adds a table, or a copy of a relation, a view or a range of structs. The name must be new.
    /// A `remote_table` is not copied: queries read it where it is.
    template <detail::operand Rows>
    void add(std::string_view name, Rows&& rows) {
        if constexpr (detail::typed_operand<Rows>) {
            add_table(name, table(std::forward<Rows>(rows)));
        } else if constexpr (std::derived_from<std::remove_cvref_t<Rows>, remote_table>) {
            add_external(name, rows.source_);
        } else {
            add_table(name, materialize(rows));
        }
    }

    /// Adds the table that `read_csv` makes of a file. The database's callback for warnings and its number of threads
    /// apply unless `options` sets them.
    RELALG_API void add_csv(std::string_view name, std::filesystem::path const& path, csv_options options = {});

    /// Adds a scalar function, whose parameters and result have SQL's types. It is given NULL only through a
    /// `std::optional`; otherwise a NULL argument makes the result NULL. One name may have several signatures.
    template <class Function>
    void add_function(std::string_view name, Function function) {
        add_batch_function(detail::make_batch_function(name, std::function(std::move(function))));
    }

    /// Runs one query.
    template <detail::statement_argument... Arguments>
    table query(std::string_view text, Arguments const&... arguments) const {
        return query(detail::parse_one(std::string(text)), arguments...);
    }

    template <detail::statement_argument... Arguments>
    table query(statement const& parsed, Arguments const&... arguments) const {
        return read(*parsed.parsed_, detail::parameters_from(arguments...));
    }

    /// Runs any number of statements, and returns how many rows they changed. All are parsed first. It stops at one
    /// that fails, and those before it stay done. Each `?` takes the next value, across statements.
    template <detail::statement_argument... Arguments>
    std::size_t execute(std::string_view text, Arguments const&... arguments) {
        return run_all(text, detail::parameters_from(arguments...));
    }

    /// Runs one statement of any kind.
    RELALG_API statement_result run(statement const& parsed, parameters const& given = {});

    /// Parses one statement, to be run many times. The result refers to this database.
    [[nodiscard]] prepared_statement prepare(std::string_view text);
    [[nodiscard]] prepared_statement prepare(statement parsed);

    /// The names of the tables and the views, in order.
    [[nodiscard]] RELALG_API std::vector<std::string> names() const;

    /// The columns of a table or a view.
    [[nodiscard]] RELALG_API std::vector<table_column> columns(std::string_view name) const;

    /// The statements that declare a table with its indexes, or a view. Comments say how a file was read.
    [[nodiscard]] RELALG_API std::string schema(std::string_view name) const;

private:
    friend struct detail::database_access;

    RELALG_API void add_table(std::string_view name, table const& added);
    RELALG_API void add_external(std::string_view name, std::shared_ptr<detail::external_table const> source);
    RELALG_API void add_batch_function(detail::batch_function added);

    [[nodiscard]] RELALG_API table read(detail::parsed_statement const& parsed, parameters const& given) const;

    RELALG_API std::size_t run_all(std::string_view text, parameters const& given);

    [[nodiscard]] RELALG_API detail::database_contents& contents();
    [[nodiscard]] RELALG_API detail::database_contents const& contents() const;

    std::unique_ptr<detail::database_contents> contents_;  ///< Null once it is moved from, which counts as empty.
};

struct detail::database_access {
    static database_contents& contents_of(database& owner) { return owner.contents(); }
    static database_contents const& contents_of(database const& owner) { return owner.contents(); }
};

/// A statement and the database that it runs on. Each run sees the tables as they are then.
class prepared_statement {
public:
    template <detail::statement_argument... Arguments>
    table query(Arguments const&... arguments) const {
        return database_->query(statement_, arguments...);
    }

    /// Returns the number of rows that it changed.
    template <detail::statement_argument... Arguments>
    std::size_t execute(Arguments const&... arguments) const {
        return database_->run(statement_, detail::parameters_from(arguments...)).changed;
    }

private:
    friend class database;

    prepared_statement(database& on, statement parsed) : database_(&on), statement_(std::move(parsed)) {}

    database* database_;
    statement statement_;
};

inline prepared_statement database::prepare(std::string_view text) {
    return prepare(detail::parse_one(std::string(text)));
}

inline prepared_statement database::prepare(statement parsed) {
    return {*this, std::move(parsed)};
}

}  // namespace relalg

#ifndef RELALG_COMPILED
#include <relalg/database/database_inl.hpp>
#endif
