#pragma once

#include "io/sources.hpp"

#include <relalg/csv/options.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shell {

enum class exit_status : std::uint8_t { fine = 0, failed = 1, wrong_usage = 2 };

enum class output_format : std::uint8_t { table, csv, tsv, json, markdown };

struct options {
    std::vector<source> sources;
    std::optional<std::string> text;
    std::optional<std::string> script_path;
    std::optional<char> delimiter;
    std::optional<std::string> encoding;

    /// What else is said of the sources. A name in its `types` may start with that of a table and a dot.
    relalg::csv_options reading;

    std::string language = "sql";  ///< One of `languages`, or "rbql".
    output_format format = output_format::table;
    bool format_was_given = false;
    std::optional<std::string> output_path;
    std::string show = "rows";               ///< One of `show_choices`.
    std::optional<std::string> saved_table;  ///< What the first result becomes.
    bool replaces_table = false;
    bool double_quoted_text = false;
    bool spreadsheet = false;
    bool keep_going = false;
    bool timer = false;
    std::size_t memory_limit = 0;
    std::size_t threads = 0;
};

/// Gives a status instead where it has printed the help or a complaint, and there is nothing more to do.
std::variant<options, exit_status> parse_options(int count, char const* const* arguments);

}  // namespace shell
