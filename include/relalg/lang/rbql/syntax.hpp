#pragma once

#include <relalg/lang/lexer.hpp>
#include <relalg/value/operator_kinds.hpp>
#include <relalg/value/types.hpp>

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// An RBQL query as it was written. Each `place` is a part of the source text, for errors to point at.
namespace relalg::detail::rbql {

inline constexpr lexicon spellings{
    .hash_comments = true, .python_quotes = true, .is_sql = false, .doubled_signs = "/*<>&|"};

/// The integer that `re.IGNORECASE` stands for.
inline constexpr std::string_view ignore_case_flag = "2";

/// The input, or the file that is joined to it.
enum class side : std::uint8_t { a, b };

enum class record_part : std::uint8_t { field, number, field_count, plan };

/// `a1`, `NR`, `NF`, `a.*` and their kin.
struct variable {
    side of = side::a;
    record_part part = record_part::field;
    std::int64_t field = 0;  ///< Counted from 1.

    [[nodiscard]] bool is_text() const { return part == record_part::field || part == record_part::plan; }

    friend auto operator<=>(variable, variable) = default;
};

enum class python_expr_kind : std::uint8_t {
    literal,  ///< Of `type`. `text` is its value or its spelling.
    variable,
    list,       ///< Or a tuple.
    call,       ///< Of the function, operator or method that `text` names. A method's object is its first part.
    aggregate,  ///< `text` is its name in small letters.
    chain,      ///< Of comparisons, with one of `relations` between each two parts.
    negation,
    conjunction,
    disjunction,
    case_when,  ///< The condition, and the results for true and false.
};

struct python_expr {
    python_expr_kind kind = python_expr_kind::literal;
    std::string_view place{};
    std::string text{};
    std::vector<python_expr> parts{};
    data_type type = data_type::null;
    rbql::variable variable{};
    std::vector<std::string_view> relations{};
    std::size_t height = 1;

    /// Whether `test` holds for this or for any expression within it.
    template <std::predicate<python_expr> Test>
    [[nodiscard]] bool has(Test const& test) const {
        return test(*this) || std::ranges::any_of(parts, [&](python_expr const& part) { return part.has(test); });
    }

    [[nodiscard]] bool has_a(python_expr_kind wanted) const {
        return has([=](python_expr const& part) { return part.kind == wanted; });
    }

    [[nodiscard]] bool reads(side file) const {
        return has([=](python_expr const& part) {
            return part.kind == python_expr_kind::variable && part.variable.of == file;
        });
    }

    /// Wherever each was written.
    friend bool operator==(python_expr const& a, python_expr const& b) {
        return a.kind == b.kind && a.text == b.text && a.type == b.type && a.variable == b.variable
               && a.relations == b.relations && a.parts == b.parts;
    }
};

struct select_item {
    python_expr value;
    std::string_view name;
};

struct assignment {
    std::int64_t field = 0;
    python_expr value;
};

struct sort_key {
    python_expr value;
    bool descending = false;
};

struct key_pair {
    python_expr from_a;
    python_expr from_b;
};

struct join_clause {
    join_kind kind = join_kind::inner;
    std::string file;
    std::string_view place;
    std::vector<key_pair> keys;
};

enum class duplicates : std::uint8_t { kept, dropped, counted };

/// A SELECT has `items`, and an UPDATE has `assignments`.
struct query {
    std::vector<select_item> items;
    std::vector<assignment> assignments;
    rbql::duplicates duplicates = duplicates::kept;
    std::optional<join_clause> join;
    std::optional<python_expr> condition;
    std::vector<python_expr> group_keys;
    std::vector<sort_key> order;
    std::optional<std::int64_t> limit;
};

}  // namespace relalg::detail::rbql
