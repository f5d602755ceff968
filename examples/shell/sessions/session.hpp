#pragma once

#include "arguments/options.hpp"
#include "io/printer.hpp"
#include "io/sources.hpp"

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace relalg {
class database;
class statement;
}  // namespace relalg

namespace shell {

class live_sources;

/// The database, behind an interface that lets only session.cpp compile the engine.
class session {
public:
    session(options const& chosen, printer& out);
    session(session const&) = delete;
    session& operator=(session const&) = delete;
    ~session();

    /// Throws where a file or a database cannot be read.
    void load(source const& given);

    /// Prints the outcome of each statement, and returns whether all succeeded. Errors count lines from `first_line`.
    bool run(std::string statements, std::size_t first_line = 1);

    /// Prints the outcome of one statement, or throws.
    void run(relalg::statement const& parsed);

    /// As `shell::run_each`. A failure also cancels any saving.
    bool run_each(std::function<bool()> const& run_next);

    [[nodiscard]] relalg::database& database() const { return *database_; }

    /// Later queries print this one of `show_choices`.
    void show(std::string_view choice) { shown_ = choice; }

    /// The next query's result becomes a table of a database source, and is not printed. A failure cancels that.
    void save_next_result(std::string_view target, bool replaces);

    /// Throws where a result is still to be saved.
    void check_nothing_awaits_saving() const;

    [[nodiscard]] bool keeps_going() const { return options_.keep_going; }

    /// Of the tables and the views.
    [[nodiscard]] std::vector<std::string> names() const;

    /// These two throw where there is no such table or view.
    [[nodiscard]] std::vector<std::string> column_names(std::string_view table) const;
    [[nodiscard]] std::string schema(std::string_view table) const;

private:
    options const& options_;
    printer& out_;
    std::string shown_ = options_.show;
    std::set<std::string> file_names_ = names_of_files(options_);
    std::unique_ptr<relalg::database> database_;
    std::unique_ptr<live_sources> live_;
};

}  // namespace shell
