#include "course/marking.hpp"

#include "arguments/languages.hpp"
#include "io/listed.hpp"
#include "io/sources.hpp"

#include <relalg/compare.hpp>
#include <relalg/database/contents.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace shell {
namespace {

bool has(std::vector<std::string> const& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

/// The calculus is part of RelaX's notation.
std::string notation_of(std::string const& allowed) {
    return allowed == "calculus" ? "relax" : allowed;
}

/// If none does, the one that reads furthest, whose message is likeliest to help.
std::string first_that_reads(question const& asked, std::string const& answer) {
    std::string best = notation_of(asked.languages.front());
    std::pair<std::size_t, std::size_t> furthest;
    for (std::string const& allowed : asked.languages) {
        try {
            static_cast<void>(relalg::parse(answer, languages.at(notation_of(allowed))));
            return notation_of(allowed);
        } catch (relalg::error const& failure) {
            if (std::pair<std::size_t, std::size_t> const place(failure.line(), failure.column()); place > furthest) {
                furthest = place;
                best = notation_of(allowed);
            }
        }
    }
    return best;
}

/// Where only the bag algebra is allowed, a `.relax` file holds that.
std::string language_of_answer(question const& asked, std::string const& answer,
                               std::optional<std::string> const& given) {
    if (given == "relax" && has(asked.languages, "relax-bags") && !has(asked.languages, "relax")
        && !has(asked.languages, "calculus")) {
        return "relax-bags";
    }
    return given ? *given : first_that_reads(asked, answer);
}

/// For the operators that SQL does not name.
std::string_view spelling_in_sql(std::string_view name) {
    return name == "semijoin"   ? " (IN, EXISTS, ANY or ALL)"
           : name == "antijoin" ? " (NOT IN, NOT EXISTS or ALL)"
           : name == "product"  ? " (a comma in FROM)"
                                : "";
}

void check_language_is_allowed(question const& asked, std::string const& used) {
    if (!has(asked.languages, used)) {
        relalg::detail::fail(relalg::error_kind::unsupported, "the answer uses ", used,
                             ", and the question allows only ", listed(asked.languages));
    }
}

/// Throws where the answer uses a language or an operator that the question does not allow.
void check_is_allowed(relalg::database const& schema, question const& asked, std::string const& answer,
                      std::string const& language) {
    using relalg::detail::fail;
    relalg::statement const parsed = relalg::parse(answer, languages.at(language));
    auto const& foreign = relalg::detail::parsed_form(parsed).foreign;
    bool const has_calculus = foreign && foreign->has_calculus();
    bool const is_only_calculus = has_calculus && !foreign->has_algebra();
    if (!is_only_calculus) {
        check_language_is_allowed(asked, language);
    }
    if (has_calculus) {
        check_language_is_allowed(asked, "calculus");
    }
    if (!asked.operators || is_only_calculus) {
        return;
    }
    for (std::string_view const used : outline_of(schema, parsed).operators) {
        if (!has(*asked.operators, used)) {
            fail(relalg::error_kind::unsupported, "the answer uses the operator \"", used, "\"",
                 language == "sql" ? spelling_in_sql(used) : "", ", and the question allows only ",
                 listed(*asked.operators));
        }
    }
}

}  // namespace

std::optional<std::string> language_named_by(std::string const& path) {
    for (auto const& [name, language] : languages) {
        if (has_extension(path, "." + name)) {
            return name;
        }
    }
    return std::nullopt;
}

relalg::detail::compare::query_outline outline_of(relalg::database const& tables, relalg::statement const& query) {
    return relalg::detail::compare::outline_of(relalg::detail::database_access::contents_of(tables),
                                               relalg::detail::parsed_form(query));
}

std::string_view name_of(relalg::verdict verdict) {
    switch (verdict) {
    case relalg::verdict::pass: return "pass";
    case relalg::verdict::wrong: return "wrong";
    case relalg::verdict::error: break;
    }
    return "error";
}

relalg::assessment mark_answer(relalg::database const& schema, question const& asked, std::string const& answer,
                               std::optional<std::string> const& language, relalg::compare_options search) {
    std::string const chosen = language_of_answer(asked, answer, language);
    try {
        relalg::detail::compare::check_is_utf8(answer);
        check_is_allowed(schema, asked, answer, chosen);
    } catch (relalg::error const& failure) {
        return {relalg::verdict::error, failure.what()};
    }
    search.assumptions = asked.assumptions;
    return relalg::grade(schema, asked.reference, answer, languages.at(chosen), search);
}

}  // namespace shell
