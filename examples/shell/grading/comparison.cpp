#include "grading/comparison.hpp"

#include "arguments/languages.hpp"
#include "course/marking.hpp"
#include "io/destination.hpp"
#include "io/printer.hpp"
#include "io/sources.hpp"
#include "sessions/session.hpp"

#include <relalg/io/escape.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <iterator>
#include <utility>
#include <vector>

namespace shell {
namespace {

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
        return has_extension(path, ".sql") || path == standard_input;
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
            std::string const script = read_script(path);
            about(name_in_messages(path), [&] { schema.execute(script); });
        }
    }
    prepare_for_search(schema);
    return schema;
}

void prepare_for_search(relalg::database& schema) {
    schema.options().on_warning = nullptr;
    for (std::string const& sentence : relalg::infer_keys(schema)) {
        std::cerr << "assumed from the rows of " << relalg::detail::escaped_for_terminal(sentence) << '\n';
    }
}

relalg::compare_options search_of(comparison_options const& chosen) {
    relalg::compare_options search;
    search.seed = chosen.seed.value_or(search.seed);
    search.most_databases = chosen.databases.value_or(search.most_databases);
    if (chosen.seconds) {
        search.time_limit =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*chosen.seconds));
    }
    for (std::string const& text : chosen.assumptions) {
        search.assumptions.push_back(
            about("--assume", [&] { return relalg::parse(text, languages.at(chosen.language.value_or("sql"))); }));
    }
    return search;
}

std::string language_of(std::string const& path, comparison_options const& chosen) {
    std::string const usual = chosen.language.value_or(has_extension(path, ".ra") ? "radb" : "sql");
    std::string const name = language_named_by(path).value_or(usual);
    return name == "relax" && usual == "relax-bags" ? usual : name;
}

relalg::statement query_in(std::string const& path, relalg::database schema, comparison_options const& chosen) {
    schema.options().on_warning = [&](std::string_view warning) {
        print_warning(name_in_messages(path).append(": ").append(warning));
    };
    std::string const text = read_script(path);
    return about(name_in_messages(path), [&] {
        relalg::statement query = relalg::parse(text, languages.at(language_of(path, chosen)));
        outline_of(schema, query);
        return query;
    });
}

}  // namespace shell
