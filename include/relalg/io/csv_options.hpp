#pragma once

#include <optional>

namespace relalg {

/// Name the members that you set, as in `{.delimiter = ';'}`: more may be added.
struct csv_options {
    std::optional<char> delimiter = std::nullopt;  ///< A comma unless set.
};

namespace detail {

constexpr char delimiter_in(csv_options const& options) {
    return options.delimiter.value_or(',');
}

}  // namespace detail
}  // namespace relalg
