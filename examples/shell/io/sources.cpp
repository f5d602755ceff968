#include "io/sources.hpp"

#include "arguments/options.hpp"
#include "io/decoding.hpp"

#include <relalg/csv/block_buffer.hpp>
#include <relalg/io/files.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/utf8.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

namespace shell {
namespace {

namespace fs = std::filesystem;

std::string lower_case(std::string_view text) {
    return relalg::detail::text_in(relalg::detail::letter_case::lower, text);
}

std::vector<source> files_in_folder(fs::path const& folder) {
    std::vector<source> files;
    std::error_code cause;
    for (fs::directory_entry const& entry : fs::directory_iterator(folder, cause)) {
        std::string const stem = entry.path().stem().string();
        if (is_named_as_table(entry.path().string()) && !stem.starts_with('.') && !entry.is_directory()) {
            files.push_back({stem, entry.path().string()});
        }
    }
    if (cause) {
        relalg::detail::fail_on_file("open", folder, cause);
    }
    if (files.empty()) {
        relalg::detail::fail(relalg::error_kind::file, "the folder ", folder.string(), " has no .csv or .tsv file");
    }
    std::ranges::sort(files, {}, &source::path);
    return files;
}

std::unique_ptr<std::istream> open_bytes(std::string const& path) {
    if (is_database({"", path})) {
        relalg::detail::fail(relalg::error_kind::unsupported, "a database cannot be read as a script, or by RBQL");
    }
    if (path == standard_input) {
        return std::make_unique<std::istream>(std::cin.rdbuf());
    }
    return std::make_unique<std::ifstream>(relalg::detail::open_to_read(path));
}

}  // namespace

bool has_extension(std::string const& path, std::string_view extension) {
    return relalg::detail::equal_ignoring_case(fs::path(path).extension().string(), extension);
}

bool is_named_as_table(std::string const& path) {
    return has_extension(path, ".csv") || has_extension(path, ".tsv");
}

bool has_url_syntax(std::string_view path) {
    std::string const small = lower_case(path);
    auto const has = [&](std::string_view part) { return small.find(part) != std::string::npos; };
    bool const has_user_and_password = small.find('@', small.find(':')) != std::string::npos;
    return has("://") || has("password=") || has("postgresql:") || has("postgres:")
           || (has_user_and_password && !path.starts_with(sqlite_scheme));
}

bool is_database(source const& given) {
    std::error_code unknown;
    return (given.path.starts_with(sqlite_scheme) || has_url_syntax(given.path)) && !fs::exists(given.path, unknown);
}

std::vector<std::string> database_files_of(source const& given) {
    if (!is_database(given) || !given.path.starts_with(sqlite_scheme)) {
        return {};
    }
    std::string const file = given.path.substr(sqlite_scheme.size());
    return {file, file + "-wal", file + "-shm", file + "-journal"};
}

source parse_source(std::string const& argument) {
    std::size_t const equals = argument.find('=');
    std::error_code unknown;  // Opening the file reports whatever is wrong with it.
    if (equals == std::string::npos || fs::exists(argument, unknown)
        || is_database({"", argument.substr(0, equals + 1)})) {
        return {"", argument};
    }
    return {argument.substr(0, equals), argument.substr(equals + 1)};
}

std::vector<source> files_of(source const& given) {
    if (!given.name.empty()) {
        return {given};
    }
    if (given.path == standard_input) {
        return {{"stdin", given.path}};
    }
    if (std::error_code unknown; fs::is_directory(given.path, unknown)) {
        return files_in_folder(given.path);
    }
    return {{fs::path(given.path).stem().string(), given.path}};
}

std::set<std::string> names_of_files(options const& chosen) {
    std::set<std::string> names;
    for (source const& given : chosen.sources) {
        for (source const& file : is_database(given) ? std::vector<source>() : files_of(given)) {
            names.insert(lower_case(file.name));
        }
    }
    return names;
}

relalg::csv_options reading_of(source const& file, options const& chosen, std::set<std::string> const& table_names) {
    relalg::csv_options reading = chosen.reading;
    reading.delimiter = chosen.delimiter;
    reading.threads = chosen.threads;
    reading.types.clear();
    std::vector<relalg::table_column> for_this_table;
    for (relalg::table_column const& column : chosen.reading.types) {
        std::size_t const dot = column.name.find('.');
        std::string const table = lower_case(column.name.substr(0, dot));
        if (dot == std::string::npos || !table_names.contains(table)) {
            reading.types.push_back(column);
        } else if (table == lower_case(file.name)) {
            for_this_table.push_back({column.name.substr(dot + 1), column.type});
        }
    }
    // Of two types for a column, the later holds.
    reading.types.insert(reading.types.end(), for_this_table.begin(), for_this_table.end());
    return reading;
}

std::string name_in_messages(std::string const& path) {
    return path == standard_input ? "standard input" : path;
}

std::unique_ptr<std::istream> open_source(std::string const& path, options const& chosen) {
    std::unique_ptr<std::istream> bytes = open_bytes(path);
    return chosen.encoding ? decoded(std::move(bytes), name_in_messages(path), *chosen.encoding) : std::move(bytes);
}

std::optional<std::uint64_t> known_size(std::string const& path, options const& chosen) {
    std::error_code unknown;
    std::uint64_t const size = fs::file_size(path, unknown);
    return unknown || path == standard_input || chosen.encoding ? std::nullopt : std::optional(size);
}

std::string read_whole(std::istream& in, std::string const& name) {
    relalg::detail::block_buffer buffer(in, name, std::size_t{1} << 16U);
    while (!buffer.is_final()) {
        buffer.fill(2 * buffer.view().size() + 1024);
    }
    if (buffer.view().find('\0') != std::string_view::npos) {
        relalg::detail::fail(relalg::error_kind::file, name,
                             " has a NUL byte, so it is UTF-16 or not text; save it as UTF-8");
    }
    return std::string(buffer.view());
}

std::string read_script(std::string const& path) {
    return read_whole(*open_bytes(path), name_in_messages(path));
}

}  // namespace shell
