#pragma once

#include <relalg/database/script.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace relalg {

enum class language : std::uint8_t { sql, relax, radb };

/// One statement. In the algebra it is a query, which may follow assignments or views of its own.
inline statement parse(std::string text, language written_in) {
    if (written_in != language::sql) {
        detail::fail(error_kind::unsupported, "this language is not supported");
    }
    return detail::parse_one(std::move(text));
}

}  // namespace relalg
