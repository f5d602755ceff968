#pragma once

#include <relalg/plan/list.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/operator_kinds.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/window_frame.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// A query as it was written. Each `place` is a part of the source text, for errors to point at.
namespace relalg::detail::sql {

struct query;
struct window_spec;

enum class sql_expr_kind : std::uint8_t {
    null,
    literal,    ///< Of `type`, spelt `text`.
    column,     ///< `qualifier.text`.
    parameter,  ///< `:name`, or the `ordinal`th `?`.
    call,       ///< A function, an aggregate or an operator, named `text`.
    compare,
    same,
    is_null,
    conjunction,
    disjunction,
    between,
    in_list,
    case_when,    ///< Condition, result, …, and the ELSE.
    simple_case,  ///< The operand, then as `case_when` with values in place of conditions.
    cast,
    try_cast,
    interval,  ///< So many of the unit `text`.
    row,       ///< `(a, b)`
    exists,
    scalar_query,
    any,  ///< `parts[0] op ANY (subquery)`. IN and ALL are written with this.
};

struct sql_expr {
    sql_expr_kind kind = sql_expr_kind::null;
    data_type type = data_type::null;
    comparison op = comparison::equal;
    bool distinct = false;
    bool quoted = false;
    std::size_t ordinal = 0;
    std::size_t height = 1;
    std::string_view place;
    std::string_view qualifier;
    std::string_view text;
    list<sql_expr const*> parts;
    query const* subquery = nullptr;
    std::span<sort_order const> orders;  ///< Of an aggregate, whose last `parts` are their keys.
    window_spec const* over = nullptr;
};

using sql_expr_list = list<sql_expr const*>;

struct name {
    std::string_view text;
    std::string_view place;
};

struct select_item {
    sql_expr const* value = nullptr;  ///< Null for `*`, or for `alias.*`.
    name alias;
};

struct order_item {
    sql_expr const* value = nullptr;
    sort_order order;
};

struct written_bound {
    bool is_unbounded = false;
    bool precedes = false;
    sql_expr const* offset = nullptr;  ///< Null for CURRENT ROW.
};

struct written_frame {
    std::string_view place;  ///< Empty where there is none.
    frame_unit unit = frame_unit::range;
    frame_exclusion exclusion = frame_exclusion::no_others;
    written_bound start{true, true};
    written_bound end{};
};

/// What follows OVER, or an item of WINDOW.
struct window_spec {
    name title;
    name base;  ///< The named window that it adds to.
    sql_expr_list partition;
    list<order_item> order;
    written_frame frame;
};

/// An item of FROM: a join where there is a `left`, else a subquery, else a named table.
struct from_item {
    name table;
    name schema{};
    name alias{};
    list<name> columns{};  ///< New names for a table's columns, or the names in USING.
    query const* subquery = nullptr;
    from_item const* left = nullptr;
    from_item const* right = nullptr;
    join_kind join = join_kind::inner;
    bool natural = false;
    bool with_row_numbers = false;  ///< Adds the hidden column `row_number_name`, for UPDATE and DELETE.
    sql_expr const* condition = nullptr;
};

inline constexpr std::string_view row_number_name = "\x01row";

/// A query with a name: an item of WITH, or a view.
struct named_query {
    name title;
    list<name> columns;
    query const* body = nullptr;
    bool is_read_again = false;  ///< An item of WITH whose name the query has more than once.
};

enum class query_kind : std::uint8_t { select, values, set_operation, nested };

struct query {
    query_kind kind = query_kind::select;
    std::string_view place;
    list<named_query> with;
    bool recursive = false;

    bool distinct = false;  ///< Of a SELECT or a set operation.
    list<select_item> items;
    from_item const* from = nullptr;
    sql_expr const* where = nullptr;
    sql_expr_list group_by;
    list<list<std::size_t>> grouping_sets;  ///< Positions in `group_by`. Empty for a plain GROUP BY.
    sql_expr const* having = nullptr;
    list<window_spec const*> windows;

    list<sql_expr_list> rows;

    set_kind set = set_kind::union_;
    query const* left = nullptr;  ///< Also the query inside a nested one.
    query const* right = nullptr;

    list<order_item> order_by;
    sql_expr const* limit = nullptr;
    sql_expr const* offset = nullptr;
};

/// Owns the parts of a statement. It refers to the source text, which must outlive it.
struct syntax_store {
    pool<sql_expr> exprs;
    pool<from_item> from_items;
    pool<query> queries;
    pool<window_spec> windows;
    pool<sort_order> orders;
    pool<char> chars;
    list<std::string_view> table_names;  ///< Each that a FROM reads.
    std::size_t positional_parameters = 0;
};

}  // namespace relalg::detail::sql
