#pragma once

#include <relalg/dialects/fragment.hpp>
#include <relalg/value/scalar/text.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// LIKE and ILIKE with a literal pattern, which can be translated sign by sign.
namespace relalg::detail::dialects {

struct pattern_sign {
    std::string_view text;  ///< One code point.
    bool is_wildcard = false;
};

using pattern = std::vector<pattern_sign>;

/// Nothing where the escape is not one character or none, or where the pattern ends with it.
inline std::optional<pattern> signs_of(std::string_view written, std::string_view escape) {
    pattern signs;
    bool is_escaped = false;
    while (!written.empty()) {
        std::string_view const sign = scalar::first_code_points(written, 1);
        written.remove_prefix(sign.size());
        bool const is_escape = !is_escaped && sign == escape;
        if (!is_escape) {
            signs.push_back({sign, !is_escaped && (sign == "%" || sign == "_")});
        }
        is_escaped = is_escape;
    }
    return is_escaped || scalar::length(escape) > 1 ? std::nullopt : std::optional(signs);
}

/// Whether it is plain text with no NUL, and then `%`.
inline bool is_prefix(pattern const& signs) {
    auto const is_plain = [](pattern_sign const& sign) { return !sign.is_wildcard && sign.text.front() != '\0'; };
    return !signs.empty() && signs.back().is_wildcard && signs.back().text == "%"
           && std::all_of(signs.begin(), signs.end() - 1, is_plain);
}

/// With a backslash as the escape, as PostgreSQL and Spark assume.
inline std::string as_like(pattern const& signs) {
    std::string text;
    for (auto const& [sign, is_wildcard] : signs) {
        text.append(!is_wildcard && (sign == "%" || sign == "_" || sign == "\\") ? "\\" : "").append(sign);
    }
    return text;
}

/// SQLite's LIKE ignores the case of ASCII and of nothing else, so GLOB is given each spelling that matches.
inline std::string as_glob(pattern const& signs, bool ignores_case) {
    std::string text;
    for (auto const& [sign, is_wildcard] : signs) {
        std::string const capital = ignores_case ? scalar::upper(sign) : std::string(sign);
        std::string const small = ignores_case ? scalar::lower(capital) : capital;
        if (is_wildcard) {
            text += sign == "%" ? '*' : '?';
        } else if (capital != small) {
            text += joined("[", capital, small, small == "σ" ? "ς]" : "]");
        } else {
            text += sign == "*" || sign == "?" || sign == "[" ? joined("[", sign, "]") : std::string(sign);
        }
    }
    return text;
}

inline fragment matching(fragment const& value, pattern const& signs, bool ignores_case, grammar const& rules) {
    bool const globs = rules.language == dialect::sqlite;
    std::string_view shape = globs ? "#1 GLOB $2" : ignores_case ? "#1 ILIKE $2" : "#1 LIKE $2";
    if (ignores_case && rules.language == dialect::postgresql) {
        shape = R"(#1 COLLATE "und-x-icu" ILIKE $2)";
    }
    fragment const literal{text_literal(globs ? as_glob(signs, ignores_case) : as_like(signs), rules.language)};
    return filled({shape, rank::comparison}, {value, literal}, data_type::boolean, rules);
}

}  // namespace relalg::detail::dialects
