#include "sessions/session.hpp"

#include "io/interrupt.hpp"
#include "io/progress.hpp"
#include "sessions/live_sources.hpp"
#include "sessions/run_each.hpp"
#include "sessions/show.hpp"

#include <relalg/csv/inference/read_table.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/database.hpp>
#include <relalg/notations.hpp>
#include <relalg/regex.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace shell {
namespace {

void check_name_is_new(source const& file, relalg::database const& tables) {
    if (relalg::detail::database_access::contents_of(tables).has(file.name)) {
        relalg::detail::fail(relalg::error_kind::name, "two sources are named \"", file.name,
                             "\"; give one another name, as in other=", file.path);
    }
}

relalg::table table_of(source const& file, options const& chosen, std::set<std::string> const& table_names) {
    std::string const name = name_in_messages(file.path);
    progress_line progress(name, known_size(file.path, chosen));
    relalg::csv_options reading = reading_of(file, chosen, table_names);
    reading.on_progress = [&](std::uint64_t bytes) { progress.show(bytes); };
    reading.on_warning = [&](std::string_view warning) {
        progress.clear();
        print_warning(warning);
    };
    return relalg::detail::read_table(*open_source(file.path, chosen), name, reading);
}

/// A data set has no extension of its own, so it is told by how it starts. A pipe cannot be read twice.
bool is_data_set(std::string const& path, options const& chosen) {
    if (std::error_code unknown; is_named_as_table(path) || !std::filesystem::is_regular_file(path, unknown)) {
        return false;
    }
    std::string start(std::size_t{1} << 16U, '\0');
    open_source(path, chosen)->read(start.data(), static_cast<std::streamsize>(start.size()));
    return relalg::detail::algebra::starts_data_set(start);
}

/// The source's name is that of a group.
void add_data_set(relalg::database& to, source const& file, options const& chosen) {
    std::string text = read_whole(*open_source(file.path, chosen), file.path);
    try {
        relalg::add_data_set(to, std::move(text), file.name);
    } catch (relalg::error const& failure) {
        bool const needs_group = std::string_view(failure.what()).starts_with("choose");
        relalg::detail::fail(failure.kind(), file.path, ": ", failure.what(), needs_group ? "; write GROUP=FILE" : "");
    }
}

}  // namespace

session::session(options const& chosen, printer& out)
    : options_(chosen), out_(out), database_(std::make_unique<relalg::database>(
                                       relalg::database_options{.on_warning = print_warning,
                                                                .cancel = &interrupted,
                                                                .memory_limit = chosen.memory_limit,
                                                                .threads = chosen.threads,
                                                                .double_quoted_text = chosen.double_quoted_text})),
      live_(std::make_unique<live_sources>(*database_)) {
    relalg::add_regular_expressions(*database_);
}

session::~session() = default;

void session::load(source const& given) {
    if (is_database(given)) {
        return live_->open(given);
    }
    if (is_data_set(given.path, options_)) {
        return add_data_set(*database_, given, options_);
    }
    for (source const& file : files_of(given)) {
        check_name_is_new(file, *database_);
        database_->add(file.name, table_of(file, options_, file_names_));
    }
}

bool session::run(std::string statements, std::size_t first_line) {
    relalg::script script(std::make_shared<relalg::detail::indexed_text const>(std::move(statements), first_line));
    return run_each([&] {
        std::optional<relalg::statement> const statement = script.next();
        if (statement) {
            run(*statement);
        }
        return statement.has_value();
    });
}

void session::run(relalg::statement const& parsed) {
    if (interrupted) {
        relalg::detail::fail(relalg::error_kind::cancelled, "the remaining statements were cancelled");
    }
    if (live_->awaits_result()
        && relalg::detail::parsed_form(parsed).syntax.kind == relalg::detail::sql::statement_kind::query) {
        return out_.changed(live_->save(database_->query(parsed)));
    }
    if (show_in_place_of_rows(shown_, *database_, parsed, out_)) {
        return;
    }
    relalg::statement_result const result = database_->run(parsed);
    result.rows ? out_.rows(*result.rows) : out_.changed(result.changed);
}

bool session::run_each(std::function<bool()> const& run_next) {
    return shell::run_each(options_, out_, [&] {
        try {
            return run_next();
        } catch (...) {
            live_->cancel_saving();
            throw;
        }
    });
}

void session::save_next_result(std::string_view target, bool replaces) {
    live_->save_next_result(target, replaces);
}

void session::check_nothing_awaits_saving() const {
    if (live_->awaits_result()) {
        relalg::detail::fail(relalg::error_kind::syntax, "nothing was saved, since no query followed");
    }
}

std::vector<std::string> session::names() const {
    return database_->names();
}

std::vector<std::string> session::column_names(std::string_view table) const {
    std::vector<std::string> all;
    for (relalg::table_column const& column : database_->columns(table)) {
        all.push_back(column.name);
    }
    return all;
}

std::string session::schema(std::string_view table) const {
    return database_->schema(table);
}

}  // namespace shell
