#pragma once

#include <relalg/compare/compare.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/value/api.hpp>

#include <cstdint>
#include <new>
#include <optional>
#include <string>

namespace relalg {

enum class verdict : std::uint8_t {
    pass,   ///< No difference was found.
    wrong,  ///< It gives other rows than the reference.
    error,  ///< It is not a query that fits the schema, or just one of it and the reference fails.
};

struct assessment {
    relalg::verdict verdict = relalg::verdict::error;
    std::string reason;

    /// Its `first` is what the reference gives, and its `second` what the answer gives.
    std::optional<relalg::counterexample> counterexample{};
};

/// Compares the text of an answer with a reference. Whatever is wrong with the answer is in the result: only a
/// reference that does not fit the schema throws, and cancelling. Nothing changes the database.
RELALG_API assessment grade(database const& schema, statement const& reference, std::string answer, language written_in,
                            compare_options const& options = {});

}  // namespace relalg
