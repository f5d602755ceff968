#pragma once

#include <relalg/kernel/any_stop_token.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string_view>

namespace relalg {

struct database_options {
    /// Told of what is accepted but suspect, such as text in double quotes.
    std::function<void(std::string_view)> on_warning{};

    /// A statement that finds this true stops with `error_kind::cancelled`. A signal handler may set it.
    std::atomic<bool> const* cancel = nullptr;

    /// The bytes that one statement's joins, groups, sorts and result may hold, roughly. 0 is half of the machine's.
    std::size_t memory_limit = 0;

    /// The most threads that one statement may use. 0 is one for each processor. No result depends on it.
    std::size_t threads = 0;

    /// A statement that runs for longer stops with `error_kind::limit`. 0 is no limit.
    std::chrono::milliseconds time_limit{0};

    /// As `cancel`.
    detail::any_stop_token stop_token{};

    /// Reads a `"name"` that is no column as text, as SQLite does, with a warning. A misspelt name then goes unrefused.
    bool double_quoted_text = false;
};

}  // namespace relalg
