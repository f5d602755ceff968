#pragma once

#include "oracle/query_writer.hpp"
#include "oracle/sqlite_peer.hpp"
#include "support/sql_session.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace relalg::test::oracle {

/// Two ways to answer one query that gave different answers.
struct finding {
    std::string check;  ///< How the second way differs from relalg's usual one.
    sql_outcome usual;
    sql_outcome other;
    std::string other_text{};  ///< Where the second way ran another query.
};

/// How often each check was made, and each reason for making none.
using tally = std::map<std::string, std::size_t>;

/// Answers queries over one set of tables in every way that must agree.
class referee {
public:
    referee(schema const& tables, tally& counts);

    std::optional<finding> examine(random_query const& query);

private:
    [[nodiscard]] bool is_large() const { return chunk_rows_ > 2; }

    std::optional<finding> compare(std::string const& check, sql_outcome other, bool is_ordered);
    std::optional<finding> examine_rules(random_query const& query);
    std::optional<finding> examine_threads(random_query const& query);

    sql_session ours_;
    sql_session in_chunks_;
    sqlite_peer sqlite_;
    std::size_t chunk_rows_;
    tally& counts_;
    sql_outcome usual_;
};

}  // namespace relalg::test::oracle
