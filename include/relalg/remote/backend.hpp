#pragma once

#include <relalg/dialects/grammar.hpp>
#include <relalg/dialects/target.hpp>
#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/remote/batch_builder.hpp>
#include <relalg/remote/limits.hpp>
#include <relalg/table/table.hpp>

#include <cstdint>
#include <memory>
#include <set>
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
    std::string schema;  ///< Empty where the database has none.
    std::string name;

    [[nodiscard]] std::string qualified() const { return schema.empty() ? name : schema + "." + name; }
};

struct column_facts : table_column {
    bool is_verbatim = false;  ///< A value that fits is stored just as generated SQL expects one of its type.
    bool is_enforced = false;  ///< The database holds no value that does not fit.
    bool is_indexed = false;
    bool may_have_collation = false;  ///< Which the dialect would not override.
    bool is_untyped = false;          ///< `type` is that of the values that it has now.
    bool is_generated = false;
    bool has_blobs = false;
    std::string declaration{};  ///< Its type in the database's words. While that and the flags stay, so does the rest.
    std::string conversion{};   ///< For a backend whose `conversion` depends on nothing else.
    std::string why_unordered{};  ///< As in `column_info`.

    /// Whether a statement that was written for this column is right for the column as it is `now`.
    [[nodiscard]] bool still_describes(column_facts const& now) const {
        return name == now.name && declaration == now.declaration && is_enforced == now.is_enforced
               && may_have_collation == now.may_have_collation;
    }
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

/// Whether other statements of a transaction may start while one is being read.
enum class company : std::uint8_t { alone, among_others };

/// Reads one state of a database. It leaves nothing behind in its session, which a pooler may lend to another program.
class transaction {
public:
    virtual ~transaction() = default;

    /// The limits of all that follows.
    virtual void work_within(task_limits const& limits) = 0;

    /// Untyped columns have no type yet.
    [[nodiscard]] virtual std::vector<column_facts> declared_columns(table_name const& of) = 0;

    /// The reader must not outlive the transaction.
    [[nodiscard]] virtual std::unique_ptr<row_reader> run(std::string const& statement, company kept) = 0;

    /// False once a failure has ended it.
    [[nodiscard]] virtual bool is_open() const = 0;

    std::set<void const*> checked_tables;  ///< Those whose headings are known to be as they were.
};

/// What differs from one kind of database to another. Threads may share one.
class backend {
public:
    backend(relalg::dialect spoken, connection_options chosen) : language(spoken), options(std::move(chosen)) {}
    virtual ~backend() = default;

    relalg::dialect const language;
    connection_options const options;

    /// Whether the database stores text as UTF-8. If not, text does not sort by code points, and a literal may have
    /// letters that the encoding lacks.
    [[nodiscard]] virtual bool has_utf8_text() const = 0;

    /// Never has a password.
    [[nodiscard]] virtual std::string const& label() const = 0;

    [[nodiscard]] virtual std::vector<table_name> tables(task_limits const& limits) = 0;
    [[nodiscard]] virtual std::vector<column_facts> columns(table_name const& of, task_limits const& limits) = 0;

    /// Whether a declared heading may give a column this type.
    [[nodiscard]] virtual bool can_read_as(column_facts const& column, data_type declared) const = 0;

    /// The form that makes a stored value one of the column's type, as `dialects::column_spelling` has it. It may add
    /// statements to `checks`, which will come before the query.
    [[nodiscard]] virtual std::string conversion(table_name const& table, column_use const& use,
                                                 std::vector<std::string>& checks) const = 0;

    /// False where a statement is past one of the database's own limits, so that smaller ones must do.
    [[nodiscard]] virtual bool accepts(std::string const& statement, task_limits const& limits) = 0;

    /// The transaction must not outlive the backend.
    [[nodiscard]] virtual std::unique_ptr<transaction> begin(task_limits const& limits) = 0;

    /// `create` and its counterpart for replacing each write in one transaction. A new table's `name` may start with a
    /// schema and a dot.
    virtual void create(std::string_view name, table const& rows, task_limits const& limits) = 0;

    /// Keeps the table, with its keys, triggers and grants. Throws where that would change a value or lose one.
    virtual void replace_rows(table_name const& of, table const& rows, task_limits const& limits) = 0;
};

inline std::string quoted(table_name const& table, dialect language) {
    return (table.schema.empty() ? "" : dialects::quoted_name(table.schema, language) + ".")
           + dialects::quoted_name(table.name, language);
}

/// Every external table is one of these.
class hosted_table : public external_table {
public:
    hosted_table(std::shared_ptr<backend> in, table_name called) : host(std::move(in)), name(std::move(called)) {}

    std::shared_ptr<backend> const host;
    table_name const name;

    /// The facts of each of the table's `columns`.
    [[nodiscard]] virtual std::vector<column_facts> const& facts() const = 0;
};

inline hosted_table const& table_of(node const& scan, run_context const& context) {
    return static_cast<hosted_table const&>(*context.externals.at(scan.table));
}

}  // namespace detail::remote
}  // namespace relalg
