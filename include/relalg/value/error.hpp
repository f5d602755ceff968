#pragma once

#include <relalg/version.hpp>

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace relalg {

enum class error_kind {
    syntax,            ///< Text that does not parse.
    name,              ///< An unknown, ambiguous or repeated name.
    type,              ///< Operands or headings that do not fit together.
    unsupported,       ///< Valid SQL that this path does not run.
    overflow,          ///< A result outside its type's range.
    division_by_zero,  ///< Of any number, by `/` or `%`.
    value,             ///< A value that cannot be converted, or is outside a function's domain.
    cardinality,       ///< More rows than the place allows.
    constraint,        ///< A change that a table's declaration forbids.
    file,              ///< A file that cannot be opened, read or written.
    limit,             ///< Input or a result past a stated limit.
    cancelled,         ///< The caller asked for the query to stop.
    database,          ///< A live database that cannot be reached, is locked, or refuses.
};

/// The one exception that the library throws.
class error : public std::runtime_error {
public:
    error(error_kind kind, std::string const& message, std::size_t line = 0, std::size_t column = 0)
        : std::runtime_error(message), kind_(kind), line_(line), column_(column) {}

    [[nodiscard]] error_kind kind() const noexcept { return kind_; }

    /// The place in a query or a file, counted from 1; 0 where the failure is not about text.
    [[nodiscard]] std::size_t line() const noexcept { return line_; }
    [[nodiscard]] std::size_t column() const noexcept { return column_; }

private:
    error_kind kind_;
    std::size_t line_;
    std::size_t column_;
};

namespace detail {

/// Throws with `parts` joined as the message. Out of line, to keep the loops that may fail small.
template <std::convertible_to<std::string_view>... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(error_kind kind, Parts... parts) {
    std::string message;
    (message.append(parts), ...);
    throw error(kind, message);
}

[[noreturn]] inline void fail_overflow() {
    fail(error_kind::overflow, "integer overflow");
}

}  // namespace detail
}  // namespace relalg
