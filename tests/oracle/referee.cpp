#include "oracle/referee.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>
#include <utility>

namespace relalg::test::oracle {
namespace {

constexpr std::size_t memory_limit = 200'000'000;

/// SQLite turns an overflow into a double, and whether a query meets one, or a limit, depends on its plan.
bool is_excused(sql_outcome const& outcome) {
    return std::ranges::any_of(std::array{"overflow", "memory", "more time"},
                               [&](char const* cause) { return outcome.error.find(cause) != std::string::npos; });
}

}  // namespace

referee::referee(schema const& tables, tally& counts)
    : ours_(memory_limit), in_chunks_(memory_limit), chunk_rows_(1 + tables.front().rows.size() / 5), counts_(counts) {
    std::string const script = script_of(tables);
    if (std::string const error = ours_.run(script).error + sqlite_.run(script).error; !error.empty()) {
        throw std::logic_error("the random tables were refused: " + error);
    }
    if (is_large()) {
        ours_.limit_time(std::chrono::milliseconds(500));  // Without the rules, a join may be a product.
    }
    in_chunks_.assign(ours_);
}

std::optional<finding> referee::examine(random_query const& query) {
    ++counts_["queries"];
    sql_outcome theirs = sqlite_.run(query.text.sqlite);
    if (theirs.error == sqlite_peer::too_slow) {
        ++counts_["skipped: too slow for SQLite"];
        return std::nullopt;
    }
    // SQLite refuses an outer column in ORDER BY, for one. Over large tables, it could not say that the query is slow.
    if (!theirs.error.empty() && is_large()) {
        ++counts_["skipped: refused by SQLite, and large"];
        return std::nullopt;
    }
    usual_ = ours_.run(query.text.ours);
    if (is_excused(usual_)) {
        ++counts_["skipped: an overflow or a limit"];
        return std::nullopt;
    }
    if (!usual_.error.empty()) {
        return finding{"an error where none can be", usual_, {}};
    }
    counts_["with rows"] += usual_.rows.empty() ? 0U : 1U;

    if (theirs.error.empty()) {
        if (std::optional<finding> found = compare("SQLite", std::move(theirs), query.is_ordered)) {
            found->other_text = query.text.sqlite;
            return found;
        }
    }
    if (!query.in_three_parts.empty()) {
        if (std::optional<finding> found = compare("three parts", ours_.run(query.in_three_parts), false)) {
            found->other_text = query.in_three_parts;
            return found;
        }
    }
    std::optional<finding> found = examine_rules(query);
    return found ? found : examine_threads(query);
}

std::optional<finding> referee::compare(std::string const& check, sql_outcome other, bool is_ordered) {
    if (is_excused(other)) {
        return std::nullopt;
    }
    ++counts_[check];
    if (other.error.empty()
        && (other.rows == usual_.rows || comparable(other.rows, is_ordered) == comparable(usual_.rows, is_ordered))) {
        return std::nullopt;
    }
    return finding{check, usual_, std::move(other)};
}

std::optional<finding> referee::examine_rules(random_query const& query) {
    for (auto& [rule, outcome] : ours_.run_without_rules(query.text.ours)) {
        if (std::optional<finding> found = compare("without " + rule, std::move(outcome), query.is_ordered)) {
            return found;
        }
    }
    return std::nullopt;
}

/// In small chunks, the engine takes the paths that it has for large inputs. Threads must not change even the order.
std::optional<finding> referee::examine_threads(random_query const& query) {
    sql_outcome alone = in_chunks_.in_chunks(chunk_rows_, 1).run(query.text.ours);
    if (std::optional<finding> found = compare("in small chunks", alone, query.is_ordered)) {
        return found;
    }
    usual_ = std::move(alone);
    if (is_excused(usual_)) {
        return std::nullopt;
    }
    return compare("two threads", in_chunks_.in_chunks(chunk_rows_, 2).run(query.text.ours), true);
}

}  // namespace relalg::test::oracle
