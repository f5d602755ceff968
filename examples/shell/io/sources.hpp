#pragma once

#include <relalg/csv/options.hpp>

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace shell {

struct options;

/// The path that stands for standard input.
inline constexpr char const* standard_input = "-";

inline constexpr std::string_view sqlite_scheme = "sqlite:";

struct source {
    std::string name;  ///< Of the table. Empty unless the user gave one, or `files_of` has.
    std::string path;
};

/// In any case of letters. `extension` starts with its dot.
bool has_extension(std::string const& path, std::string_view extension);

/// Whether a file's extension is that of CSV or TSV.
bool is_named_as_table(std::string const& path);

/// Whether it looks like the address of a server, well spelt or not, and so may have a password.
bool has_url_syntax(std::string_view path);

/// Whether a source is read as a database, and not as a file of text.
bool is_database(source const& given);

/// The file of a SQLite source, with those in which SQLite keeps its latest changes. None for any other source.
std::vector<std::string> database_files_of(source const& given);

/// Reads `PATH` or `NAME=PATH`. The path of a file that exists is never split, nor is the address of a database.
source parse_source(std::string const& argument);

/// The source itself or the CSV and TSV files in its folder, each with a name.
std::vector<source> files_of(source const& given);

/// Those that `files_of` gives for all the sources, in lower case.
std::set<std::string> names_of_files(options const& chosen);

/// The options for reading a file that `files_of` gave, but for the callbacks. `table_names` are the `names_of_files`.
relalg::csv_options reading_of(source const& file, options const& chosen, std::set<std::string> const& table_names);

/// What messages call the source at `path`.
std::string name_in_messages(std::string const& path);

/// The text of a file or of standard input, in UTF-8 if the chosen encoding is right. Throws where it cannot be opened.
std::unique_ptr<std::istream> open_source(std::string const& path, options const& chosen);

/// The number of bytes that `open_source` will give, where that is known beforehand.
std::optional<std::uint64_t> known_size(std::string const& path, options const& chosen);

/// Throws where it is not text. Messages call it `name`.
std::string read_whole(std::istream& in, std::string const& name);

/// The whole of a file, or of standard input.
std::string read_script(std::string const& path);

}  // namespace shell
