#pragma once

#include <relalg/io/files.hpp>
#include <relalg/remote/limits.hpp>
#include <relalg/remote/sqlite/functions.hpp>
#include <relalg/remote/sqlite/values.hpp>

#include <sqlite3.h>

#include <chrono>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace relalg::detail::remote::sqlite {

struct address {
    std::filesystem::path file;  ///< Absolute, so that SQLite takes it for neither a URI nor `:memory:`.
    std::string label;
};

struct closer {
    void operator()(sqlite3* handle) const { sqlite3_close(handle); }
    void operator()(sqlite3_stmt* handle) const { sqlite3_finalize(handle); }
};

using prepared = std::unique_ptr<sqlite3_stmt, closer>;

enum class access : std::uint8_t { read, write };

/// An open file, which one task uses at a time. Closing it rolls back what was not committed.
class link {
public:
    link(address const& at, task_limits limits, access wanted = access::read)
        : label_(at.label), limits_(std::move(limits)) {
        bool const may_write = wanted == access::write || !has_write_ahead_log(at.file);
        int const mode = may_write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
        sqlite3* opened = nullptr;
        int const status = sqlite3_open_v2(at.file.c_str(), &opened, mode | SQLITE_OPEN_NOMUTEX, nullptr);
        handle_.reset(opened);
        if (status == SQLITE_CANTOPEN) {
            fail_on_file("open", label_, {sqlite3_system_errno(opened), std::generic_category()});
        }
        check(status);
        constexpr int instructions_between_checks = 20000;
        sqlite3_progress_handler(opened, instructions_between_checks, must_stop, this);
        sqlite3_busy_handler(opened, waits_for_lock, this);
        if (wanted == access::read) {
            execute("PRAGMA query_only = ON");
        }
        for (added_function& function : functions_) {
            bool const is_aggregate = function.finish != nullptr;
            check(sqlite3_create_function(opened, function.name.c_str(), function.arity,
                                          SQLITE_UTF8 | SQLITE_DETERMINISTIC, &function, is_aggregate ? nullptr : call,
                                          is_aggregate ? call : nullptr, is_aggregate ? finish : nullptr));
        }
    }

    link(link const&) = delete;
    link& operator=(link const&) = delete;

    void work_within(task_limits const& limits) {
        limits_ = limits;
        interruption_ = nullptr;
    }

    [[nodiscard]] bool is_reusable() const { return sqlite3_get_autocommit(handle_.get()) != 0; }

    /// Takes the first statement off `script`. Null where SQLite refuses it; `fail_as_told` then says why.
    prepared try_prepare(std::string_view& script) {
        sqlite3_stmt* made = nullptr;
        char const* rest = nullptr;
        int const status =
            sqlite3_prepare_v2(handle_.get(), script.data(), static_cast<int>(script.size()), &made, &rest);
        if (status != SQLITE_ERROR && status != SQLITE_TOOBIG) {
            check(status);
            script = without_spaces_around(script.substr(static_cast<std::size_t>(rest - script.data())));
        }
        return prepared(made);
    }

    prepared prepare_first(std::string_view& script) {
        prepared made = try_prepare(script);
        if (!made) {
            fail_as_told();
        }
        return made;
    }

    prepared prepare(std::string_view statement) { return prepare_first(statement); }

    /// Whether there is a row.
    bool step(prepared const& statement) {
        int const status = sqlite3_step(statement.get());
        if (status != SQLITE_ROW && status != SQLITE_DONE) {
            fail_as_told();
        }
        return status == SQLITE_ROW;
    }

    void execute(std::string_view statement) { step(prepare(statement)); }

    /// As text. Empty where there is no row.
    std::vector<std::string> first_row(std::string_view query) {
        prepared const row = prepare(query);
        std::vector<std::string> values(step(row) ? static_cast<std::size_t>(sqlite3_column_count(row.get())) : 0);
        for (int column = 0; std::string & value : values) {
            value = text_of(sqlite3_column_value(row.get(), column++));
        }
        return values;
    }

    /// As `first_row`, for a query that is slow and so is not run again until the file changes.
    std::vector<std::string> const& remembered_row(std::string const& query) {
        if (auto const now = first_row("PRAGMA data_version"); std::exchange(version_, now) != now) {
            remembered_.clear();
        }
        auto const known = remembered_.find(query);
        return (known != remembered_.end() ? known : remembered_.emplace(query, first_row(query)).first)->second;
    }

    /// False for a column of a view, of which SQLite does not say.
    [[nodiscard]] bool compares_bytes(std::string const& table, std::string const& column) const {
        char const* collation = nullptr;
        int const status = sqlite3_table_column_metadata(handle_.get(), nullptr, table.c_str(), column.c_str(), nullptr,
                                                         &collation, nullptr, nullptr, nullptr);
        return status == SQLITE_OK && equal_ignoring_case(collation, "BINARY");
    }

    /// Lets go of the file, so that others can write.
    void end_transaction() noexcept { sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

    void check(int status) {
        if (status != SQLITE_OK) {
            fail_as_told();
        }
    }

private:
    struct added_function : sql_function {
        link* owner;
    };

    std::vector<added_function> functions_to_add() {
        std::vector<added_function> all;
        for (sql_function& function : sql_functions()) {
            all.push_back({std::move(function), this});
        }
        return all;
    }

    /// A handle that only reads must still be able to write: to roll back what a killed writer left, and to remove the
    /// two files that reading in WAL mode makes. But where a log is there already, it would fold that into the
    /// database.
    static bool has_write_ahead_log(std::filesystem::path const& file) {
        std::error_code unknown;
        return std::filesystem::exists(std::filesystem::canonical(file, unknown).string() + "-wal", unknown);
    }

    static error_kind kind_of_raised(std::string_view message) {
        if (message == "integer overflow") {
            return error_kind::overflow;
        }
        if (message == "division by zero") {
            return error_kind::division_by_zero;
        }
        return message.find("more than one") != std::string_view::npos ? error_kind::cardinality : error_kind::value;
    }

    [[noreturn]] void fail_as_told() {
        if (interruption_) {
            std::rethrow_exception(std::exchange(interruption_, nullptr));
        }
        std::string_view const message = sqlite3_errmsg(handle_.get());
        switch (sqlite3_errcode(handle_.get())) {
        case SQLITE_BUSY: fail(error_kind::database, label_, " is locked by another reader or writer");
        case SQLITE_NOTADB:
        case SQLITE_CORRUPT:
        case SQLITE_IOERR: fail(error_kind::file, label_, ": ", message);
        default: break;
        }
        // Generated SQL raises an error by giving its message as a JSON path, which SQLite quotes.
        std::string_view raised = message;
        if (take_prefix(raised, "JSON path error near '") || take_prefix(raised, "bad JSON path: '")) {
            take_suffix(raised, "'");
        }
        if (raised.size() != message.size() || raised == "integer overflow") {
            throw delegation_failure(kind_of_raised(raised), std::string(raised));
        }
        if (sqlite3_errcode(handle_.get()) == SQLITE_TOOBIG || message.ends_with("too complex")) {
            throw delegation_failure(error_kind::limit, label_ + ": " + std::string(message));
        }
        if (sqlite3_errcode(handle_.get()) == SQLITE_CONSTRAINT) {
            fail(error_kind::constraint, label_, ": ", message);
        }
        fail(message.ends_with("already exists") ? error_kind::name : error_kind::database, label_, ": ", message);
    }

    /// An exception cannot pass through SQLite, so it waits until that returns.
    template <std::invocable Work>
    bool succeeds(Work const& work) noexcept {
        try {
            work();
            return true;
        } catch (...) {
            // SQLite finishes the aggregates of a statement that has failed, and they may fail too.
            interruption_ = interruption_ ? interruption_ : std::current_exception();
            return false;
        }
    }

    static int must_stop(void* self) {
        link& on = *static_cast<link*>(self);
        return on.succeeds([&] { on.limits_.check(); }) ? 0 : 1;
    }

    static int waits_for_lock(void* self, int tries) {
        if (tries * check_interval >= static_cast<link*>(self)->limits_.lock_timeout || must_stop(self) != 0) {
            return 0;
        }
        std::this_thread::sleep_for(check_interval);
        return 1;
    }

    static void call(sqlite3_context* result, int count, sqlite3_value** arguments) {
        invoke(&sql_function::run, result, {arguments, static_cast<std::size_t>(count)});
    }

    static void finish(sqlite3_context* result) { invoke(&sql_function::finish, result, {}); }

    static void invoke(decltype(&sql_function::run) part, sqlite3_context* result,
                       std::span<sqlite3_value*> arguments) {
        auto const& function = *static_cast<added_function const*>(sqlite3_user_data(result));
        link& on = *function.owner;
        if (!on.succeeds([&] { (function.*part)({function.row, arguments, {result}, on.scratch_}); })) {
            sqlite3_result_error_code(result, SQLITE_ERROR);
        }
    }

    std::string label_;
    task_limits limits_;
    std::exception_ptr interruption_;
    std::vector<std::string> version_;
    std::map<std::string, std::vector<std::string>> remembered_;
    std::vector<added_function> functions_ = functions_to_add();
    arena scratch_;
    std::unique_ptr<sqlite3, closer> handle_;
};

/// Sets a parameter of a statement.
struct parameter {
    link& on;
    prepared const& statement;
    int number;

    void null() const { on.check(sqlite3_bind_null(statement.get(), number)); }
    void integer(std::int64_t value) const { on.check(sqlite3_bind_int64(statement.get(), number, value)); }
    void real(double value) const { on.check(sqlite3_bind_double(statement.get(), number, value)); }

    void text(std::string_view value) const {
        on.check(
            sqlite3_bind_text64(statement.get(), number, value.data(), value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
    }
};

}  // namespace relalg::detail::remote::sqlite
