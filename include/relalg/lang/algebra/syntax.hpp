#pragma once

#include <relalg/plan/diagnostics.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/operator_kinds.hpp>
#include <relalg/value/types.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The syntax of the algebra. RelaX and radb share it, and one parser; a `flavour` settles where they differ.
namespace relalg::detail::algebra {

enum class flavour : std::uint8_t { relax, relax_bags, radb };

struct name {
    std::string_view text;
    std::string_view place;
};

enum class scalar_expr_kind : std::uint8_t {
    literal,
    column,       ///< `qualifier` may be empty.
    position,     ///< As a column, whose `text` is its number from 1.
    all_columns,  ///< `*`, or `qualifier.*`.
    call,         ///< Of a function, an aggregate or a sign.
    cast,         ///< To `type`.
    compare,
    conjunction,
    disjunction,
    is_null,
    in_list,
    between,
    case_when,

    // Only in the calculus. The variable is `qualifier`, as it is in a column.
    membership,  ///< In the relation `text`.
    exists,
    for_all,
};

/// A scalar expression.
struct scalar_expr {
    scalar_expr_kind kind = scalar_expr_kind::literal;
    std::string_view place{};
    std::string_view text{};
    std::string_view qualifier{};
    data_type type = data_type::null;  ///< Of a literal or a cast.
    comparison op = comparison::equal;
    bool is_quoted = false;
    bool distinct = false;

    /// A comparison with `¬` before it. RelaX reads `¬ a = b` as `(¬ a) = b` if `a` is a boolean. Otherwise it means `¬
    /// (a = b)`, as in textbooks.
    bool follows_not = false;

    std::size_t height = 1;
    std::vector<scalar_expr const*> parts{};
};

/// One of the list that follows π, ρ, τ or γ.
struct item {
    scalar_expr const* value = nullptr;
    name title{};
    bool is_key = false;
    sort_order order{};
};

struct inline_column {
    name qualifier;
    name title;
    data_type type = data_type::null;  ///< Any number is `real`.
    bool is_declared = false;
};

enum class operator_kind : std::uint8_t {
    relation,  ///< Named `title`.
    inline_relation,
    select,
    project,
    rename,  ///< Any of `title`, `items` and `column_titles`.
    sort,
    group,
    distinct,
    product,
    join,
    right_semi_join,
    divide,
    set_operation,
};

/// An expression whose value is a relation.
struct operation {
    operator_kind kind = operator_kind::relation;
    std::string_view sign;  ///< As it stands in the source.
    join_kind join = join_kind::inner;
    set_kind set = set_kind::union_;
    bool is_bracketed = false;
    bool keeps_duplicates = false;  ///< It belongs to the algebra of bags.
    std::string_view warning;
    operation const* left = nullptr;
    operation const* right = nullptr;
    scalar_expr const* condition = nullptr;
    name title;
    std::vector<item> items;
    std::vector<name> column_titles;
    std::vector<inline_column> heading;
    std::vector<scalar_expr const*> cells;
};

/// A text, and the syntax that refers to it.
struct source_text : indexed_text {
    flavour notation;
    pool<scalar_expr> exprs;
    pool<operation> operations;
    pool<char> chars;

    bool has_operators = false;
    bool has_calculus = false;
    std::string_view unsafe_reading;  ///< How an unsafe formula was read, if one was.

    source_text(rewritten_text written, flavour written_in) : indexed_text(std::move(written)), notation(written_in) {}

    [[nodiscard]] bool is_relax() const { return notation != flavour::radb; }

    operation* add_operation(operator_kind kind, std::string_view sign, operation const* left = nullptr,
                             operation const* right = nullptr) {
        operation* const made = operations.make();
        made->kind = kind;
        made->sign = sign;
        made->left = left;
        made->right = right;
        return made;
    }

    [[noreturn]] void fail(error_kind kind, std::string_view place, std::string const& message) const {
        throw error_at(kind, message, *this, place);
    }
};

/// An expression, which keeps its source alive.
struct expression {
    std::shared_ptr<source_text const> source;
    operation const* body = nullptr;
};

/// An assignment of RelaX, or a view of radb.
struct definition {
    name title;
    expression value;
    std::string_view text;
};

using definitions = std::map<std::string, definition, std::less<>>;

enum class command : std::uint8_t { none, list, help, quit, source, clear, clear_with_readers, save, overwrite, sql };

/// Definitions and then perhaps a query, or else a command.
struct statement {
    std::string_view text;
    std::vector<definition> defined;
    expression query;
    command order = command::none;
    name subject;               ///< A view, or `*`.
    std::string_view argument;  ///< A file's name, or SQL.
};

inline std::string in_quotes(std::string_view text) {
    return std::string("\"").append(text).append("\"");
}

}  // namespace relalg::detail::algebra
