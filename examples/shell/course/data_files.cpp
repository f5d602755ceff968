#include "course/data_files.hpp"

#include "io/sources.hpp"

#include <relalg/csv/inference/read_table.hpp>
#include <relalg/database/contents.hpp>
#include <relalg/database/sql_text.hpp>
#include <relalg/notations.hpp>
#include <relalg/regex.hpp>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iterator>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

namespace shell {
namespace {

bool is_script(text_file const& file) {
    return has_extension(file.name, ".sql");
}

bool holds_data_set(text_file const& file) {
    return has_extension(file.name, ".relax")
           || (!is_named_as_table(file.name) && !is_script(file)
               && relalg::detail::algebra::starts_data_set(file.text));
}

std::string table_name_of(text_file const& file) {
    return std::filesystem::path(file.name).stem().string();
}

/// The CSV reader's advice names options, which the page and an assignment do not have.
std::string with_advice(std::string_view message) {
    bool const names_option = message.find("(--") != std::string_view::npos;
    return std::string(message)
           + (names_option ? ". Only the shell has such options, so here mend the file: it reads best with one line of "
                             "names, dates as 2003-03-04 and numbers as 1234.5"
                           : "");
}

class data_loader {
public:
    explicit data_loader(relalg::database tables) : options_(tables.options()), tables_(std::move(tables)) {}

    relalg::database load(std::span<text_file const> files, std::string_view group) {
        for (text_file const& file : files) {
            if (is_script(file)) {
                about(file.name, [&] { parse_script(file); });
            }
        }
        for (text_file const& file : files) {
            if (holds_data_set(file)) {
                about(file.name, [&] { add_group(file, group); });
            } else if (!is_script(file)) {
                add_or_postpone(file);
            }
        }
        for (auto const& each : statements_) {
            about(each.first, [&] { run(each.second); });
        }
        fill_declared_tables();
        tables_.options() = options_;
        return std::move(tables_);
    }

private:
    using clock = std::chrono::steady_clock;

    void parse_script(text_file const& file) {
        relalg::script reader(file.text);
        while (std::optional<relalg::statement> next = reader.next()) {
            auto const& syntax = relalg::detail::parsed_form(*next).syntax;
            if (syntax.kind == relalg::detail::sql::statement_kind::create_table) {
                declared_.insert(relalg::detail::case_folded(syntax.target.text));
            }
            statements_.emplace_back(file.name, std::move(*next));
        }
    }

    /// A file with a single group is read whichever group is asked for, so that it can stand beside one with several.
    void add_group(text_file const& file, std::string_view group) {
        bool const has_choice = groups_in({&file, 1}).size() > 1;
        relalg::add_data_set(tables_, file.text, has_choice ? group : "");
    }

    void add_or_postpone(text_file const& file) {
        std::string const name = table_name_of(file);
        if (declared_.erase(relalg::detail::case_folded(name)) > 0) {
            fillings_.push_back(&file);
        } else {
            relalg::table const rows = read(file, {});
            about(file.name, [&] { tables_.add(name, rows); });
        }
    }

    [[nodiscard]] relalg::table read(text_file const& file, relalg::csv_options reading) const {
        std::istringstream in(file.text);
        reading.threads = options_.threads;
        if (options_.on_warning) {
            reading.on_warning = [&](std::string_view warning) { options_.on_warning(with_advice(warning)); };
        }
        try {
            return relalg::detail::read_table(in, file.name, reading);
        } catch (relalg::error const& failure) {
            throw relalg::error(failure.kind(), with_advice(failure.what()));
        }
    }

    /// Foreign keys are checked at the end, since tables may refer to each other.
    void fill_declared_tables() {
        if (fillings_.empty()) {
            return;
        }
        tables_.options().on_warning = nullptr;  // The pragma's notice is about the user's scripts.
        tables_.execute("PRAGMA foreign_keys = OFF; BEGIN");
        tables_.options().on_warning = options_.on_warning;
        for (text_file const* const file : fillings_) {
            std::string const name = table_name_of(*file);
            relalg::table const rows = read(*file, {.header = true, .types = tables_.columns(name)});
            about(file->name, [&] { insert(name, rows); });
        }
        tables_.execute("COMMIT");
    }

    void insert(std::string const& table, relalg::table const& rows) {
        using relalg::detail::quoted_name;
        std::string columns;
        for (relalg::table_column const& column : rows.columns()) {
            columns.append(columns.empty() ? "" : ", ").append(quoted_name(column.name));
        }
        std::string const staging = "rows of the file " + table;
        tables_.add(staging, rows);
        try {
            run(relalg::detail::parse_one("INSERT INTO " + quoted_name(table) + " (" + columns + ") SELECT * FROM "
                                          + quoted_name(staging)));
        } catch (relalg::error const& failure) {
            throw relalg::error(failure.kind(), relalg::detail::cause_in(failure));
        }
        tables_.execute("DROP TABLE " + quoted_name(staging));
    }

    void run(relalg::statement const& statement) {
        using relalg::detail::fail;
        if (options_.time_limit.count() > 0) {
            auto const left = std::chrono::ceil<std::chrono::milliseconds>(start_ + options_.time_limit - clock::now());
            if (left.count() <= 0) {
                fail(relalg::error_kind::limit, "loading the files took longer than the time limit");
            }
            tables_.options().time_limit = left;
        }
        tables_.run(statement);
        if (options_.memory_limit > 0 && stored_bytes(tables_) > options_.memory_limit) {
            relalg::detail::fail_for_memory();
        }
    }

    relalg::database_options options_;
    relalg::database tables_;
    clock::time_point start_ = clock::now();
    std::vector<std::pair<std::string_view, relalg::statement>> statements_;  ///< Each with the name of its file.
    std::set<std::string> declared_;  ///< The tables of the scripts that no file fills yet.
    std::vector<text_file const*> fillings_;
};

}  // namespace

std::vector<std::string> groups_in(std::span<text_file const> files) {
    std::vector<std::string> groups;
    for (text_file const& file : files) {
        if (holds_data_set(file)) {
            auto const own = about(file.name, [&] { return relalg::detail::algebra::groups_of_data_set(file.text); });
            std::ranges::copy(own, std::back_inserter(groups));
        }
    }
    return groups;
}

relalg::database database_of(std::span<text_file const> files, std::string_view group,
                             relalg::database_options const& options) {
    relalg::database empty(options);
    relalg::add_regular_expressions(empty);
    return data_loader(std::move(empty)).load(files, group);
}

void run_script(relalg::database& tables, text_file const& script) {
    tables = data_loader(tables).load({&script, 1}, "");
}

std::size_t stored_bytes(relalg::database const& tables) {
    std::size_t bytes = 0;
    for (auto const& [name, table] : relalg::detail::database_access::contents_of(tables).tables) {
        bytes += table.rows().bytes();
    }
    return bytes;
}

}  // namespace shell
