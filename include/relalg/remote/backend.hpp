#pragma once

#include <relalg/engine/external_table.hpp>
#include <relalg/remote/batch_builder.hpp>
#include <relalg/remote/limits.hpp>
#include <relalg/remote/sql/grammar.hpp>
#include <relalg/remote/sql/target.hpp>
#include <relalg/table/table.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace relalg {

/// What saving does where the name is taken.
enum class if_exists : std::uint8_t { fail, replace };

namespace detail::remote {

/// A table or a view.
struct table_name {
    std::string shown;   ///< What users call it.
    std::string schema;  ///< Empty where the name alone finds it.
    std::string name;
};

struct column_facts : table_column {
    bool is_verbatim = false;  ///< A value that fits is stored just as generated SQL expects one of its type.
    bool is_enforced = false;  ///< The database holds no value that does not fit.
    bool is_indexed = false;
    bool may_have_collation = false;  ///< Which the dialect would not override.
    bool is_untyped = false;          ///< `type` is a guess.
};

/// What a statement does with a column of a table.
struct column_use {
    column_facts const* column = nullptr;
    bool is_joined = false;    ///< A join's condition reads it.
    bool is_searched = false;  ///< A restriction or a sort reads it.
    bool is_returned = false;  ///< Each value that the statement reads of it is in the result, as it is.
};

/// A statement that is running. Destroying it stops it.
class row_reader {
public:
    virtual ~row_reader() = default;

    /// Adds the next row. False only once the database has said that the result is whole.
    virtual bool read(batch_builder& into) = 0;
};

/// What differs from one kind of database to another. Threads may share one.
class backend {
public:
    backend(relalg::dialect spoken, connection_options chosen) : language(spoken), options(std::move(chosen)) {}
    virtual ~backend() = default;

    relalg::dialect const language;
    connection_options const options;

    /// Never has a password.
    [[nodiscard]] virtual std::string const& label() const = 0;

    [[nodiscard]] virtual std::vector<table_name> tables(task_limits const& limits) = 0;
    [[nodiscard]] virtual std::vector<column_facts> columns(table_name const& of, task_limits const& limits) = 0;

    /// Whether a declared heading may give a column this type.
    [[nodiscard]] virtual bool can_read_as(column_facts const& column, data_type declared) const = 0;

    /// The form that makes a stored value one of the column's type, as `emit::column_spelling` has it. It may add
    /// statements to `checks`, which will come before the query.
    [[nodiscard]] virtual std::string conversion(table_name const& table, column_use const& use,
                                                 std::vector<std::string>& checks) const = 0;

    /// False where a statement is past one of the database's own limits, so that smaller ones must do.
    [[nodiscard]] virtual bool accepts(std::string const& statement, task_limits const& limits) = 0;

    /// The reader must not outlive the backend.
    [[nodiscard]] virtual std::unique_ptr<row_reader> run(std::string const& statement, task_limits const& limits) = 0;

    /// In one transaction.
    virtual void save(std::string_view name, table const& rows, if_exists taken, task_limits const& limits) = 0;

protected:
    [[nodiscard]] std::string quoted(std::string_view name) const { return emit::quoted_name(name, language); }

    [[nodiscard]] std::string quoted(table_name const& table) const {
        return (table.schema.empty() ? "" : quoted(table.schema) + ".") + quoted(table.name);
    }

    /// `spell` gives the database's name for a type.
    [[nodiscard]] std::string creation_of(std::string_view name, table const& rows,
                                          std::string_view (*spell)(data_type)) const {
        std::string definitions;
        for (table_column const& column : rows.columns()) {
            emit::append_item(definitions, ", ", emit::joined(quoted(column.name), " ", spell(column.type)));
        }
        return "CREATE TABLE " + quoted(name) + " (" + definitions + ")";
    }
};

/// Every external table is one of these.
class hosted_table : public external_table {
public:
    hosted_table(std::shared_ptr<backend> in, table_name called) : host(std::move(in)), name(std::move(called)) {}

    std::shared_ptr<backend> const host;
    table_name const name;

    /// One for each of its `columns`.
    [[nodiscard]] virtual std::vector<column_facts> const& facts() const = 0;
};

inline hosted_table const& table_of(node const& scan, environment const& world) {
    return static_cast<hosted_table const&>(*world.externals.at(scan.index));
}

}  // namespace detail::remote
}  // namespace relalg
