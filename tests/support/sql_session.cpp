#include "support/sql_session.hpp"

#include <relalg/database.hpp>

#include <utility>

namespace relalg::test {
namespace {

sql_outcome outcome_of(relalg::statement_result const& result) {
    sql_outcome outcome;
    outcome.changed = result.changed;
    if (!result.rows) {
        return outcome;
    }
    for (relalg::table_column const& column : result.rows->columns()) {
        outcome.columns.push_back(column.name);
    }
    outcome.rows.resize(result.rows->size());
    for (relalg::detail::column_view const& column : relalg::detail::data_of(*result.rows).rows->views()) {
        for (relalg::detail::row_id row = 0; row < outcome.rows.size(); ++row) {
            outcome.rows[row].push_back(relalg::detail::text_at_row(column, row).value_or("NULL"));
        }
    }
    return outcome;
}

}  // namespace

sql_session::sql_session(std::size_t memory_limit) : warnings_(std::make_shared<std::vector<std::string>>()) {
    auto const keep = [warnings = warnings_](std::string_view warning) { warnings->emplace_back(warning); };
    database_ =
        std::make_shared<relalg::database>(relalg::database_options{.on_warning = keep, .memory_limit = memory_limit});
}

sql_session& sql_session::in_chunks(std::size_t chunk_rows, std::size_t threads) {
    relalg::detail::database_contents& contents = relalg::detail::database_access::contents_of(*database_);
    contents.chunk_rows = chunk_rows;
    contents.options.threads = threads;
    return *this;
}

sql_outcome sql_session::run(std::string_view text) {
    sql_outcome outcome;
    try {
        relalg::script statements{std::string(text)};
        while (auto const statement = statements.next()) {
            outcome = outcome_of(database_->run(*statement));
        }
    } catch (relalg::error const& failure) {
        outcome = {};
        outcome.error = failure.what();
    }
    outcome.warnings = std::exchange(*warnings_, {});
    return outcome;
}

}  // namespace relalg::test
