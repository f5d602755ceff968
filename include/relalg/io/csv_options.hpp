#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace relalg {

/// Name the members that you set, as in `{.delimiter = ';'}`: more may be added.
struct csv_options {
    std::optional<char> delimiter = std::nullopt;  ///< A comma unless set.

    /// Told of what reading a `table` skips, pads or renames.
    std::function<void(std::string_view)> on_warning{};

    /// In writing: text that starts like a formula is marked, so that a spreadsheet keeps it as text.
    bool spreadsheet = false;
};

namespace detail {

inline char delimiter_in(csv_options const& options) {
    return options.delimiter.value_or(',');
}

}  // namespace detail
}  // namespace relalg
