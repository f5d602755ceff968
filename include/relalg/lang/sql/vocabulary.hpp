#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <cstdint>
#include <string_view>

// SQL's words for types, comparisons and units of time.
namespace relalg::detail::sql {

/// Words that cannot be names unless they are quoted.
inline constexpr spelling reserved_words[] = {
    "all",       "and",   "as",     "between", "case",  "cross", "distinct", "else",    "end",  "except",
    "exists",    "false", "fetch",  "from",    "full",  "group", "having",   "ilike",   "in",   "inner",
    "intersect", "into",  "is",     "join",    "left",  "like",  "limit",    "natural", "not",  "null",
    "offset",    "on",    "or",     "order",   "outer", "right", "select",   "set",     "then", "true",
    "union",     "using", "values", "when",    "where", "with"};

constexpr bool is_reserved(token const& word) {
    bool found = false;
    for (spelling const& reserved : reserved_words) {
        found = found || reserved.code == word.code;
    }
    return found;
}

struct type_spelling {
    spelling word;
    data_type type;
};

inline constexpr type_spelling type_spellings[] = {
    {"integer", data_type::integer},     {"int", data_type::integer},       {"bigint", data_type::integer},
    {"smallint", data_type::integer},    {"tinyint", data_type::integer},   {"signed", data_type::integer},
    {"int4", data_type::integer},        {"int8", data_type::integer},      {"double", data_type::real},
    {"real", data_type::real},           {"float", data_type::real},        {"float8", data_type::real},
    {"decimal", data_type::decimal},     {"numeric", data_type::decimal},   {"text", data_type::text},
    {"varchar", data_type::text},        {"char", data_type::text},         {"character", data_type::text},
    {"nvarchar", data_type::text},       {"string", data_type::text},       {"boolean", data_type::boolean},
    {"bool", data_type::boolean},        {"date", data_type::date},         {"time", data_type::time},
    {"timestamp", data_type::timestamp}, {"datetime", data_type::timestamp}};

struct comparison_spelling {
    spelling sign;
    comparison op;
};

inline constexpr comparison_spelling comparison_spellings[] = {
    {"=", comparison::equal},       {"<", comparison::less},           {">", comparison::greater},
    {"<=", comparison::less_equal}, {">=", comparison::greater_equal}, {"<>", comparison::not_equal},
    {"!=", comparison::not_equal},  {"==", comparison::equal}};

/// Adding an INTERVAL calls `function` with its amount times `multiple`.
struct time_unit {
    std::string_view name;
    std::string_view function;
    std::int64_t multiple;
};

inline constexpr time_unit time_units[] = {{"year", "add_months", 12},    {"quarter", "add_months", 3},
                                           {"month", "add_months", 1},    {"week", "add_days", 7},
                                           {"day", "add_days", 1},        {"hour", "add_seconds", 3600},
                                           {"minute", "add_seconds", 60}, {"second", "add_seconds", 1}};

/// The unit that `word` names, in the singular or the plural; or `not_found`.
constexpr std::size_t find_unit(std::string_view word) {
    word.remove_suffix(!word.empty() && ascii_lower(word.back()) == 's' ? 1 : 0);
    for (std::size_t i = 0; i < std::size(time_units); ++i) {
        if (equal_ignoring_case(time_units[i].name, word)) {
            return i;
        }
    }
    return not_found;
}

}  // namespace relalg::detail::sql
