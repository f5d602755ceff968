#include "support/sql_session.hpp"

#include "support/rule_switch.hpp"

#include <relalg/database.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/planner.hpp>
#include <relalg/notations.hpp>
#include <relalg/to_sql.hpp>

#include <sstream>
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
        outcome.types.push_back(column.type);
    }
    outcome.rows.resize(result.rows->size());
    for (relalg::detail::column_view const& column : relalg::detail::data_of(*result.rows).rows->views()) {
        for (relalg::detail::row_id row = 0; row < outcome.rows.size(); ++row) {
            outcome.rows[row].push_back(relalg::detail::text_at_row(column, row).value_or("NULL"));
        }
    }
    return outcome;
}

sql_outcome outcome_of(relalg::error const& failure) {
    sql_outcome outcome;
    outcome.error = failure.what();
    return outcome;
}

sql_outcome run_under(detail::rule_watcher& watcher, database const& tables, statement const& query) {
    parameters const none;
    detail::parsed_statement const& parsed = detail::parsed_form(query);
    detail::statement_context caller{detail::database_access::contents_of(tables), none,
                                     detail::diagnostics(*parsed.source)};
    try {
        detail::planned_query planned(caller, parsed);
        detail::optimize(planned.plan(), planned.context(), &watcher);
        detail::row_store rows = detail::execute(planned.plan(), planned.context());
        return outcome_of(statement_result{detail::make_table(planned.result_names(), std::move(rows))});
    } catch (relalg::error const& failure) {
        return outcome_of(failure);
    }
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

void sql_session::limit_time(std::chrono::milliseconds most) {
    database_->options().time_limit = most;
}

sql_outcome sql_session::run(std::string_view text) {
    sql_outcome outcome;
    try {
        relalg::script statements{std::string(text)};
        while (auto const statement = statements.next()) {
            outcome = outcome_of(database_->run(*statement));
        }
    } catch (relalg::error const& failure) {
        outcome = outcome_of(failure);
    }
    outcome.warnings = std::exchange(*warnings_, {});
    return outcome;
}

std::map<std::string, sql_outcome> sql_session::run_without_rules(std::string const& query) const {
    statement const parsed = detail::parse_one(query);
    rule_log changes;
    run_under(changes, *database_, parsed);
    rule_switch all_off({});
    std::map<std::string, sql_outcome> outcomes{{"any rule", run_under(all_off, *database_, parsed)}};
    for (std::string const& name : changes.names) {
        rule_switch off(name);
        outcomes[name] = run_under(off, *database_, parsed);
    }
    return outcomes;
}

void sql_session::assign(sql_session const& other) {
    *database_ = *other.database_;
}

void sql_session::add(std::string_view name, std::vector<std::string> const& words) {
    relalg::bag<relalg::attr<"word", std::string>> rows;
    for (std::string const& word : words) {
        rows.insert({word});
    }
    database_->add(name, rows);
}

void sql_session::add_csv(std::string_view name, std::string const& path) {
    database_->add_csv(name, path);
}

void sql_session::add_function(std::string_view name, std::int64_t (*function)(std::int64_t)) {
    database_->add_function(name, function);
}

std::string sql_session::contents() const {
    relalg::detail::database_contents const& all = relalg::detail::database_access::contents_of(*database_);
    std::ostringstream out;
    for (auto const& [name, stored] : all.tables) {
        relalg::detail::row_store const live = stored.data->live_rows();
        out << name << ": " << live.size() << " rows, " << stored.data->indexes.size() << " indexes, "
            << stored.keys.size() << " keys\n";
        for (std::size_t i = 0; i < stored.columns.size(); ++i) {
            relalg::detail::stored_column const& column = live[i];
            out << stored.columns[i].name << " up to " << stored.rows()[i].summary().highest << ':';
            for (relalg::detail::row_id row = 0; row < column.size(); ++row) {
                out << ' ' << relalg::detail::text_at_row(column.view(), row).value_or("NULL");
            }
            out << '\n';
        }
    }
    for (auto const& [name, view] : all.views) {
        out << view.declaration->syntax.text << '\n';
    }
    for (auto const& [name, index] : all.indexes) {
        out << index.declaration->syntax.text << '\n';
    }
    out << all.functions.size() << " functions\n";
    return out.str();
}

sql_outcome sql_session::run_algebra(std::string const& text) {
    try {
        return outcome_of(database_->run(relalg::parse(text, language::relax)));
    } catch (relalg::error const& failure) {
        return outcome_of(failure);
    }
}

std::string sql_session::to_sql(std::string const& query, bool is_algebra, dialect other) const {
    return relalg::to_sql(*database_, relalg::parse(query, is_algebra ? language::relax : language::sql), other);
}

}  // namespace relalg::test
