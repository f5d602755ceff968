#include "oracle/sqlite_peer.hpp"

#include <relalg/value/format.hpp>

#include <sqlite3.h>

#include <algorithm>
#include <stdexcept>

namespace relalg::test::oracle {
namespace {

std::string cell_of(sqlite3_stmt* row, int position) {
    switch (sqlite3_column_type(row, position)) {
    case SQLITE_NULL: return "NULL";
    case SQLITE_FLOAT: return detail::to_text(sqlite3_column_double(row, position));
    default: return reinterpret_cast<char const*>(sqlite3_column_text(row, position));
    }
}

int is_out_of_steps(void* thousands) {
    return ++*static_cast<int*>(thousands) > 2000 ? 1 : 0;
}

}  // namespace

sqlite_peer::sqlite_peer() : connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    int const status = sqlite3_open(":memory:", &opened);
    connection_.reset(opened);
    if (status != SQLITE_OK) {
        throw std::runtime_error(sqlite3_errstr(status));
    }
    // Some of SQLite's optimizations have given wrong rows for RIGHT and FULL joins.
    sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, opened, ~0U);
    run("PRAGMA case_sensitive_like = ON");
}

sql_outcome sqlite_peer::run(std::string const& text) {
    int thousands_of_steps = 0;
    sqlite3_progress_handler(connection_.get(), 1000, is_out_of_steps, &thousands_of_steps);
    sql_outcome outcome;
    for (char const* rest = text.c_str(); *rest != '\0' && outcome.error.empty();) {
        sqlite3_stmt* statement = nullptr;
        int const status = sqlite3_prepare_v2(connection_.get(), rest, -1, &statement, &rest);
        while (statement != nullptr && sqlite3_step(statement) == SQLITE_ROW) {
            text_row& row = outcome.rows.emplace_back();
            for (int i = 0; i < sqlite3_column_count(statement); ++i) {
                row.push_back(cell_of(statement, i));
            }
        }
        if (status != SQLITE_OK || sqlite3_finalize(statement) != SQLITE_OK) {
            outcome.error = sqlite3_errmsg(connection_.get());
        }
    }
    sqlite3_progress_handler(connection_.get(), 0, nullptr, nullptr);
    return outcome;
}

std::vector<text_row> comparable(std::vector<text_row> rows, bool is_ordered) {
    for (text_row& row : rows) {
        for (std::string& cell : row) {
            if (cell == "true" || cell == "false" || cell == "-0.0") {
                cell = cell == "true" ? "1" : "0";
            } else if (cell.ends_with(".0")) {
                cell.resize(cell.size() - 2);
            }
        }
    }
    if (!is_ordered) {
        std::ranges::sort(rows);
    }
    return rows;
}

}  // namespace relalg::test::oracle
