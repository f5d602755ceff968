#pragma once

#include <relalg/kernel/any_stop_token.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

namespace relalg {

/// Name the members that you set, as in `{.delimiter = ','}`: more may be added.
struct rbql_options {
    /// The delimiter of every file. By default it is a comma in a `.csv` file and a tab in a `.tsv` file. Any other
    /// input has tabs, and any other joined file has what the input has.
    std::optional<char> delimiter = std::nullopt;

    /// Whether quotes enclose fields. By default they do where the delimiter is a comma or a semicolon.
    std::optional<bool> quotes = std::nullopt;

    /// Lets JOIN open any path that the query names. Set it only for queries that you trust.
    bool may_open_paths = false;

    /// In writing: text that starts like a formula is marked, so that a spreadsheet keeps it as text.
    bool spreadsheet = false;

    std::function<void(std::string_view)> on_warning{};

    /// As in `database_options`. The limits are for each run.
    std::atomic<bool> const* cancel = nullptr;
    std::size_t memory_limit = 0;
    std::chrono::milliseconds time_limit{0};
    detail::any_stop_token stop_token{};
};

}  // namespace relalg
