#pragma once

#include <relalg/value/error.hpp>

namespace relalg::detail {

/// Gives `delimiter` back, if it can separate fields.
inline char checked_delimiter(char delimiter) {
    auto const byte = static_cast<unsigned char>(delimiter);
    if (byte == 0 || byte >= 0x80 || byte == '"' || byte == '\n' || byte == '\r') {
        fail(error_kind::value, "a delimiter must be an ASCII character other than a quote, a line end or NUL");
    }
    return delimiter;
}

}  // namespace relalg::detail
