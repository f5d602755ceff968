#pragma once

#include <relalg/dialects/fragment.hpp>

#include <array>
#include <string_view>

// How each dialect says each function and aggregate. A function that has no row, or no form in its row, is refused by
// name.
namespace relalg::detail::dialects {

/// Of a function's rows, the first that takes the operands and has a form for the dialect is chosen.
struct form_row {
    std::string_view name;

    /// A word for each: a type's name, `any`, `positive` or `natural` for a literal above or not below 0, `literal`,
    /// `exact` for an integer or a decimal, `scaled` for a decimal with a fixed scale, `sqlite_codes` for a format of
    /// dates that every SQLite knows, or `moment` for a timestamp where a date may stand as it is.
    std::string_view operands;

    std::array<form, 3> forms;  ///< By dialect.
};

namespace forms {

constexpr form sum(std::string_view text) {
    return {text, rank::sum};
}

constexpr form product(std::string_view text) {
    return {text, rank::product};
}

constexpr form test(std::string_view text) {
    return {text, rank::comparison};
}

/// For a form that differs from relalg's function on some values, as docs/dialects.md lists.
constexpr form nearly(form shape) {
    shape.is_exact = false;
    return shape;
}

constexpr std::array<form, 3> everywhere(form shape) {
    return {shape, shape, shape};
}

inline constexpr form none{};

// An integer that a form gives must have 64 bits. SQLite's arithmetic gets `grammar::overflow_check` as well.
// clang-format off
inline constexpr form_row functions[] = {
    {"+", "integer integer", everywhere(sum("@1 + #2"))},
    {"-", "integer integer", everywhere(sum("@1 - #2"))},
    {"*", "integer integer", everywhere(product("@1 * #2"))},
    {"-", "integer", {sum("0 - #1"), product("-@1"), product("-@1")}},
    {"/", "integer positive", {product("#1 / #2"), product("@1 / #2"), product("#1 div #2")}},
    {"/", "positive integer", {"iif(#2 = 0, {division by zero}, #1 / #2)", none, none}},
    {"/", "integer integer", {
        "CASE WHEN #2 = 0 AND #1 IS NOT NULL THEN {division by zero} "
            "WHEN #2 = -1 AND #1 = -9223372036854775808 THEN {integer overflow} ELSE #1 / #2 END",
        product("@1 / #2"), product("@1 div #2")}},
    {"%", "integer positive", everywhere(product("@1 % #2"))},
    {"%", "integer integer", {
        "iif(#2 = 0 AND #1 IS NOT NULL, {division by zero}, #1 % #2)", product("@1 % #2"), product("@1 % #2")}},
    // SQLite holds a decimal as a double, which rounding to the result's scale keeps right up to 15 digits. Spark
    // drops places where a result's declared digits would pass 38.
    {"+", "exact exact", {nearly("round(#1 + #2, $4)"), sum("#1 + #2"), nearly(sum("#1 + #2"))}},
    {"-", "exact exact", {nearly("round(#1 - #2, $4)"), sum("#1 - #2"), nearly(sum("#1 - #2"))}},
    {"*", "exact exact", {nearly("round(#1 * #2, $4)"), product("#1 * #2"), nearly(product("#1 * #2"))}},
    {"%", "exact exact", {
        nearly("iif(#2 = 0 AND #1 IS NOT NULL, {division by zero}, mod(round(#1 * 1e$4), round(#2 * 1e$4)) / 1e$4)"),
        product("#1 % #2"), product("#1 % #2")}},
    {"-", "decimal", {nearly(product("-#1")), product("-#1"), product("-#1")}},
    {"abs", "decimal", {nearly("abs($1)"), "abs($1)", "abs($1)"}},
    {"floor", "decimal", everywhere("floor($1)")},
    {"ceil", "decimal", everywhere("ceil($1)")},
    {"trunc", "decimal", {"trunc($1)", "trunc($1)", "if(#1 < 0, ceil($1), floor($1))"}},
    {"round", "decimal", {nearly("round($1)"), "round($1)", "round($1)"}},
    {"round", "decimal natural", {nearly("round($1, $2)"), "round($1, $2)", "round($1, $2)"}},
    {"round", "decimal literal", {none, none, "round($1, $2)"}},
    {"round", "decimal integer", {none, "round($1, #2::int)", none}},
    {"double", "decimal", {"CAST($1 AS REAL)", "#1::float8", "double($1)"}},
    {"integer", "decimal", {nearly("CAST($1 AS INTEGER)"), "trunc($1)::bigint", "bigint($1)"}},
    {"text", "scaled", {
        nearly("iif(#1 IS NULL, NULL, printf('%.$5f', $1))"), "round($1, $5)::text",
        "string(CAST($1 AS DECIMAL(38, $5)))"}},
    {"text", "decimal", {none, "trim_scale($1)::text", none}},
    {"decimal", "integer", {"#1", "#1::numeric", "CAST($1 AS DECIMAL(19))"}},
    {"decimal", "decimal", everywhere("#1")},
    {"decimal", "double", {nearly("#1"), nearly("#1::text::numeric"), none}},
    {"decimal", "text", {none, nearly("#1::numeric"), none}},
    {"decimal", "exact literal literal", {
        nearly("round($1, $3)"), "#1::numeric($2, $3)", "CAST($1 AS DECIMAL($2, $3))"}},
    {"decimal", "double literal literal", {
        nearly("round($1, $3)"), nearly("#1::text::numeric($2, $3)"), "CAST($1 AS DECIMAL($2, $3))"}},
    {"decimal", "text literal literal", {none, nearly("#1::numeric($2, $3)"), nearly("CAST($1 AS DECIMAL($2, $3))")}},

    {"+", "double double", everywhere(sum("@1 + #2"))},
    {"-", "double double", everywhere(sum("@1 - #2"))},
    {"*", "double double", everywhere(product("@1 * #2"))},
    {"-", "double", everywhere(product("-@1"))},
    {"/", "double positive", everywhere(product("@1 / #2"))},
    {"/", "double double", {
        "iif(#2 = 0 AND #1 IS NOT NULL, {division by zero}, @1 / #2)", product("@1 / #2"), product("@1 / #2")}},
    {"%", "double double", {
        nearly("iif(#2 = 0 AND #1 IS NOT NULL, {division by zero}, mod($1, $2))"), none, product("@1 % #2")}},
    {"not", "boolean", everywhere({"NOT #1", rank::negation})},
    {"||", "text text", everywhere(sum("#1 || #2"))},

    {"double", "integer", {"CAST($1 AS REAL)", "#1::float8", "double($1)"}},
    {"double", "text", {
        nearly("iif(CAST($1 AS NUMERIC) <> #1, {the text is not a valid double}, CAST($1 AS REAL))"),
        nearly("#1::float8"), nearly("double($1)")}},
    {"integer", "boolean", {"CAST($1 AS INTEGER)", "#1::int::bigint", "bigint($1)"}},
    {"integer", "double", {
        "iif(#1 < -9223372036854775808 OR #1 > 9223372036854775807, {integer overflow}, CAST($1 AS INTEGER))",
        "trunc(@1)::bigint", "if(#1 >= 9223372036854775808D, {integer overflow}, bigint($1))"}},
    {"integer", "text", {
        "iif(CAST($1 AS INTEGER) <> #1 OR #1 GLOB '*[.eE]*', {the text is not a valid integer}, CAST($1 AS INTEGER))",
        nearly("#1::bigint"), nearly("bigint($1)")}},
    {"boolean", "integer", everywhere(test("#1 <> 0"))},
    {"boolean", "text", {
        "CASE WHEN lower(trim($1)) IN ('true', '1') THEN 1 WHEN lower(trim($1)) IN ('false', '0') THEN 0 "
            "WHEN #1 IS NOT NULL THEN {the text is not a valid boolean} END",
        nearly("#1::boolean"), nearly("boolean($1)")}},
    {"text", "boolean", {"CASE $1 WHEN 1 THEN 'true' WHEN 0 THEN 'false' END", "#1::text", "string($1)"}},
    {"text", "integer", {"CAST($1 AS TEXT)", "#1::text", "string($1)"}},
    {"text", "date", {"CAST($1 AS TEXT)", "to_char(#1::timestamp, 'YYYY-MM-DD')", "string($1)"}},
    {"text", "time", {"CAST($1 AS TEXT)", "#1::text", none}},
    {"text", "timestamp", {
        "CAST($1 AS TEXT)", "rtrim(rtrim(to_char($1, 'YYYY-MM-DD HH24:MI:SS.US'), '0'), '.')", "string($1)"}},
    {"date", "timestamp", {"substr($1, 1, 10)", "#1::date", "date($1)"}},
    {"date", "text", {
        nearly("iif(date(substr($1, 1, 10), '+0 days') IS substr($1, 1, 10) AND (datetime($1) IS NULL) = (#1 IS NULL), "
               "substr($1, 1, 10), {the text is not a valid date})"),
        nearly("#1::date"), nearly("date($1)")}},
    {"time", "timestamp", {"substr($1, 12)", "#1::time", none}},
    {"time", "text", {none, nearly("#1::time"), none}},
    {"timestamp", "date", {sum("#1 || ' 00:00:00'"), "#1::timestamp", "CAST($1 AS TIMESTAMP_NTZ)"}},
    {"timestamp", "text", {none, nearly("#1::timestamp"), nearly("CAST($1 AS TIMESTAMP_NTZ)")}},

    {"abs", "any", everywhere("abs(@1)")},
    {"sign", "any", {"sign($1)", "sign(#1::float8)::bigint", "bigint(nanvl(sign($1), 0))"}},
    {"floor", "integer", everywhere("@1")},
    {"ceil", "integer", everywhere("@1")},
    {"trunc", "integer", everywhere("@1")},
    {"round", "integer", everywhere("@1")},
    // Spark rounds to an integer, which a large double does not fit. Such a double is whole already.
    {"floor", "double", {"floor(@1)", "floor(@1)", "if(abs($1) < 1e18, double(floor($1)), @1)"}},
    {"ceil", "double", {"ceil(@1)", "ceil(@1)", "if(abs($1) < 1e18, double(ceil($1)), @1)"}},
    {"trunc", "double", {"trunc(@1)", "trunc(@1)", "if(abs($1) < 1e18, double(bigint($1)), @1)"}},
    // PostgreSQL rounds a double's halves to even, and SQLite adds a half before it truncates.
    {"round", "double", {
        "iif(abs($1) < 0.5, 0.0, round($1))",
        "CASE WHEN abs(@1 - trunc(@1)) = 0.5 THEN trunc(@1) + sign(@1) ELSE round(@1) END", "round(@1)"}},
    {"round", "integer natural", everywhere("@1")},
    {"round", "integer literal", {none, none, "round(@1, $2)"}},
    {"round", "integer integer", {none, "round(#1::numeric, #2::int)::bigint", none}},
    {"round", "double natural", {nearly("round($1, $2)"), none, none}},
    {"round", "double literal", {none, none, "round(@1, $2)"}},
    {"round", "double integer", {none, nearly("round(#1::text::numeric, #2::int)::float8"), none}},
    {"sqrt", "double", {
        "iif(#1 < 0, {a negative number has no square root}, sqrt($1))", "sqrt(@1)",
        "if(#1 < 0, {a negative number has no square root}, sqrt($1))"}},
    {"power", "double double", {
        "CASE WHEN #1 = 0 AND #2 < 0 THEN {division by zero} "
            "WHEN #1 < 0 AND #2 <> trunc($2) THEN {a negative number has no fractional power} ELSE power($1, $2) END",
        "power(@1, @2)",
        "CASE WHEN #1 = 0 AND #2 < 0 THEN {division by zero} "
            "WHEN #1 < 0 AND #2 <> rint($2) THEN {a negative number has no fractional power} ELSE power($1, $2) END"}},
    {"exp", "double", {"exp($1)", nearly("exp(@1)"), "exp($1)"}},
    {"ln", "double", {
        "iif(#1 <= 0, {only a positive number has a logarithm}, ln($1))", "ln(@1)",
        "if(#1 <= 0, {only a positive number has a logarithm}, ln($1))"}},
    {"log10", "double", {
        nearly("iif(#1 <= 0, {only a positive number has a logarithm}, log10($1))"), "log10(@1)",
        "if(#1 <= 0, {only a positive number has a logarithm}, log10($1))"}},
    {"log", "double double", {none, nearly(product("ln(@2) / ln(@1)")), none}},
    {"sin", "double", {nearly("sin($1)"), "sin($1)", "sin($1)"}},
    {"cos", "double", {nearly("cos($1)"), "cos($1)", "cos($1)"}},
    {"tan", "double", {nearly("tan($1)"), "tan($1)", "tan($1)"}},
    {"atan2", "double double", everywhere("atan2($1, $2)")},
    {"pi", "", everywhere("pi()")},

    // SQLite knows the case of ASCII alone, so there a letter from further on is an error.
    {"upper", "text", {
        nearly("iif(#1 GLOB '*[µÀ-ֆႠ-ჿᲐ-ῼⰀ-ⴭＡ-ｚ]*', {SQLite has upper for ASCII only}, upper($1))"),
        nearly(product(R"(upper(#1 COLLATE "und-x-icu") COLLATE "C")")), nearly("upper($1)")}},
    {"lower", "text", {
        nearly("iif(#1 GLOB '*[µÀ-ֆႠ-ჿᲐ-ῼⰀ-ⴭＡ-ｚ]*', {SQLite has lower for ASCII only}, lower($1))"),
        nearly(product(R"(lower(#1 COLLATE "und-x-icu") COLLATE "C")")), nearly("lower($1)")}},
    {"length", "text", {"length($1)", "length($1)::bigint", "bigint(length($1))"}},
    {"substr", "text positive", everywhere("substr($1, $2)")},
    {"substr", "text integer", {
        "substr($1, $2)", "substr($1, (#2 + CASE WHEN #2 < 0 THEN length($1) + 1 ELSE 0 END)::int)",
        "substr($1, int($2))"}},
    {"substr", "text positive natural", everywhere("substr($1, $2, $3)")},
    {"substr", "text integer integer", {
        "iif(#3 < 0 AND #1 IS NOT NULL AND #2 IS NOT NULL, {a substring cannot have a negative length}, "
            "substr($1, $2, $3))",
        "substr($1, (#2 + CASE WHEN #2 < 0 THEN length($1) + 1 ELSE 0 END)::int, #3::int)",
        "if(#3 < 0 AND #1 IS NOT NULL AND #2 IS NOT NULL, {a substring cannot have a negative length}, "
            "substr($1, int($2), int(if(#2 = 0, #3 - 1, $3))))"}},
    {"left", "text natural", {"substr($1, 1, $2)", "left($1, $2)", "left($1, $2)"}},
    {"left", "text integer", {
        "substr($1, 1, iif(#2 < 0, max(length($1) + #2, 0), $2))", "left($1, #2::int)",
        "left($1, int(if(#2 < 0, length($1) + #2, $2)))"}},
    {"right", "text positive", {"substr($1, -$2)", "right($1, $2)", "right($1, $2)"}},
    {"right", "text integer", {
        "substr($1, 1 + iif(#2 < 0, 0 - #2, max(length($1) - #2, 0)))", "right($1, #2::int)",
        "right($1, int(if(#2 < 0, length($1) + #2, $2)))"}},
    {"trim", "text", everywhere("trim($1)")},
    {"ltrim", "text", everywhere("ltrim($1)")},
    {"rtrim", "text", everywhere("rtrim($1)")},
    {"trim", "text text", {"trim($1, $2)", "btrim($1, $2)", "btrim($1, $2)"}},
    {"ltrim", "text text", {"ltrim($1, $2)", "ltrim($1, $2)", "trim(LEADING #2 FROM #1)"}},
    {"rtrim", "text text", {"rtrim($1, $2)", "rtrim($1, $2)", "trim(TRAILING #2 FROM #1)"}},
    {"replace", "text text literal", everywhere("replace($1, $2, $3)")},
    {"replace", "text text text", {
        "iif(#3 IS NULL, NULL, replace($1, $2, $3))", "replace($1, $2, $3)", "replace($1, $2, $3)"}},
    {"instr", "text text", {"instr($1, $2)", "strpos($1, $2)::bigint", "bigint(instr($1, $2))"}},
    {"starts_with", "text text", {test("instr($1, $2) = 1"), "starts_with($1, $2)", "startswith($1, $2)"}},
    {"ends_with", "text text", {
        test("substr($1, length($1) - length($2) + 1) = #2"), test("right($1, length($2)) = #2"), "endswith($1, $2)"}},
    {"reverse", "text", {none, "reverse($1)", "reverse($1)"}},
    {"repeat", "text integer", {none, "repeat($1, #2::int)", "repeat($1, int($2))"}},
    {"lpad", "text integer text", {none, "lpad($1, #2::int, $3)", "lpad($1, int($2), $3)"}},
    {"rpad", "text integer text", {none, "rpad($1, #2::int, $3)", "rpad($1, int($2), $3)"}},

    // These are for a computed pattern. `patterns.hpp` translates a literal one.
    {"like", "text text", {
        test("#1 GLOB replace(replace(replace(replace(replace($2, '[', '[[]'), '*', '[*]'), '?', '[?]'), "
             "'%', '*'), '_', '?')"),
        test("#1 LIKE #2 ESCAPE ''"), test(R"(#1 LIKE replace($2, '\\', '\\\\'))")}},
    {"like", "text text text", {none, nearly(test("#1 LIKE #2 ESCAPE #3")), none}},
    {"ilike", "text text", {
        nearly("iif(#2 GLOB '*[µÀ-ֆႠ-ჿᲐ-ῼⰀ-ⴭＡ-ｚ]*', {SQLite has ILIKE for ASCII only}, #1 LIKE #2)"),
        nearly(test(R"(#1 COLLATE "und-x-icu" ILIKE #2 COLLATE "und-x-icu" ESCAPE '')")),
        nearly(test(R"(#1 ILIKE replace($2, '\\', '\\\\'))"))}},

    {"+", "date integer", {
        nearly("date($1, #2 || ' days')"), nearly(sum("#1 + #2::int")), nearly("date_add($1, int($2))")}},
    {"-", "date integer", {
        nearly("date($1, (0 - #2) || ' days')"), nearly(sum("#1 - #2::int")), nearly("date_sub($1, int($2))")}},
    {"-", "date date", {
        "CAST(julianday($1) - julianday($2) AS INTEGER)", "(#1 - #2)::bigint", "bigint(datediff($1, $2))"}},
    {"datediff", "moment moment", {
        "CAST(julianday(substr($1, 1, 10)) - julianday(substr($2, 1, 10)) AS INTEGER)",
        "(#1::date - #2::date)::bigint", "bigint(datediff($1, $2))"}},
    // SQLite's own functions round to the millisecond, which can change the day. So they are not given the fraction.
    {"year", "moment", {"CAST(substr($1, 1, 4) AS INTEGER)", "extract(year FROM $1)::bigint", "bigint(year($1))"}},
    {"quarter", "moment", {
        product("(CAST(substr($1, 6, 2) AS INTEGER) + 2) / 3"), "extract(quarter FROM $1)::bigint",
        "bigint(quarter($1))"}},
    {"month", "moment", {"CAST(substr($1, 6, 2) AS INTEGER)", "extract(month FROM $1)::bigint", "bigint(month($1))"}},
    {"week", "moment", {
        product("(strftime('%j', substr($1, 1, 10), '-3 days', 'weekday 4') + 6) / 7"),
        "extract(week FROM $1)::bigint", "bigint(weekofyear($1))"}},
    {"day", "moment", {"CAST(substr($1, 9, 2) AS INTEGER)", "extract(day FROM $1)::bigint", "bigint(day($1))"}},
    {"dayofweek", "moment", {
        "CAST(strftime('%w', substr($1, 1, 10)) AS INTEGER)", "extract(dow FROM $1)::bigint",
        "bigint(dayofweek($1) - 1)"}},
    {"dayofyear", "moment", {
        "CAST(strftime('%j', substr($1, 1, 10)) AS INTEGER)", "extract(doy FROM $1)::bigint", "bigint(dayofyear($1))"}},
    {"hour", "time", {"CAST(substr($1, 1, 2) AS INTEGER)", "extract(hour FROM $1)::bigint", none}},
    {"minute", "time", {"CAST(substr($1, 4, 2) AS INTEGER)", "extract(minute FROM $1)::bigint", none}},
    {"second", "time", {"CAST(substr($1, 7, 2) AS INTEGER)", "floor(extract(second FROM $1))::bigint", none}},
    {"hour", "timestamp", {"CAST(substr($1, 12, 2) AS INTEGER)", "extract(hour FROM $1)::bigint", "bigint(hour($1))"}},
    {"minute", "timestamp", {
        "CAST(substr($1, 15, 2) AS INTEGER)", "extract(minute FROM $1)::bigint", "bigint(minute($1))"}},
    {"second", "timestamp", {
        "CAST(substr($1, 18, 2) AS INTEGER)", "floor(extract(second FROM $1))::bigint", "bigint(second($1))"}},
    {"isoyear", "moment", {
        "CAST(strftime('%Y', substr($1, 1, 10), '-3 days', 'weekday 4') AS INTEGER)", "extract(isoyear FROM $1)::bigint",
        "bigint(extract(YEAROFWEEK FROM $1))"}},
    {"isodow", "moment", {
        sum("(strftime('%w', substr($1, 1, 10)) + 6) % 7 + 1"), "extract(isodow FROM $1)::bigint",
        "bigint(weekday($1) + 1)"}},
    {"date_trunc", "literal timestamp", {none, nearly("date_trunc($1, $2)"), none}},
    {"to_char", "timestamp literal", {none, nearly("to_char($1, $2)"), none}},
    {"strftime", "sqlite_codes timestamp", {nearly("strftime($1, $2)"), none, none}},
    {"epoch", "any", {none, "extract(epoch FROM $1)::float8", none}},
    {"-", "timestamp timestamp", {none, sum("#1 - #2"), none}},
    {"+", "any interval", {none, sum("#1 + #2"), none}},
    {"-", "any interval", {none, sum("#1 - #2"), none}},
    {"*", "interval double", {none, product("#1 * #2"), none}},
    {"/", "interval double", {none, product("#1 / #2"), none}},
    {"microseconds", "interval", {none, "(extract(epoch FROM $1) * 1000000)::bigint", none}},
    {"to_microseconds", "any", {none, nearly("justify_hours(#1 * INTERVAL '1 microsecond')"), none}},
    {"make_date", "integer integer integer", {
        none, nearly("make_date(#1::int, #2::int, #3::int)"), nearly("make_date(int($1), int($2), int($3))")}},
    {"last_day", "moment", {
        nearly("date(substr($1, 1, 10), 'start of month', '+1 month', '-1 day')"),
        "(date_trunc('month', #1::timestamp) + INTERVAL '1 month - 1 day')::date", "last_day($1)"}},
    {"add_days", "date integer", {
        nearly("date($1, #2 || ' days')"), nearly(sum("#1 + #2::int")), nearly("date_add($1, int($2))")}},
    {"add_days", "timestamp integer", {
        nearly(sum("date(substr($1, 1, 10), #2 || ' days') || substr($1, 11)")),
        nearly(sum("#1 + #2 * INTERVAL '1 day'")), nearly("timestampadd(DAY, $2, $1)")}},
    // SQLite lets a day that the month lacks run into the next month.
    {"add_months", "date integer", {
        nearly("min(date($1, #2 || ' months'), date($1, 'start of month', (#2 + 1) || ' months', '-1 day'))"),
        nearly("(#1 + #2 * INTERVAL '1 month')::date"), nearly("add_months($1, int($2))")}},
    {"add_months", "timestamp integer", {
        nearly(sum("min(date(substr($1, 1, 10), #2 || ' months'), "
                   "date(substr($1, 1, 10), 'start of month', (#2 + 1) || ' months', '-1 day')) || substr($1, 11)")),
        nearly(sum("#1 + #2 * INTERVAL '1 month'")), nearly("timestampadd(MONTH, int($2), $1)")}},
    {"add_seconds", "timestamp integer", {
        nearly(sum("datetime(substr($1, 1, 19), #2 || ' seconds') || substr($1, 20)")),
        nearly(sum("#1 + #2 * INTERVAL '1 second'")), nearly("timestampadd(SECOND, $2, $1)")}},
    {"add_seconds", "time integer", {
        sum("time(substr($1, 1, 8), (#2 % 86400) || ' seconds') || substr($1, 9)"),
        sum("#1 + #2 % 86400 * INTERVAL '1 second'"), none}},
};

// `$2` is DISTINCT, `$3` an OVER clause and `$7` an ORDER BY, or nothing. A form without one cannot take that. `$6` is
// the second operand. Text comes in the order of its code points.
inline constexpr form_row aggregates[] = {
    {"count", "", everywhere("count(*)$3")},
    {"count", "any", everywhere("count($2$1)$3")},
    {"count", "any any", {
        "count($2iif(#1 IS NULL OR #6 IS NULL, NULL, quote($1) || ',' || quote($6)))$3",
        "count($2CASE WHEN #1 IS NOT NULL AND #6 IS NOT NULL THEN ($1, $6) END)$3", "count($2$1, $6)$3"}},
    {"sum", "integer", {"sum($2$1)$3", "sum($2$1)$3::bigint", "sum($2$1)$3"}},
    {"sum", "decimal", {nearly("round(sum($2$1)$3, $4)"), "sum($2$1)$3", "sum($2$1)$3"}},
    {"sum", "double", everywhere("sum($2@1)$3")},
    {"avg", "integer", {"avg($2$1)$3", product("sum($2$1)$3::float8 / count($2$1)$3"), "avg($2$1)$3"}},
    {"avg", "double", {"avg($2$1)$3", "avg($2@1)$3", "avg($2@1)$3"}},
    {"min", "boolean", {none, "bool_and($2$1)$3", none}},
    {"max", "boolean", {none, "bool_or($2$1)$3", none}},
    {"min", "any", everywhere("min($2$1)$3")},
    {"max", "any", everywhere("max($2$1)$3")},
    {"median", "any", {none, "percentile_cont(0.5) WITHIN GROUP (ORDER BY $1)", "percentile($2$1, 0.5)$3"}},
    {"variance", "any", {none, "var_samp($2#1::float8)$3", "var_samp($2$1)$3"}},
    {"var_samp", "any", {none, "var_samp($2#1::float8)$3", "var_samp($2$1)$3"}},
    {"var_pop", "any", {none, "var_pop($2#1::float8)$3", "var_pop($2$1)$3"}},
    {"stddev", "any", {none, "stddev_samp($2#1::float8)$3", "stddev_samp($2$1)$3"}},
    {"stddev_samp", "any", {none, "stddev_samp($2#1::float8)$3", "stddev_samp($2$1)$3"}},
    {"stddev_pop", "any", {none, "stddev_pop($2#1::float8)$3", "stddev_pop($2$1)$3"}},
    {"corr", "any any", {none, "corr($2$1, $6)$3", none}},
    {"covar_samp", "any any", {none, "covar_samp($2$1, $6)$3", "covar_samp($2$1, $6)$3"}},
    {"covar_pop", "any any", {none, "covar_pop($2$1, $6)$3", "covar_pop($2$1, $6)$3"}},
    {"quantile_cont", "any literal", {none, "percentile_cont($6) WITHIN GROUP (ORDER BY $1)", "percentile($2$1, $6)$3"}},
    {"quantile_disc", "any literal", {none, "percentile_disc($6) WITHIN GROUP (ORDER BY $1)", none}},
    {"arg_min", "any any", {
        none, nearly("(array_agg($1 ORDER BY $6) FILTER (WHERE #1 IS NOT NULL AND #6 IS NOT NULL))[1]"),
        nearly("min_by($1, if(#1 IS NULL, NULL, $6))$3")}},
    {"arg_max", "any any", {
        none, nearly("(array_agg($1 ORDER BY $6 DESC) FILTER (WHERE #1 IS NOT NULL AND #6 IS NOT NULL))[1]"),
        nearly("max_by($1, if(#1 IS NULL, NULL, $6))$3")}},
    {"string_agg", "text text", {
        nearly("group_concat($1, $6)"), nearly("string_agg($2$1, $6$7)$3"), none}},
};
// clang-format on

}  // namespace forms
}  // namespace relalg::detail::dialects
