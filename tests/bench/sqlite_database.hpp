#pragma once

// SQLite in memory, as a peer.

#include "contest.hpp"

#include <sqlite3.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

namespace bench {

class sqlite_database {
public:
    sqlite_database() {
        sqlite3* opened = nullptr;
        int const status = sqlite3_open(":memory:", &opened);
        connection_.reset(opened);
        check(status);
    }

    void execute(std::string const& script) const {
        check(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
    }

    /// A function that takes the statement's parameters, runs it, and gives its rows.
    [[nodiscard]] auto prepare(std::string const& text) const {
        sqlite3_stmt* made = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), text.c_str(), -1, &made, nullptr));
        return [this, prepared = std::shared_ptr<sqlite3_stmt>(made, sqlite3_finalize)](auto... values) {
            [[maybe_unused]] int number = 0;
            (check(bind(prepared.get(), ++number, values)), ...);
            return rows_of(prepared.get());
        };
    }

    [[nodiscard]] std::int64_t changed() const { return sqlite3_changes(connection_.get()); }

private:
    static int bind(sqlite3_stmt* to, int number, std::int64_t value) { return sqlite3_bind_int64(to, number, value); }
    static int bind(sqlite3_stmt* to, int number, double value) { return sqlite3_bind_double(to, number, value); }

    static cell cell_at(sqlite3_stmt* statement, int column) {
        switch (sqlite3_column_type(statement, column)) {
        case SQLITE_INTEGER: return std::int64_t{sqlite3_column_int64(statement, column)};
        case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
        default: return reinterpret_cast<char const*>(sqlite3_column_text(statement, column));
        }
    }

    cell_rows rows_of(sqlite3_stmt* statement) const {
        cell_rows rows;
        while (sqlite3_step(statement) == SQLITE_ROW) {
            auto& cells = rows.emplace_back();
            for (int column = 0; column < sqlite3_column_count(statement); ++column) {
                cells.push_back(cell_at(statement, column));
            }
        }
        check(sqlite3_reset(statement));
        return rows;
    }

    void check(int status) const {
        if (status != SQLITE_OK) {
            throw std::runtime_error(sqlite3_errmsg(connection_.get()));
        }
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close};
};

}  // namespace bench
