#pragma once

#include <relalg/csv/inference/read_table.hpp>
#include <relalg/database/changes.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/definitions.hpp>
#include <relalg/database/parameters.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/database/script.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/table/results.hpp>
#include <relalg/table/table.hpp>
#include <relalg/table/user_function.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <filesystem>
#include <functional>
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
struct database_access;
}

/// Named tables, views and functions, in memory. A statement that fails changes nothing. A copy is cheap and
/// independent, and threads may share a const one.
///
/// The arguments after SQL text are its parameters: a value for each `?`, or `arg<"name">(value)` for `:name`.
class database {
public:
    database() = default;
    explicit database(database_options options) : contents_{std::move(options)} {}

    database(database const&) = default;
    database(database&&) noexcept = default;
    database& operator=(database&&) noexcept = default;
    ~database() = default;

    database& operator=(database const& other) {
        *this = database(other);
        return *this;
    }

    /// A change applies from the next statement on.
    [[nodiscard]] database_options& options() { return contents_.options; }
    [[nodiscard]] database_options const& options() const { return contents_.options; }

    /// Adds a table, or a copy of a relation, a view or a range of structs. The name must be new.
    /// A `remote_table` is not copied: queries read it where it is.
    template <detail::operand Rows>
    void add(std::string_view name, Rows&& rows) {
        if constexpr (detail::typed_operand<Rows>) {
            add_table(name, table(std::forward<Rows>(rows)));
        } else if constexpr (std::derived_from<std::remove_cvref_t<Rows>, remote_table>) {
            check_name_is_new(name);
            contents_.externals.emplace(name, rows.source_);
        } else {
            add_table(name, materialize(rows));
        }
    }

    /// Adds the table that `read_csv` makes of a file. The database's callback for warnings and its number of threads
    /// apply unless `options` sets them.
    void add_csv(std::string_view name, std::filesystem::path const& path, csv_options options = {}) {
        if (!options.on_warning) {
            options.on_warning = contents_.options.on_warning;
        }
        if (options.threads == 0) {
            options.threads = contents_.options.threads;
        }
        add_table(name, read_csv(path, options));
    }

    /// Adds a scalar function, whose parameters and result have SQL's types. It is given NULL only through a
    /// `std::optional`; otherwise a NULL argument makes the result NULL. One name may have several signatures.
    template <class Function>
    void add_function(std::string_view name, Function function) {
        detail::register_function(contents_.functions,
                                  detail::make_batch_function(name, std::function(std::move(function))));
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
    statement_result run(statement const& parsed, parameters const& given = {}) {
        using kind = detail::sql::statement_kind;
        detail::sql::statement const& written = parsed.parsed_->syntax;
        if (parsed.gives_rows()) {
            return {read(*parsed.parsed_, given)};
        }
        detail::statement_context context = context_for(*parsed.parsed_, given);
        auto const rows = [&] { return detail::row_changer(contents_, context, written); };
        auto const schema = [&] { return detail::schema_changer(contents_, context, parsed.parsed_); };
        switch (written.kind) {
        case kind::insert: return {std::nullopt, rows().insert()};
        case kind::update: return {std::nullopt, rows().update()};
        case kind::delete_: return {std::nullopt, rows().remove()};
        case kind::create_table: return {std::nullopt, schema().create_table()};
        case kind::create_view: schema().create_view(); break;
        case kind::create_index: schema().create_index(); break;
        case kind::drop_table: schema().drop_table(); break;
        case kind::drop_view: schema().drop_view(); break;
        default: schema().drop_index(); break;
        }
        return {};
    }

    /// Parses one statement, to be run many times. The result refers to this database.
    [[nodiscard]] prepared_statement prepare(std::string_view text);
    [[nodiscard]] prepared_statement prepare(statement parsed);

    /// Of the tables and the views, in order.
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (auto const& [name, stored] : contents_.tables) {
            all.push_back(name);
        }
        for (auto const& [name, stored] : contents_.views) {
            all.push_back(name);
        }
        for (auto const& [name, external] : contents_.externals) {
            all.push_back(name);
        }
        std::sort(all.begin(), all.end(), detail::ignoring_case{});
        return all;
    }

    /// Those of a table or a view.
    [[nodiscard]] std::vector<table_column> columns(std::string_view name) const {
        if (auto const external = contents_.externals.find(name); external != contents_.externals.end()) {
            return external->second->current({})->columns();
        }
        return query("SELECT * FROM " + detail::quoted_name(name) + " LIMIT 0").columns();
    }

    /// The statements that declare a table with its indexes, or a view. Comments say how a file was read.
    [[nodiscard]] std::string schema(std::string_view name) const {
        if (auto const view = contents_.views.find(name); view != contents_.views.end()) {
            return std::string(view->second.declaration->syntax.text) + ";\n";
        }
        std::vector<table_column> const heading = columns(name);
        if (auto const external = contents_.externals.find(name); external != contents_.externals.end()) {
            return "-- in " + external->second->label() + "\n" + detail::declaration_of(external->first, heading)
                   + ";\n";
        }
        detail::stored_table const& stored = contents_.tables.find(name)->second;
        std::string text;
        for (std::string const& line : stored.origin) {
            text.append("-- ").append(line).append("\n");
        }
        text += stored.declaration ? std::string(stored.declared().text) : detail::declaration_of(stored.name, heading);
        for (auto const& [index_name, index] : contents_.indexes) {
            text += index.table == stored.name ? ";\n" + std::string(index.declaration->syntax.text) : "";
        }
        return text + ";\n";
    }

private:
    friend struct detail::database_access;

    void check_name_is_new(std::string_view name) const {
        if (contents_.has(name)) {
            detail::fail(error_kind::name, "\"", name, "\" already exists");
        }
    }

    void add_table(std::string_view name, table const& added) {
        check_name_is_new(name);
        detail::table_data const& data = detail::data_of(added);
        contents_.tables.emplace(
            name, detail::stored_table{
                      .name = std::string(name), .columns = data.columns, .rows = data.rows, .origin = data.origin});
    }

    static void check_value_count(std::size_t wanted, parameters const& given) {
        if (given.positional.size() > wanted) {
            detail::fail(error_kind::name, "too many parameter values: ", std::to_string(given.positional.size()),
                         " were given for ", std::to_string(wanted), " question marks");
        }
    }

    [[nodiscard]] detail::statement_context context_for(detail::parsed_statement const& parsed,
                                                        parameters const& given) const {
        check_value_count(parsed.store.positional_parameters, given);
        return {contents_, given, detail::diagnostics(*parsed.source)};
    }

    [[nodiscard]] table read(detail::parsed_statement const& parsed, parameters const& given) const {
        detail::sql::statement_kind const kind = parsed.syntax.kind;
        if (kind != detail::sql::statement_kind::query && kind != detail::sql::statement_kind::explain) {
            detail::fail(error_kind::unsupported, "this statement gives no rows; run it with execute");
        }
        detail::statement_context context = context_for(parsed, given);
        detail::planned_query planned(context, parsed);
        if (kind == detail::sql::statement_kind::explain) {
            return parsed.syntax.analyzes ? planned.analyzed() : planned.explained();
        }
        return planned.result();
    }

    std::size_t run_all(std::string_view text, parameters const& given) {
        std::vector<statement> statements;
        std::size_t wanted = 0;
        script reader{std::string(text)};
        while (std::optional<statement> parsed = reader.next()) {
            wanted += parsed->parsed_->store.positional_parameters;
            statements.push_back(std::move(*parsed));
        }
        check_value_count(wanted, given);
        std::size_t changed = 0;
        auto next_value = given.positional.begin();
        for (statement const& parsed : statements) {
            parameters own{{}, given.named};
            while (own.positional.size() < parsed.parsed_->store.positional_parameters
                   && next_value != given.positional.end()) {
                own.positional.push_back(*next_value++);
            }
            changed += run(parsed, own).changed;
        }
        return changed;
    }

    detail::database_contents contents_;
};

struct detail::database_access {
    static database_contents& contents_of(database& owner) { return owner.contents_; }
    static database_contents const& contents_of(database const& owner) { return owner.contents_; }
    static constexpr auto check_value_count = database::check_value_count;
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
