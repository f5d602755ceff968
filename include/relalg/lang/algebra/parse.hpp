#pragma once

#include <relalg/database/script.hpp>
#include <relalg/value/api.hpp>

#include <cstdint>
#include <string>

namespace relalg {

/// `relax` has the tuple calculus too. In `relax_bags` the operators keep duplicates.
enum class language : std::uint8_t { sql, relax, radb, relax_bags };

/// One statement. In the algebra it is a query, which may follow assignments or views of its own.
RELALG_API statement parse(std::string text, language written_in);

}  // namespace relalg
