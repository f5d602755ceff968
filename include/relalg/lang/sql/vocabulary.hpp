#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/value/aggregate_table.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/utf8.hpp>

#include <cstdint>
#include <string_view>

// SQL's words for types, comparisons and aggregates.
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
    {"integer", data_type::integer},     {"int", data_type::integer},        {"bigint", data_type::integer},
    {"smallint", data_type::integer},    {"tinyint", data_type::integer},    {"signed", data_type::integer},
    {"int4", data_type::integer},        {"int8", data_type::integer},       {"double", data_type::real},
    {"real", data_type::real},           {"float", data_type::real},         {"float8", data_type::real},
    {"decimal", data_type::decimal},     {"numeric", data_type::decimal},    {"text", data_type::text},
    {"varchar", data_type::text},        {"char", data_type::text},          {"character", data_type::text},
    {"nvarchar", data_type::text},       {"string", data_type::text},        {"boolean", data_type::boolean},
    {"bool", data_type::boolean},        {"date", data_type::date},          {"time", data_type::time},
    {"timestamp", data_type::timestamp}, {"datetime", data_type::timestamp}, {"interval", data_type::interval},
    {"bpchar", data_type::text}};

struct comparison_spelling {
    spelling sign;
    comparison op;
};

inline constexpr comparison_spelling comparison_spellings[] = {
    {"=", comparison::equal},       {"<", comparison::less},           {">", comparison::greater},
    {"<=", comparison::less_equal}, {">=", comparison::greater_equal}, {"<>", comparison::not_equal},
    {"!=", comparison::not_equal},  {"==", comparison::equal}};

/// The row of the aggregate table that a name or a synonym stands for, or `not_found`.
constexpr std::size_t find_written_aggregate(std::string_view name) {
    constexpr std::string_view synonyms[][2] = {{"bool_and", "min"},
                                                {"every", "min"},
                                                {"bool_or", "max"},
                                                {"group_concat", "string_agg"},
                                                {"listagg", "string_agg"},
                                                {"min_by", "arg_min"},
                                                {"max_by", "arg_max"},
                                                {"quantile", "quantile_disc"},
                                                {"percentile_cont", "quantile_cont"},
                                                {"percentile_disc", "quantile_disc"}};
    for (auto const& [written, meant] : synonyms) {
        name = equal_ignoring_case(written, name) ? meant : name;
    }
    return find_aggregate(name);
}

}  // namespace relalg::detail::sql
