#include "grading/comparison.hpp"

#include "io/destination.hpp"
#include "io/printer.hpp"
#include "io/sources.hpp"
#include "sessions/session.hpp"

#include <algorithm>
#include <chrono>
#include <concepts>
#include <exception>
#include <filesystem>
#include <iterator>
#include <utility>
#include <vector>

namespace shell {
namespace {

std::string extension_of(std::string const& path) {
    return relalg::detail::text_in(relalg::detail::letter_case::lower,
                                   std::filesystem::path(path).extension().string());
}

/// Calls `use` with the text of a file, and puts the file's name before any error about that text.
template <std::invocable<std::string> Use>
auto with_text_of(std::string const& path, Use const& use) {
    std::string text = read_script(path);
    try {
        return use(std::move(text));
    } catch (relalg::error const& failure) {
        throw relalg::error(failure.kind(), name_in_messages(path) + ": " + failure.what());
    }
}

std::vector<std::string> inputs_of(comparison_options const& chosen) {
    std::vector<std::string> paths = chosen.others;
    paths.push_back(chosen.first);
    for (std::string const& argument : chosen.schema) {
        source const given = parse_source(argument);
        paths.push_back(given.path);
        std::ranges::copy(database_files_of(given), std::back_inserter(paths));
    }
    return paths;
}

}  // namespace

exit_status run_comparison(std::variant<comparison_options, exit_status> const& parsed,
                           std::function<exit_status(comparison_options const&, std::ostream&)> const& job) {
    if (auto const* const status = std::get_if<exit_status>(&parsed)) {
        return *status;
    }
    auto const& chosen = std::get<comparison_options>(parsed);
    try {
        destination to(chosen.common.output_path, inputs_of(chosen));
        exit_status const status = job(chosen, to.stream());
        to.commit();
        return status;
    } catch (std::exception const& failure) {
        destination to(std::nullopt);
        printer(chosen.common, to, false).error(failure.what());
        return exit_status::wrong_usage;
    }
}

relalg::database schema_of(comparison_options const& chosen) {
    auto const is_script = [](std::string const& path) {
        return extension_of(path) == ".sql" || path == standard_input;
    };
    destination unused(std::nullopt);
    printer out(chosen.common, unused, false);
    session sources(chosen.common, out);
    for (std::string const& path : chosen.schema) {
        if (!is_script(path)) {
            sources.load(parse_source(path));
        }
    }
    relalg::database schema = sources.database();
    for (std::string const& path : chosen.schema) {
        if (is_script(path)) {
            with_text_of(path, [&](std::string const& script) { return schema.execute(script); });
        }
    }
    schema.options().on_warning = nullptr;
    return schema;
}

relalg::compare_options search_of(comparison_options const& chosen) {
    relalg::compare_options search;
    search.seed = chosen.seed.value_or(search.seed);
    search.most_databases = chosen.databases.value_or(search.most_databases);
    if (chosen.seconds) {
        search.time_limit =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*chosen.seconds));
    }
    return search;
}

relalg::language language_of(std::string const& path, comparison_options const& chosen) {
    std::string const extension = extension_of(path);
    std::string const name = extension == ".sql" || extension == ".relax" || extension == ".radb"
                                 ? extension.substr(1)
                                 : chosen.language.value_or(extension == ".ra" ? "radb" : "sql");
    return name == "relax" ? relalg::language::relax : name == "radb" ? relalg::language::radb : relalg::language::sql;
}

relalg::statement query_in(std::string const& path, relalg::database schema, comparison_options const& chosen) {
    schema.options().on_warning = [&](std::string_view warning) {
        print_warning(name_in_messages(path).append(": ").append(warning));
    };
    return with_text_of(path, [&](std::string text) {
        relalg::statement query = relalg::parse(std::move(text), language_of(path, chosen));
        relalg::detail::compare::outline_of(relalg::detail::database_access::contents_of(schema),
                                            relalg::detail::parsed_form(query));
        return query;
    });
}

}  // namespace shell
