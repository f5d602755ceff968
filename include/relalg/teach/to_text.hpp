#pragma once

#include <relalg/query/query_plan.hpp>
#include <relalg/value/api.hpp>

#include <cstdint>
#include <string>

namespace relalg {

enum class notation : std::uint8_t {
    unicode,  ///< RelaX's, with its symbols.
    ascii,    ///< RelaX's, with its words.
    latex,    ///< For math mode, with amsmath and amssymb.
    tree,     ///< A line for each operator.
    dot,      ///< For Graphviz.
};

/// The query as algebra, with no line break at its end. It reads no rows.
RELALG_API std::string to_text(query_plan const& query, notation wanted = notation::unicode);

}  // namespace relalg
