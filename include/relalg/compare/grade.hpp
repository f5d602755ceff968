#pragma once

#include <relalg/compare/compare.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/value/api.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <string_view>

namespace relalg {

namespace detail::compare {

inline void check_is_utf8(std::string_view text) {
    for (std::size_t line = 1; !text.empty();) {
        std::size_t const size = valid_code_point_size(text);
        if (size == 0) {
            fail(error_kind::syntax, "line ", std::to_string(line), " is not UTF-8; save the file as UTF-8");
        }
        line += text.front() == '\n' ? 1U : 0U;
        text.remove_prefix(size);
    }
}

}  // namespace detail::compare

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
