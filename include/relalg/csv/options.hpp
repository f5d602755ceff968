#pragma once

#include <relalg/value/table_column.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace relalg {

/// How to read a date such as `01/02/03`.
enum class date_order : std::uint8_t { day_first, month_first, year_first };

/// Name the members that you set, as in `{.delimiter = ';'}`: more may be added. The reader finds out what is not set.
struct csv_options {
    std::optional<char> delimiter = std::nullopt;  ///< The writer's is a comma unless set.

    /// False where a quote is a character like any other.
    bool quotes = true;

    /// The number of lines above the header, or above the first row where there is no header.
    std::optional<std::size_t> skip = std::nullopt;

    /// Whether the first row names the columns.
    std::optional<bool> header = std::nullopt;

    /// Makes a row of empty cells a row of NULLs, rather than skipping it.
    bool keep_empty_rows = false;

    std::optional<char> decimal_mark = std::nullopt;  ///< A point or a comma.
    std::optional<relalg::date_order> date_order = std::nullopt;

    /// For a `table`: the types of some columns, or its whole heading.
    std::vector<table_column> types{};

    /// For a `table`: every column that `types` does not name is text.
    bool all_text = false;

    /// In writing: text that starts like a formula is marked, so that a spreadsheet keeps it as text.
    bool spreadsheet = false;

    /// Told of what the reader skips, pads, renames or cannot settle.
    std::function<void(std::string_view)> on_warning{};

    /// Told how many bytes have been read, at most once for each megabyte. It may throw to stop the reader.
    std::function<void(std::uint64_t)> on_progress{};

    /// The most threads that load a `table`. 0 is one for each processor. No result depends on it.
    std::size_t threads = 0;

    /// Cells that are NULL in any column. `NA` and its kin are so anyway, among numbers or dates.
    std::vector<std::string> null_words{};
};

}  // namespace relalg
