#pragma once

#include <relalg/dialects/target.hpp>
#include <relalg/value/error.hpp>
#include <relalg/value/format.hpp>
#include <relalg/value/utf8.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// What differs between dialects, functions apart. `fragment.hpp` explains the marks in a form, such as `$1`.
namespace relalg::detail::dialects {

/// By the kind of a `data_type`, up to `other`. Empty where there is nothing.
using form_by_type = std::array<std::string_view, static_cast<std::size_t>(data_type::other) + 1>;

struct grammar {
    dialect language;
    std::string_view title;

    form_by_type literals{};  ///< Of the value as relalg prints it.
    form_by_type casts{};     ///< From a narrower type of the same kind, or from NULL.
    std::string_view truth = "TRUE";
    std::string_view falsehood = "FALSE";
    std::string_view infinity{};  ///< This and the next are for a dialect whose literals are all finite.
    std::string_view not_a_number{};
    std::string_view same{};            ///< Equality that holds between NULLs.
    std::string_view in_byte_order{};   ///< Text that sorts by code point. Empty where all text does.
    std::string_view raise{};           ///< An error with a message.
    std::string_view overflow_check{};  ///< Of integer arithmetic. Empty where that checks itself.

    std::string_view calendar_check{};  ///< Of a stored date or timestamp. Empty where all are in relalg's calendar.
    std::string_view cross_join = "CROSS JOIN";
    std::string_view values_column = "column";  ///< What VALUES calls its columns, before their numbers.
    std::string_view no_limit{};                ///< Where OFFSET needs a LIMIT.
    std::string_view fence{};                   ///< Keeps an enclosing query's conditions out of a subquery.
    std::string_view anchor{};  ///< A truth that keeps the condition which it guards from being copied below a join.
    std::int64_t largest_limit = std::numeric_limits<std::int64_t>::max();

    bool has_typed_nulls = true;
    bool nulls_sort_lowest = true;
    bool has_bag_operators = true;  ///< INTERSECT ALL and EXCEPT ALL.
    bool has_recursive_union = true;
    bool has_every_frame = true;            ///< With GROUPS and EXCLUDE.
    bool checks_scalar_subqueries = true;   ///< Whether a second row is an error.
    bool compares_numbers_exactly = false;  ///< Otherwise an integer is rounded before it meets a double.
    bool full_join_needs_key = false;
    bool nests_freely = true;  ///< Whether a subquery may stand in any clause, and read any enclosing query.

    [[nodiscard]] constexpr bool has_intervals() const {
        return !literals[static_cast<std::size_t>(data_type::interval)].empty();
    }
};

inline constexpr std::array<grammar, 3> grammars{{
    {.language = dialect::sqlite,
     .title = "SQLite",
     .literals = {"", "", "$1", "$1", "", "'$1'", "'$1'", "'$1'", "$1"},
     .casts = {"", "", "", "CAST($1 AS REAL)"},
     .truth = "1",  // TRUE would mean a column of that name.
     .falsehood = "0",
     .infinity = "9e999",
     .same = "IS",
     .raise = "json_extract('{}', $1)",  // The message is no JSON path, and SQLite quotes it in saying so.
     .overflow_check = "iif(typeof($1) = 'real', {integer overflow}, $1)",
     .cross_join = "JOIN",  // CROSS JOIN would fix the order of the loops.
     .no_limit = "LIMIT -1",
     .fence = "LIMIT -1 OFFSET 0",
     .has_typed_nulls = false,
     .has_bag_operators = false,
     .checks_scalar_subqueries = false,
     .compares_numbers_exactly = true},

    {.language = dialect::postgresql,
     .title = "PostgreSQL",
     .literals = {"", "", "$1", "'$1'::float8", "", "DATE '$1'", "TIME '$1'", "TIMESTAMP '$1'", "$1::numeric",
                  "INTERVAL '$1'"},
     .casts = {"#1::text", "#1::boolean", "#1::bigint", "#1::float8", "#1::text", "#1::date", "#1::time",
               "#1::timestamp", "#1::numeric", "#1::interval"},
     .same = "IS NOT DISTINCT FROM",
     .in_byte_order = "#1 COLLATE \"C\"",
     .calendar_check = "CASE WHEN #1 NOT BETWEEN DATE '0001-01-01' AND TIMESTAMP '9999-12-31 23:59:59.999999' "
                       "THEN ('outside the calendar: ' || #1::text)::date ELSE $1 END",
     .fence = "OFFSET 0",
     .nulls_sort_lowest = false,
     .full_join_needs_key = true},

    {.language = dialect::spark,
     .title = "Spark",
     .literals = {"", "", "$1", "$1D", "", "DATE '$1'", "", "TIMESTAMP_NTZ '$1'", "$1BD"},
     .casts = {"string($1)", "boolean($1)", "bigint($1)", "double($1)", "string($1)", "date($1)", "",
               "CAST($1 AS TIMESTAMP_NTZ)"},
     .infinity = "double('Infinity')",
     .not_a_number = "double('NaN')",
     .same = "<=>",
     .raise = "raise_error($1)",
     .values_column = "col",
     .anchor = "spark_partition_id() >= 0",
     .largest_limit = std::numeric_limits<std::int32_t>::max(),
     .has_recursive_union = false,
     .has_every_frame = false,
     .nests_freely = false},
}};

constexpr grammar const& grammar_of(dialect language) {
    return grammars[static_cast<std::size_t>(language)];
}

/// What a dialect cannot say with relalg's meaning.
class refusal : public error {
public:
    refusal(dialect language, std::string_view feature)
        : error(error_kind::unsupported,
                std::string(grammar_of(language).title).append(" cannot express ").append(feature)) {}
};

template <std::convertible_to<std::string_view>... Parts>
std::string joined(Parts const&... parts) {
    std::string text;
    (text.append(parts), ...);
    return text;
}

/// Adds an item to a list.
inline void append_item(std::string& list, std::string_view separator, std::string_view item) {
    list.append(list.empty() ? "" : separator).append(item);
}

inline void check_is_utf8(std::string_view text, dialect language) {
    for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
        size = valid_code_point_size(text);
        if (size == 0) {
            throw refusal(language, "text that is not UTF-8");
        }
    }
}

inline std::string quoted_name(std::string_view name, dialect language) {
    check_is_utf8(name, language);
    if (name.find('\0') != std::string_view::npos) {
        throw refusal(language, "a name with a NUL character");
    }
    if (name.empty() && language == dialect::postgresql) {
        throw refusal(language, "an empty name");
    }
    // Spark puts variables in place of these before it reads the statement, and a name has no escapes.
    if (language == dialect::spark && name.find("${") != std::string_view::npos) {
        throw refusal(language, joined("the name \"", name, R"(", since it has "${")"));
    }
    std::string text;
    append_quoted(text, name, language == dialect::spark ? '`' : '"');
    return text;
}

constexpr bool is_control(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

/// With a backslash before each quote and backslash, and with control characters and `also` in octal.
inline std::string with_escapes(std::string_view text, std::string_view quote, std::string_view also) {
    std::string out = "'";
    for (char const c : text) {
        if (is_control(c) || also.find(c) != std::string_view::npos) {
            out += {'\\', static_cast<char>('0' + c / 64), static_cast<char>('0' + c / 8 % 8),
                    static_cast<char>('0' + c % 8)};
        } else if (c == '\'') {
            out += quote;
        } else {
            out.append(c == '\\' ? 2 : 1, c);
        }
    }
    return out + '\'';
}

/// SQLite has no escapes, so control characters are joined on.
inline std::string sqlite_literal(std::string_view text) {
    std::string out = "'";
    bool is_joined = false;
    for (char const c : text) {
        if (is_control(c)) {
            out += joined("' || char(", std::to_string(int{c}), ") || '");
            is_joined = true;
        } else {
            out.append(c == '\'' ? 2 : 1, c);
        }
    }
    return is_joined ? joined("(", out, "')") : out + '\'';
}

/// It is on one line, and means the same whatever PostgreSQL's `standard_conforming_strings` is.
inline std::string text_literal(std::string_view text, dialect language) {
    check_is_utf8(text, language);
    if (language == dialect::sqlite) {
        return sqlite_literal(text);
    }
    if (language == dialect::spark) {
        return with_escapes(text, "\\'", text.find("${") != std::string_view::npos ? "$" : "");
    }
    if (text.find('\0') != std::string_view::npos) {
        throw refusal(language, "text with a NUL character");
    }
    std::string const escaped = with_escapes(text, "''", "");
    return escaped.find('\\') != std::string::npos ? 'E' + escaped : escaped;
}

}  // namespace relalg::detail::dialects
