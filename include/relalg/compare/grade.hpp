#pragma once

#include <relalg/compare/compare.hpp>
#include <relalg/compare/findings_text.hpp>
#include <relalg/lang/algebra/parse.hpp>
#include <relalg/value/utf8.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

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

/// Throws where the query does not fit the schema. Its warnings are for `compare` to give.
inline bool sorts(database const& schema, statement const& query) {
    database_contents quiet = database_access::contents_of(schema);
    quiet.options.on_warning = nullptr;
    return outline_of(quiet, parsed_form(query)).sorts;
}

inline assessment assess(database const& schema, statement const& reference, statement const& answer,
                         compare_options const& options) {
    compare_result result = relalg::compare(schema, reference, answer, options);
    std::string reason = summary(result, "the reference", "the answer");
    if (result.counterexample) {
        bool const fails = result.counterexample->kind == difference_kind::error;
        return {fails ? verdict::error : verdict::wrong, std::move(reason), std::move(result.counterexample)};
    }
    return {verdict::pass, std::move(reason)};
}

}  // namespace detail::compare

/// Compares the text of an answer with a reference. Whatever is wrong with the answer is in the result: only a
/// reference that does not fit the schema throws, and cancelling. Nothing changes the database.
inline assessment grade(database const& schema, statement const& reference, std::string answer, language written_in,
                        compare_options const& options = {}) {
    bool const reference_sorts = detail::compare::sorts(schema, reference);
    try {
        detail::compare::check_is_utf8(answer);
        statement const parsed = parse(std::move(answer), written_in);
        assessment result = detail::compare::assess(schema, reference, parsed, options);
        if (result.verdict == verdict::pass && reference_sorts && !detail::compare::sorts(schema, parsed)) {
            result.reason += ", but the reference sorts its rows and the answer does not";
        }
        return result;
    } catch (error const& failure) {
        if (failure.kind() == error_kind::cancelled) {
            throw;
        }
        return {verdict::error, failure.what()};
    } catch (std::bad_alloc const&) {
        return {verdict::error, "out of memory"};
    }
}

}  // namespace relalg
