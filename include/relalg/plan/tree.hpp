#pragma once

#include <relalg/plan/column_list.hpp>
#include <relalg/plan/list.hpp>
#include <relalg/plan/node_kind.hpp>
#include <relalg/value/compare.hpp>
#include <relalg/value/operator_kinds.hpp>
#include <relalg/value/types.hpp>
#include <relalg/value/window_frame.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

// An algebra expression as plain data. Front ends make plans, rules rewrite them, and views, the engine and the
// printers read them.
namespace relalg::detail {

struct column_info {
    std::string_view qualifier;
    std::string_view name;
    data_type type = data_type::null;
    /// Where a stored column is held as text but its values have another order: what it is, and what to write instead.
    std::string_view why_unordered{};
    std::size_t distinct_values = 0;  ///< A bound on those of the stored column that it comes from. 0 where unknown.
    std::uint8_t digits = 0;          ///< As an expression's.
};

enum class expr_kind : std::uint8_t {
    column,     ///< `index` is its id. A C++ expression names it in `text` instead.
    null,       ///< Of any type.
    literal,    ///< Text, or the spelling of a double, is in `text`; any other value as a column holds it.
    parameter,  ///< `index` counts the arguments of `sql<"…">`. At run time a parameter is a literal.
    call,       ///< `index` is a row of the function table.
    user_call,  ///< `index` counts the database's own functions.
    compare,    ///< `index` is the `comparison`.
    same,       ///< Equality that also holds between two NULLs.
    may_equal,  ///< Equality that also holds where either side is NULL: what NOT IN must rule out.
    is_null,
    conjunction,
    disjunction,
    case_when,  ///< Condition, result, …, and a last result for the rows that are left.
    coalesce,
    in_list,      ///< The value, then the candidates.
    aggregate,    ///< `index` is a row of the aggregate table. The keys of its `orders` follow its operands.
    window_call,  ///< `index` is the `window_function`.
    opaque,       ///< A C++ function, which can only be named.
};

inline constexpr std::string_view lambda_name = "λ";

/// An expression never changes once it is made, so several may share a part.
struct expr {
    expr_kind kind = expr_kind::null;
    data_type type = data_type::null;
    bool distinct = false;
    bool may_be_exact = false;  ///< A double only for want of a decimal beside it, as `n * 1.1` is for an integer `n`.
    std::uint8_t digits = 0;    ///< A bound on those of an integer or a decimal, if one below its type's is known.
    std::size_t index = not_found;
    std::int64_t integer = 0;
    std::string_view text;
    list<expr const*> args;
    std::span<sort_order const> orders;   ///< In which an aggregate takes its rows.
    window_frame const* frame = nullptr;  ///< Of a call in a window. Null for the default.
};

using expr_list = list<expr const*>;
using expr_span = std::span<expr const* const>;

/// How a projection was written. Only printers care. A `merge` completes the natural join below it.
enum class project_style : std::uint8_t { select, extend, rename, qualify, merge };

/// One operator. `node_kind` says which fields each kind uses.
struct node {
    node_kind kind = node_kind::values;
    node* left = nullptr;
    node* right = nullptr;
    column_list columns;
    expr_list exprs;
    std::string_view name;
    std::size_t rows = 0;  ///< Of a scan's table or of `values`, or the estimate for a join. 0 where unknown.

    // Sources
    std::size_t table = 0;      ///< A position in `run_context::tables`.
    std::size_t subtree = 0;    ///< A position in `logical_plan::shared`.
    std::size_t recursion = 0;  ///< Pairs a recursion with its working table.
    list<std::size_t> positions;
    std::string_view statement;      ///< SQL that the database of a scan's table runs. `positions` are of its result.
    std::string_view index_columns;  ///< Those of the index through which a scan reads, if it does.
    list<std::uint32_t> found_rows;  ///< What the index of a run-time table found, ascending.

    // Operators of one input
    double selectivity = 0;  ///< The fraction of a sample that a restriction keeps. 0 where none was taken.
    project_style style = project_style::select;
    std::size_t key_count = 0;
    list<sort_order> orders;
    std::size_t top_rows = 0;
    column_list partition;

    // Set operations and recursion
    set_kind set = set_kind::union_;
    bool keeps_duplicates = false;
    std::size_t most_rounds = static_cast<std::size_t>(-1);  ///< How often a recursion's step may run.
    std::size_t best_column = not_found;  ///< Of rows that differ only here, a recursion keeps the first by `orders`.

    // Joins
    join_kind join = join_kind::inner;
    bool natural = false;       ///< It was written as a join on the attributes that have the same name.
    bool dependent = false;     ///< The right input may read the left one's columns. Unnesting removes this.
    bool settled = false;       ///< Join ordering must leave the sides of this inner join as they are.
    bool right_guards = false;  ///< The right input may hold conditions that were written before the join's own.
    bool left_first = false;    ///< The small left input is stored first, so that its keys can filter the right one.
    expr const* test =
        nullptr;  ///< An as-of join's inequality. A mark is the three-valued OR of this over the matches.
    expr const* guard = nullptr;  ///< Left rows that fail this must not cause a dependent join's right side to run.
};

/// Owns a tree and everything in it. Its builders have hundreds of callers, so inlining them would slow compilation.
class logical_plan {
public:
    node* root = nullptr;
    column_list result;  ///< Which of the root's columns are the answer, in order.
    list<column_info> result_heading;
    list<node*> shared;  ///< Subtrees that run once and are read from several places.
    list<column_info> columns;

    [[gnu::noinline]] constexpr column_id add_column(column_info info) {
        columns.push_back(info);
        return columns.size() - 1;
    }

    [[gnu::noinline]] constexpr node* add_node(node_kind kind, node* left = nullptr, node* right = nullptr) {
        node* const added = nodes_.make();
        added->kind = kind;
        added->left = left;
        added->right = right;
        return added;
    }

    [[gnu::noinline]] constexpr expr* add_expr(expr_kind kind, data_type type, expr_list args = {}) {
        expr* const added = exprs_.make();
        added->kind = kind;
        added->type = type;
        added->args = static_cast<expr_list&&>(args);
        return added;
    }

    constexpr expr const* integer(std::int64_t value, data_type type = data_type::integer) {
        expr* const literal = add_expr(expr_kind::literal, type);
        literal->integer = value;
        return literal;
    }

    constexpr node* add_join(join_kind kind, node* left, node* right, expr_list conjuncts = {}) {
        node* const join = add_node(node_kind::join, left, right);
        join->join = kind;
        join->exprs = static_cast<expr_list&&>(conjuncts);
        return join;
    }

    /// The input itself where there is nothing to test.
    constexpr node* add_restrict(node* input, expr_list conjuncts) {
        if (conjuncts.empty()) {
            return input;
        }
        node* const restriction = add_node(node_kind::restrict, input);
        restriction->exprs = static_cast<expr_list&&>(conjuncts);
        return restriction;
    }

    /// Adds a column to a project or a group.
    [[gnu::noinline]] constexpr column_id define(node& in, expr const* definition, std::string_view name) {
        in.exprs.push_back(definition);
        in.columns.push_back(add_column({{}, name, definition->type, {}, 0, definition->digits}));
        return in.columns.back();
    }

    /// Lets a column of its input through a project or a group. It keeps its id.
    [[gnu::noinline]] constexpr column_id pass(node& through, column_id column) {
        if (!through.columns.contains(column)) {
            through.exprs.push_back(read(column));
            through.columns.push_back(column);
        }
        return column;
    }

    [[gnu::noinline]] constexpr expr const* read(column_id column) {
        expr* const reference = add_expr(expr_kind::column, columns[column].type);
        reference->index = column;
        reference->digits = columns[column].digits;
        return reference;
    }

    /// A copy of a call, over a frame.
    constexpr expr const* with_frame(expr const* call, window_frame const& frame) {
        expr* const copy = &(*exprs_.make() = *call);
        copy->frame = frame == window_frame() ? nullptr : &(*frames_.make() = frame);
        return copy;
    }

    /// A copy of an aggregate, which takes its rows in the order of `keys`.
    constexpr expr const* with_order(expr const* call, expr_list const& keys, std::span<sort_order const> orders) {
        expr* const copy = &(*exprs_.make() = *call);
        sort_order* const kept = orders_.make(orders.size());
        std::copy(orders.begin(), orders.end(), kept);
        copy->orders = {kept, orders.size()};
        copy->args.append(keys);
        return copy;
    }

    /// Room for text that lives as long as the plan.
    constexpr char* add_chars(std::size_t count) { return chars_.make(count); }

    /// A copy of `parts`, joined, that lives as long as the plan.
    [[gnu::noinline]] constexpr std::string_view keep(std::initializer_list<std::string_view> parts) {
        std::size_t size = 0;
        for (std::string_view const part : parts) {
            size += part.size();
        }
        char* const text = add_chars(size);
        char* next = text;
        for (std::string_view const part : parts) {
            for (char const c : part) {
                *next++ = c;
            }
        }
        return {text, size};
    }

private:
    pool<node> nodes_;
    pool<expr> exprs_;
    pool<char> chars_;
    pool<window_frame> frames_;
    pool<sort_order> orders_;
};

/// `x BETWEEN low AND high`, of these three `parts`, as two comparisons that `compare(op, a, b)` makes.
template <std::invocable<comparison, expr const*, expr const*> Compare>
constexpr expr const* add_between(logical_plan& plan, expr_list const& parts, Compare const& compare) {
    return plan.add_expr(
        expr_kind::conjunction, data_type::boolean,
        {compare(comparison::greater_equal, parts[0], parts[1]), compare(comparison::less_equal, parts[0], parts[2])});
}

constexpr void append_outputs(node const& from, list<column_id>& out) {
    if (traits_of(from.kind).passes_left_columns) {
        append_outputs(*from.left, out);
    }
    if (from.kind == node_kind::join && !only_tests(from.join)) {
        append_outputs(*from.right, out);
    }
    out.append(from.columns.ids());
}

/// The columns of a node's result, in order.
constexpr column_list outputs(node const& from) {
    list<column_id> out;
    append_outputs(from, out);
    return column_list(static_cast<list<column_id>&&>(out));
}

constexpr window_frame frame_of(expr const& call) {
    return call.frame != nullptr ? *call.frame : window_frame();
}

/// An aggregate's arguments, without its sort keys.
constexpr expr_span operands_of(expr const& call) {
    return expr_span(call.args).first(call.args.size() - call.orders.size());
}

constexpr bool has_most_rounds(node const& recursion) {
    return recursion.most_rounds != static_cast<std::size_t>(-1);
}

/// Whether an item of a project or a group is a column of its input, unchanged.
constexpr bool passes_on(node const& at, std::size_t item) {
    return at.exprs[item]->kind == expr_kind::column && at.exprs[item]->index == at.columns[item];
}

/// Whether names need their qualifiers when they are shown: a plan over one table reads better without.
constexpr bool has_several_qualifiers(logical_plan const& plan) {
    std::string_view first;
    for (column_info const& column : plan.columns) {
        if (first.empty()) {
            first = column.qualifier;
        } else if (!column.qualifier.empty() && column.qualifier != first) {
            return true;
        }
    }
    return false;
}

}  // namespace relalg::detail
