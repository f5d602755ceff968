#pragma once

#include <relalg/engine/runtime/external_table.hpp>
#include <relalg/remote/limits.hpp>
#include <relalg/remote/postgresql/address.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/parse.hpp>

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace relalg::detail::remote::postgresql {

struct closer {
    void operator()(PGconn* handle) const { PQfinish(handle); }
    void operator()(PGresult* handle) const { PQclear(handle); }
};

using result = std::unique_ptr<PGresult, closer>;

inline std::string_view text_at(result const& rows, int row, int column) {
    return {PQgetvalue(rows.get(), row, column), static_cast<std::size_t>(PQgetlength(rows.get(), row, column))};
}

/// By the SQLSTATE of an error.
inline error_kind kind_of(std::string_view state) {
    if (state == "22012") {
        return error_kind::division_by_zero;
    }
    if (state == "22003" || state == "22008") {
        return error_kind::overflow;
    }
    if (state.starts_with("22")) {
        return error_kind::value;
    }
    if (state.starts_with("23")) {
        return error_kind::constraint;
    }
    if (state == "21000") {
        return error_kind::cardinality;
    }
    return state == "42P07" || state == "42701" ? error_kind::name : error_kind::database;
}

/// Whether the server failed at a value, passed one of its own limits, or lacks a feature or a collation.
inline bool is_about_computing(std::string_view state) {
    return state.starts_with("21") || state.starts_with("22") || state.starts_with("54") || state == "0A000"
           || state == "42P21" || state == "42P22";
}

/// A session on the server, which one task uses at a time. It waits only in `wait_for`, where the limits are watched.
/// Closing it stops its statement and rolls back what was not committed.
class link {
public:
    link(address const& at, task_limits limits) : limits_(std::move(limits)), handle_(at.start_connecting()) {
        connect();
        PQsetnonblocking(handle_.get(), 1);
    }

    /// `mode` is as in BEGIN. Every setting ends with the transaction, and none changes what a view returns.
    void begin(std::string_view mode) {
        auto const lock_timeout = std::clamp<std::int64_t>(limits_.lock_timeout.count(), 1, INT32_MAX);
        // The last statement makes a server notice a closed session in mid-statement. A server too old for that setting
        // finds out when it next writes.
        execute("BEGIN " + std::string(mode) + "; SET LOCAL lock_timeout = " + std::to_string(lock_timeout)
                + "; SET LOCAL cursor_tuple_fraction = 1; SELECT set_config('client_connection_check_interval', '200', "
                  "true)"
                  " WHERE current_setting('server_version_num')::int >= 140000 AND version() LIKE '%linux%'");
    }

    /// Where this does not succeed in a moment, the link is not reusable, and closing it does the same.
    void roll_back() noexcept {
        if (auto const status = PQtransactionStatus(handle_.get());
            status == PQTRANS_INTRANS || status == PQTRANS_INERROR) {
            try {
                limits_ = task_limits({.time_limit = std::chrono::seconds(1)});
                execute("ROLLBACK");
            } catch (std::exception const&) {
                // The session is lost, which the next task finds.
            }
        }
    }

    [[nodiscard]] bool is_in_sound_transaction() const {
        PGTransactionStatusType const status = PQtransactionStatus(handle_.get());
        return status == PQTRANS_INTRANS || status == PQTRANS_ACTIVE;
    }

    [[nodiscard]] bool has_utf8_text() const {
        char const* const encoding = PQparameterStatus(handle_.get(), "server_encoding");
        return encoding != nullptr && encoding == std::string_view("UTF8");
    }

    [[nodiscard]] std::string label() const { return "postgresql:" + std::string(PQdb(handle_.get())); }

    void work_within(task_limits const& limits) { limits_ = limits; }

    /// A server has nothing to say to an idle session, unless it is ending it.
    [[nodiscard]] bool is_reusable() const {
        pollfd socket{PQsocket(handle_.get()), POLLIN, 0};
        return PQtransactionStatus(handle_.get()) == PQTRANS_IDLE && poll(&socket, 1, 0) == 0;
    }

    /// Gives the last result.
    result execute(std::string const& statements) {
        send(statements);
        return finish();
    }

    void send(std::string const& statements) {
        check(PQsendQuery(handle_.get(), statements.c_str()));
        flush();
    }

    /// The values will come in binary, which no setting affects.
    void send_for_values(std::string const& query) {
        finish();  // A recursion may have left its last round's rows unread.
        constexpr int binary = 1;
        check(PQsendQueryParams(handle_.get(), query.c_str(), 0, nullptr, nullptr, nullptr, nullptr, binary));
    }

    /// Single-row mode: each result of the statement just sent has one row, and the last has none.
    void take_rows_singly() { check(PQsetSingleRowMode(handle_.get())); }

    /// Null after the last. Throws where it is an error.
    result next() {
        result got = receive();
        if (got && PQresultStatus(got.get()) == PGRES_FATAL_ERROR) {
            fail_as_told(got);
        }
        return got;
    }

    /// Gives the last of the results that are still to come.
    result finish() {
        result last;
        while (result got = next()) {
            last = std::move(got);
        }
        return last;
    }

    /// For a COPY FROM STDIN.
    void put(std::string_view lines) {
        check(PQputCopyData(handle_.get(), lines.data(), static_cast<int>(lines.size())));
        flush();
    }

    void end_copy() {
        check(PQputCopyEnd(handle_.get(), nullptr));
        flush();
        finish();
    }

private:
    using clock = std::chrono::steady_clock;

    void connect() {
        PQsetNoticeProcessor(
            handle_.get(), [](void* /*unused*/, char const* /*notice*/) {}, nullptr);
        std::optional<clock::time_point> const deadline = connect_deadline();
        for (auto state = PGRES_POLLING_WRITING; state != PGRES_POLLING_OK;) {
            if (state == PGRES_POLLING_FAILED || PQstatus(handle_.get()) == CONNECTION_BAD) {
                fail(error_kind::database, "cannot connect to PostgreSQL: ", complaint());
            }
            if (deadline && clock::now() > *deadline) {
                fail(error_kind::database, "cannot connect to PostgreSQL: no answer within connect_timeout");
            }
            if (wait_for(state == PGRES_POLLING_READING ? POLLIN : POLLOUT)) {
                state = PQconnectPoll(handle_.get());
            }
        }
    }

    /// libpq leaves `connect_timeout` to a caller that does its own waiting.
    [[nodiscard]] std::optional<clock::time_point> connect_deadline() const {
        std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> const all(PQconninfo(handle_.get()),
                                                                                 PQconninfoFree);
        for (PQconninfoOption const* each = all.get(); each != nullptr && each->keyword != nullptr; ++each) {
            if (each->keyword == std::string_view("connect_timeout") && each->val != nullptr) {
                std::int64_t const seconds = std::min<std::int64_t>(parse_integer(each->val).value_or(0), INT32_MAX);
                return seconds > 0 ? std::optional(clock::now() + std::chrono::seconds(seconds)) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    /// False where the socket was not ready within a moment.
    [[nodiscard]] bool wait_for(short events) const {
        limits_.check();
        pollfd socket{PQsocket(handle_.get()), events, 0};
        return poll(&socket, 1, static_cast<int>(check_interval.count())) > 0;
    }

    void flush() {
        for (int pending = PQflush(handle_.get()); pending != 0; pending = PQflush(handle_.get())) {
            check(pending);
            if (wait_for(POLLIN | POLLOUT)) {
                check(PQconsumeInput(handle_.get()));
            }
        }
    }

    result receive() {
        if (PQisBusy(handle_.get()) != 0) {
            flush();
        }
        while (PQisBusy(handle_.get()) != 0) {
            if (wait_for(POLLIN)) {
                check(PQconsumeInput(handle_.get()));
            }
        }
        return result(PQgetResult(handle_.get()));
    }

    /// The first line of what libpq last said.
    [[nodiscard]] std::string complaint() const {
        std::string_view const all = PQerrorMessage(handle_.get());
        return std::string(all.substr(0, all.find('\n')));
    }

    void check(int status) const {
        if (status <= 0) {
            fail_on_loss(complaint());
        }
    }

    [[noreturn]] void fail_on_loss(std::string const& cause) const {
        fail(error_kind::database, "the connection to ", label(), " was lost: ", cause);
    }

    [[noreturn]] void fail_as_told(result const& failure) {
        auto const field = [&](int code) {
            char const* const text = PQresultErrorField(failure.get(), code);
            return std::string(text != nullptr ? text : "");
        };
        std::string const state = field(PG_DIAG_SQLSTATE);
        if (field(PG_DIAG_SEVERITY_NONLOCALIZED) != "ERROR") {
            fail_on_loss(state.empty() ? complaint() : field(PG_DIAG_MESSAGE_PRIMARY));
        }
        if (state == "55P03") {
            fail(error_kind::database, "a table of ", label(), " is locked by another session");
        }
        std::string const message = label() + ": " + field(PG_DIAG_MESSAGE_PRIMARY);
        while (receive()) {
            // The session is of use again once the server has said that it is ready.
        }
        if (is_about_computing(state)) {
            throw delegation_failure(kind_of(state), message);
        }
        fail(kind_of(state), message);
    }

    task_limits limits_;
    std::unique_ptr<PGconn, closer> handle_;
};

}  // namespace relalg::detail::remote::postgresql
