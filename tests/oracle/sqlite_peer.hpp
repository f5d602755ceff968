#pragma once

#include "support/sql_session.hpp"

#include <memory>
#include <string>
#include <vector>

struct sqlite3;

namespace relalg::test::oracle {

/// SQLite in memory, set to mean what relalg means.
class sqlite_peer {
public:
    sqlite_peer();

    /// A statement that needs millions of steps fails with the error `too_slow`.
    sql_outcome run(std::string const& text);

    static constexpr std::string_view too_slow = "interrupted";

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// One spelling of each value: SQLite has no booleans, may give 2 for 2.0, and prints −0 as 0.
/// Rows that have no order are sorted.
std::vector<text_row> comparable(std::vector<text_row> rows, bool is_ordered);

}  // namespace relalg::test::oracle
